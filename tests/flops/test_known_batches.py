import pytest
from flops.made_batch import make_batch

from foldline.core.errors import FileError
from foldline.core.saved import NameTakenError
from foldline.study.batches.known_batches import (
    delete_batch,
    is_own_batch,
    known_batches,
    open_batch,
    remember_batch,
    rename_batch,
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLDLINE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def test_a_renamed_batch_keeps_its_folder_and_its_new_name(tmp_path):
    remember_batch(folder := make_batch(tmp_path / "first"))
    assert rename_batch("first", " Best ") == rename_batch("best", "BEST") == "best"
    assert (remember_batch(folder), known_batches()) == ("best", ["best"])
    assert len(open_batch("best").flops) == 2


@pytest.mark.parametrize(
    ("name", "new", "error"),
    [("first", "second", NameTakenError), ("first", "../up", FileError), ("third", "fourth", FileError)],
)
def test_a_refused_renaming_changes_nothing(tmp_path, name, new, error):
    folders = [make_batch(tmp_path / each) for each in ("first", "second")]
    for folder in folders:
        remember_batch(folder)
    with pytest.raises(error):
        rename_batch(name, new)
    assert [remember_batch(folder) for folder in folders] == sorted(known_batches()) == ["first", "second"]


@pytest.mark.parametrize(("place", "own"), [("home/a/mine", True), ("home-too/mine", False), ("home", False)])
def test_files_are_deleted_only_inside_the_data_folder(tmp_path, place, own):
    name = remember_batch(folder := make_batch(tmp_path / place))
    assert is_own_batch(name) is own
    delete_batch(name)
    assert (known_batches(), folder.exists()) == ([], not own)
    assert len(list(folder.rglob("*.json"))) == (0 if own else 3)


def test_deleting_leaves_what_a_batch_did_not_write(home):
    folder = make_batch(home / "ranges")
    others = {folder / "mine.txt", folder / "flops" / "notes.json"}
    for file in others:
        file.write_text("AA")
    delete_batch(remember_batch(folder))
    assert {file for file in folder.rglob("*") if file.is_file()} == others


def test_a_data_folder_that_is_moved_keeps_its_batches(home, tmp_path, monkeypatch):
    remember_batch(make_batch(home / "batches" / "own"))
    monkeypatch.setenv("FOLDLINE_HOME", str(home.rename(tmp_path / "moved")))
    assert len(open_batch("own").flops) == 2
