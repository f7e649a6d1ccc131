import os

import pytest
from flops.made_batch import make_batch

from foldline import save_range
from foldline.core.errors import FileError, FoldlineError
from foldline.core.saved import NameTakenError
from foldline.flops.folder import Folder, Setting
from foldline.study.batches.known_batches import remember_batch
from foldline.study.library import delete_saved, rename_saved, saved_items
from foldline.study.playing.saved_profiles import save_profile
from foldline.study.solving.saved_solutions import save_solution
from foldline.study.solving.solve import solve

LINE = "6max 0.5/1 100bb: CO r2.5, BTN c | Ks7d2c x, x | 4h x, x | 9s"
RULE = '[[rule]]\nsize = "50%"\n'


def save(kind, name, home, second=False):
    """The second of a kind is described differently from the first."""
    if kind == "range":
        save_range("AK" if second else "QQ+", name)
    elif kind == "profile":
        save_profile(RULE * (1 + second), name)
    elif kind == "solution":
        line = LINE.replace("CO", "HJ") if second else LINE
        save_solution(solve(line=line, oop_range="77", ip_range="AK", iterations=2, threads=1).solution, name)
    else:
        remember_batch(folder := make_batch(home / "batches" / name))
        if second:
            next(folder.glob("flops/Ks*")).unlink()


def listed(kind):
    return {item.name: item.about.facts[0] for item in saved_items(kind)}


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        ("range", "18 combos", "16 combos"),
        ("profile", "1 rule", "2 rules"),
        ("solution", "CO against BTN", "HJ against BTN"),
        ("flop report", "2 flops", "1 of 2 flops"),
    ],
)
def test_each_kind_is_listed_renamed_and_deleted(home, kind, first, second):
    assert listed(kind) == {}
    save(kind, "one", home)
    save(kind, "two", home, second=True)
    for name, new, error in (("one", "two", NameTakenError), ("one", "../up", FoldlineError)):
        with pytest.raises(error):
            rename_saved(kind, name, new)
    with pytest.raises(FileError, match="no saved"):
        rename_saved(kind, "gone", "two", replace=True)
    assert rename_saved(kind, "one", "ONE", replace=True) == "one"
    assert listed(kind) == {"one": first, "two": second}
    assert rename_saved(kind, "one", " Best ") == "best"
    rename_saved(kind, "best", "two", replace=True)
    assert listed(kind) == {"two": first}
    delete_saved(kind, "two")
    assert [file for file in home.rglob("*") if file.is_file()] == []


@pytest.mark.parametrize(("kind", "name"), [("range", "btn-open"), ("range", "AKs"), ("profile", "cash")])
def test_a_name_that_means_something_else_is_refused(home, kind, name):
    save(kind, "mine", home)
    with pytest.raises(FoldlineError, match=r"comes with Foldline|group of hands"):
        rename_saved(kind, "mine", name, replace=True)
    assert list(listed(kind)) == ["mine"]


@pytest.mark.parametrize(
    ("kind", "file", "fault"),
    [
        ("range", "bad.txt", "bad.txt"),
        ("range", "btn-open.txt", "comes with Foldline"),
        ("profile", "bad.toml", "TOML"),
        ("solution", "bad.fold", "not a Foldline solution"),
    ],
)
def test_a_file_that_cannot_be_used_says_why_and_can_be_deleted(home, kind, file, fault):
    (home / f"{kind}s").mkdir()
    (home / f"{kind}s" / file).write_text("milk and eggs")
    (item,) = saved_items(kind)
    assert fault in item.about.fault
    delete_saved(kind, item.name)
    assert saved_items(kind) == []


def test_the_newest_comes_first_with_its_size_and_date(home):
    for name, day in (("old", 100), ("young", 200), ("middle", 150)):
        noon = (day + 0.5) * 86_400
        os.utime(save_range("AA", name).path, (noon, noon))
    items = saved_items("range")
    assert [(item.name, item.size) for item in items] == [("young", 3), ("middle", 3), ("old", 3)]
    assert items[0].caption.startswith("6 combos · 0.5% · 1 KB · 1970-07-2")


def test_a_report_shows_its_line_and_where_its_files_stay(tmp_path):
    folder = Folder(make_batch(tmp_path / "mine"))
    line = "6max 0.5/1 100bb: BTN r2.5, BB c"
    setting = Setting(pot=10, stack=5, oop_range="AA", ip_range="QQ", line=line, seats=("BB", "BTN"))
    folder.begin(folder.index().flops, None, setting)
    remember_batch(folder.path)
    (item,) = saved_items("flop report")
    assert item.about[:2] == (("BB against BTN", "2 flops", "pot 10, stack 5"), line)
    assert item.kept_in == folder.path
