import os

import pytest

from foldline.core.errors import FileError, FormulaError
from foldline.core.saved import NameTakenError
from foldline.study.playing.saved_profiles import profile_path, profile_text, save_profile, saved_profiles

MINE = '# Mine, for £1/£2\n[[rule]]  # always\nsize   = "50%"\n'
BIGGER = MINE.replace("50%", "75%")


def test_the_text_is_saved_as_it_was_written(home):
    assert save_profile(MINE, "Mine") == "mine"
    assert (home / "profiles" / "mine.toml").read_bytes() == MINE.encode()
    assert (saved_profiles(), profile_text("MINE")) == (["mine"], MINE)


def test_a_name_is_never_a_path(home):
    (home / "mine.toml").write_text(BIGGER, encoding="utf-8")
    for name in ("../mine", str(home / "mine.toml"), "mine"):
        with pytest.raises(FileError, match="There is no profile called"):
            profile_text(name)


def test_refusals_leave_the_file_as_it_was():
    save_profile(MINE, "mine")
    with pytest.raises(FormulaError, match="rule 1"):
        save_profile(MINE.replace("50%", "pot*"), "mine", loaded=MINE)
    with pytest.raises(FileError, match="comes with Foldline"):
        save_profile(MINE, "Cash", replace=True)
    with pytest.raises(FileError, match="too large"):
        save_profile(MINE + "#" * 1_000_000, "mine", loaded=MINE)
    with pytest.raises(NameTakenError):
        save_profile(BIGGER, "mine")
    assert (saved_profiles(), profile_text("mine")) == (["mine"], MINE)


def test_of_two_editors_the_second_to_save_is_refused():
    save_profile(MINE, "mine")
    save_profile(BIGGER, "mine", loaded=MINE)
    with pytest.raises(FileError, match="changed on disk"):
        save_profile(f"{MINE}# more\n", "mine", loaded=MINE)
    assert profile_text("mine") == BIGGER


def test_a_full_disk_keeps_the_old_file_and_leaves_no_new_one(home, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    save_profile(MINE, "mine")
    monkeypatch.setattr(os, "fsync", full)
    for name in ("mine", "other"):
        with pytest.raises(FileError, match="No space left"):
            save_profile(BIGGER, name, replace=True)
    assert [path.name for path in (home / "profiles").iterdir()] == ["mine.toml"]
    assert profile_text("mine") == MINE


def test_a_file_comes_before_a_saved_name(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_profile(MINE, "mine")
    assert (profile_path("mine"), profile_path("other")) == (home / "profiles" / "mine.toml", "other")
    (tmp_path / "mine").touch()
    assert profile_path("mine") == "mine"
