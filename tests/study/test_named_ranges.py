import pickle

import pytest

from foldline import Range, files_forbidden
from foldline.core.errors import FileError, RangeError
from foldline.study.cards.named_ranges import delete_range, named_ranges, save_range


def test_a_saved_name_works_in_any_case_and_before_classes():
    save_range("QQ+,AKs:0.5", "Mine")
    assert Range(" MINE ").combos == 20
    assert pickle.loads(pickle.dumps(Range("mine"))).name == "mine"
    assert Range("mine & set", "Kh7h2c").combos == 3
    with pytest.raises(RangeError, match="Did you mean mine"):
        Range("minee")


@pytest.mark.parametrize(
    "name", ["AA", "random", "jj-77", "../x", "a/b", "a\\b", "c:", "NUL", "com1", "", "z" * 41, "btn-open"]
)
def test_a_name_that_cannot_be_used_writes_nothing(name, home):
    with pytest.raises(RangeError):
        save_range("AA", name, force=True)
    assert not list(home.iterdir())


def test_replacing_needs_force_and_deleting_gives_the_text_back(foldline):
    assert foldline("range", "AA", "--save", "mine").code == 0
    assert "--force" in foldline("range", "KK", "--save", "mine").err
    assert Range("mine") == Range("AA")
    assert foldline("range", "KK", "--save", "mine", "--force", "--json").json["replaced"]
    assert foldline("range", "--list", "--json").json["ranges"][-1]["text"] == "KK"
    assert foldline("range", "--delete", "mine", "--json").json["text"] == "KK"
    assert "No range is saved" in foldline("range", "--delete", "mine").err


def test_a_damaged_file_is_reported_and_can_be_deleted():
    save_range("AA", "mine").path.write_text("mine")
    assert "mine.txt, line 1" in named_ranges().warnings[0]
    assert delete_range("mine").text is None
    assert not named_ranges().warnings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_with_comments(tmp_path, encoding):
    path = tmp_path / "my range.txt"
    path.write_bytes("# café\r\n“QQ+”\r\n[50]AKs[/50] // half\r\n\x1a".encode(encoding))
    assert Range(f"@{path}").combos == 20
    assert Range(f"@{path} & set", "Kh7h2c").combos == 3


def test_an_error_names_the_file_and_the_line(tmp_path):
    path = tmp_path / "bad.txt"
    with pytest.raises(FileError, match=r"bad\.txt"):
        Range(f"@{path}")
    path.write_text("AA\nZZ\n")
    with pytest.raises(RangeError, match=r"bad\.txt, line 2"):
        Range(f"@{path}")


def test_files_can_be_forbidden_while_names_still_work(tmp_path):
    path = tmp_path / "aces.txt"
    path.write_text("AA")
    save_range("KK", "mine")
    with files_forbidden():
        assert Range("mine").combos == 6
        for text in (f"@{path}", f" @{path} & pair", f"@{tmp_path / 'missing'}"):
            with pytest.raises(RangeError, match="cannot be read from a file here"):
                Range(text)
    assert Range(f"@{path}").combos == 6
