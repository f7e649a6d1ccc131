import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from foldline.core.errors import FileError
from foldline.core.files import write_text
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


def test_a_kill_during_a_save_leaves_the_name_free(home):
    script = """
import os
from foldline.core.files import replacing
from foldline.core.saved import SavedKind
with SavedKind("note", ".txt", "a").saving("a") as path, replacing(path):
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert NOTES.names() == []
    with NOTES.saving("a") as path:
        write_text(path, "new")
    assert [path.name for path in NOTES.folder.iterdir()] == ["a.txt"]


def test_an_empty_file_holds_no_name():
    keep("a", "")
    keep("b", "")
    assert NOTES.names() == []
    keep("a", "new")
    assert (NOTES.rename("a", "b"), NOTES.find("b").read_text()) == ("b", "new")


@pytest.mark.parametrize("left_empty", [False, True])
def test_of_several_saves_at_once_only_one_takes_the_name(left_empty):
    def slowly(text):
        with NOTES.saving("a") as path:
            time.sleep(0.05)
            write_text(path, text)
        return text

    if left_empty:
        keep("a", "")
    with ThreadPoolExecutor(4) as pool:
        saves = [pool.submit(slowly, text) for text in "wxyz"]
    assert [save.result() for save in saves if not save.exception()] == [NOTES.find("a").read_text()]
    assert sum(isinstance(save.exception(), NameTakenError) for save in saves) == 3
