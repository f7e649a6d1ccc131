from pathlib import Path

from foldline.cli.inputs import expanded


def test_a_pattern_may_start_at_a_home_folder_with_brackets_in_its_name(tmp_path, monkeypatch):
    (home := tmp_path / "Ann [poker]").mkdir()
    for name in ("b.txt", "a.txt", "c.zip"):
        (home / name).touch()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    assert [*map(Path, expanded(["~/*.txt"]))] == [home / "a.txt", home / "b.txt"]
    unmatched = ["~/*.xml", "~no-such-user/*.txt"]
    assert expanded(unmatched) == unmatched
