import io
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from foldline.core.errors import FileError
from foldline.history import archives
from foldline.history.sources import HandText, Skipped, find_hands


def hand(number, name="Ann"):
    return f"[{number}]\nvariant = 'NT'\nplayers = ['{name}', 'Bob']"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def upload(data, name="up"):
    return list(find_hands([(name, io.BytesIO(data))]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_encoding_gives_the_same_text_even_when_the_first_accent_comes_late(encoding, newline):
    hands = [*map(hand, range(2000)), hand(2000, "Zoë €")]
    data = "\n\n".join(hands).replace("\n", newline).encode(encoding)
    assert upload(data) == [HandText("up", "phh", text) for text in hands]


def test_a_letter_may_lie_across_two_chunks():
    hands = [hand(number, "€" * 300) for number in range(300)]
    assert [found.text for found in upload("\n".join(hands).encode())] == hands


def test_folders_are_read_in_order_and_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("all/b").mkdir(parents=True)
    for name in ("all/c.txt", "all/b/z.txt", "all/a.txt", "all/.hidden"):
        Path(name).write_text(hand(1))
    try:
        Path("all/b/loop").symlink_to(tmp_path / "all")
    except OSError:
        pytest.skip("this user may not make links")
    assert [found.file for found in find_hands(["all/"])] == ["all/a.txt", "all/b/z.txt", "all/c.txt"]


def test_a_missing_path_is_refused_before_any_work(tmp_path):
    (tmp_path / "monday.txt").write_text(hand(1))
    with pytest.raises(FileError, match=r"Did you mean monday\.txt"):
        find_hands([tmp_path / "monday.txt", tmp_path / "mondy.txt"])


def test_standard_input_and_pasted_text(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(hand(1).encode("utf-16"))))
    assert list(find_hands(["-"], hand(2))) == [("-", "phh", hand(1)), ("pasted text", "phh", hand(2))]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"Dear diary", "No hand"),
        (bytes(range(256)), "No hand"),
        (b"\x1f\x8b\x08", "not a zip"),
        (zipped({}), "no file"),
        (zipped({"a": hand(1)})[:-30], "damaged"),
        (zipped({"a": hand(1)}, zipfile.ZIP_BZIP2), "unusual"),
    ],
    ids=range(7),
)
def test_a_file_with_no_hand_says_so(data, reason):
    [skip] = upload(data)
    assert reason in skip.reason


def test_a_damaged_member_is_one_skip():
    members = {"a": hand(1), "b": hand(2, "Eve"), "c.zip": zipped({"d": hand(3)}), "__MACOSX/._a": "x"}
    assert upload(zipped(members, zipfile.ZIP_STORED).replace(b"Eve", b"Ava"), "x.zip") == [
        HandText("x.zip/a", "phh", hand(1)),
        Skipped("x.zip/b", "", "This file in the archive is damaged."),
        HandText("x.zip/c.zip/d", "phh", hand(3)),
    ]


def test_archives_nest_only_so_deep():
    data = hand(1).encode()
    for _ in range(archives.MAX_NESTING):
        data = zipped({"in": data})
    assert upload(data)[0].text == hand(1)
    assert "nested" in upload(zipped({"in": data}))[0].reason


@pytest.mark.parametrize(
    ("limit", "reason"),
    [("FREE_EXPANSION_BYTES", "expands"), ("MAX_MEMBERS", "too many"), ("MAX_HELD_BYTES", "limited")],
)
def test_an_archive_has_limits(monkeypatch, limit, reason):
    monkeypatch.setattr(archives, limit, 1)
    [skip] = upload(zipped({"in.zip": zipped({"a": " " * 1_000_000})}))
    assert reason in skip.reason


def test_progress_rises_to_one(tmp_path):
    text = "\n".join(map(hand, range(5000)))
    (tmp_path / "a.txt").write_text(text)
    (tmp_path / "b.zip").write_bytes(zipped({"a": text, "b": text}))
    shares = []
    assert len(list(find_hands([tmp_path], progress=shares.append))) == 15000
    assert [round(share, 9) for share in shares] == sorted(round(share, 9) for share in shares)
    assert shares[0] < 0.5
    assert shares[-1] == 1


def test_memory_does_not_grow_with_the_file():
    stream = io.BytesIO((hand(1, "x" * 2000) + "\n").encode() * 5000)
    upload(hand(1).encode())  # loads the readers
    tracemalloc.start()
    count = sum(1 for _ in find_hands([("big", stream)]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 5000
    assert peak < 2_500_000


def test_the_list_of_a_zip64_archive_is_capped(monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 1)
    data = bytearray(zipped({"a": hand(1), "b": hand(2)}))
    data[-10:-6] = bytes(4)  # the short record's figure, which `zipfile` then ignores
    monkeypatch.setattr(archives, "MAX_INDEX_BYTES", 2 * 47)
    assert [found.text for found in upload(data)] == [hand(1), hand(2)]
    monkeypatch.setattr(archives, "MAX_INDEX_BYTES", 2 * 47 - 1)
    assert "too many files" in upload(data)[0].reason
