import pytest

from foldline.core.errors import FileError
from foldline.core.saved import NameTakenError, SavedKind

NOTES = SavedKind("note", ".txt", "my-note", objection=lambda name: "it is rude" if name == "fish" else None)


def keep(name, text, **options):
    with NOTES.saving(name, **options) as path:
        path.write_text(text)


def test_a_name_is_kept_in_lower_case_and_other_files_are_not_listed(home):
    assert NOTES.names() == []
    keep(" River-1 ", "a")
    (home / "notes" / "No Name.txt").touch()
    (home / "notes" / "other.md").touch()
    assert (NOTES.names(), NOTES.find("RIVER-1")) == (["river-1"], home / "notes" / "river-1.txt")
    with pytest.raises(FileError, match="Did you mean river-1"):
        NOTES.find("river1")


@pytest.mark.parametrize("name", ["", "../up", "a/b", "a.b", "-a", "con", "LPT1", "a" * 41, "fish"])
def test_what_cannot_be_a_name(name):
    assert NOTES.as_name(name) is None
    with pytest.raises(FileError, match="cannot name a note"):
        keep(name, "a")


def test_nothing_is_replaced_unless_asked():
    keep("a", "old")
    with pytest.raises(NameTakenError):
        keep("A", "new")
    assert NOTES.path("a").read_text() == "old"
    keep("a", "new", replace=True)
    assert NOTES.path("a").read_text() == "new"


def test_a_failed_save_frees_a_new_name_and_keeps_an_old_one():
    keep("old", "a")
    for name in ("old", "new"):
        with pytest.raises(FileError, match="No space"), NOTES.saving(name, replace=True):
            raise OSError(28, "No space")
    assert NOTES.names() == ["old"]
