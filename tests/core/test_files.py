import errno
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from foldline.core import drafts
from foldline.core.errors import FileError
from foldline.core.files import decode, read_text, replacing, require_writable, write_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "é.txt").write_bytes("Renée 5 €\r\nAA\r\n".encode(encoding))
    assert read_text(tmp_path / "é.txt") == "Renée 5 €\nAA\n"


def test_missing_and_oversized_files_are_refused(tmp_path):
    with pytest.raises(FileError, match="Cannot read"):
        read_text(tmp_path / "none")
    (tmp_path / "big").write_text("x" * 11)
    with pytest.raises(FileError, match="too large"):
        read_text(tmp_path / "big", limit=10)


def test_a_failed_write_keeps_the_old_file(tmp_path):
    def fail_halfway():
        with replacing(tmp_path / "file") as file:
            file.write(b"new")
            raise OSError("disk full")

    (tmp_path / "file").write_text("old")
    with pytest.raises(OSError, match="disk full"):
        fail_halfway()
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"file": "old"}


@pytest.mark.parametrize("name", ["a\0b", "a" * 5000], ids=["a zero", "too long"])
def test_a_name_that_no_file_can_have_is_refused(name):
    with pytest.raises(FileError, match="Cannot write"):
        write_text(name, "")


@pytest.mark.parametrize(("text", "encoding"), [("Renée 5 €", "cp1252"), ("Ян", "cp1251"), ("Łoś", "cp1250")])
def test_an_encoding_that_is_given_overrules_the_guess(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a", encoding=encoding) == text


@pytest.mark.parametrize("name", ["klingon", "hex", "idna", "", "a\0", "utf-8", "utf-16"])
def test_an_unknown_or_unfitting_encoding_is_refused(name):
    with pytest.raises(FileError, match=r"not an encoding|not in utf") as refusal:
        decode("Zoë!".encode("cp1252"), name)
    assert refusal.value.argument == "encoding"


def test_a_file_cut_off_inside_a_letter_or_holding_zeros_keeps_the_rest():
    assert decode("Zoë raises".encode("utf-16")[:-1]) == "Zoë raise\ufffd"
    assert decode("Zoë €\0\0\0\0 raises".encode()) == "Zoë € raises"


def failing(monkeypatch, step, number, times=10**6):
    """Make a method of Path fail with this error number, as root can be refused nothing."""
    real, left = getattr(Path, step), iter(range(times))

    def refuse(*given, **options):
        if next(left, None) is not None:
            raise OSError(number, os.strerror(number))
        return real(*given, **options)

    monkeypatch.setattr(Path, step, refuse)


@pytest.mark.parametrize(
    ("number", "words", "is_failure"),
    [
        (errno.EROFS, "a place that you may write to", False),
        (errno.EACCES, "a place that you may write to", False),
        (errno.EINVAL, "does not allow that name", False),
        (errno.ENOSPC, "Free some room", True),
    ],
)
def test_a_place_is_tried_before_the_work(tmp_path, monkeypatch, number, words, is_failure):
    assert (require_writable(tmp_path / "out"), list(tmp_path.iterdir())) == (tmp_path / "out", [])
    failing(monkeypatch, "open", number)
    with pytest.raises(FileError, match=words) as refusal:
        require_writable(tmp_path / "out")
    assert refusal.value.is_failure == is_failure


@pytest.mark.parametrize(
    ("names", "why"),
    [
        (["what?.fold", "ab:c.fold", "a|b.fold"], "allows no"),
        (["con", "CON.csv", "lpt1", "nul .tar.gz"], "for a device"),
        (["out.", "out "], "from the end"),
    ],
)
def test_a_name_that_windows_forbids_is_refused_there(tmp_path, monkeypatch, names, why):
    monkeypatch.setattr("foldline.core.files.sys", SimpleNamespace(platform="win32"))
    for name in names:
        with pytest.raises(FileError, match=f"Cannot write .*: Windows .*{why}"):
            require_writable(tmp_path / name)
    assert not list(tmp_path.iterdir())
    for name in ("console.csv", "com10", "my.con", ".hidden"):
        assert require_writable(tmp_path / name).name == name


def test_a_brief_lock_fails_no_save_and_a_lasting_one_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(drafts, "_PAUSES", (0, 0, 0))
    failing(monkeypatch, "unlink", errno.EACCES, times=2)
    failing(monkeypatch, "replace", errno.EACCES, times=2)
    write_text(require_writable(tmp_path / "file"), "old")
    failing(monkeypatch, "replace", errno.EACCES)
    with pytest.raises(FileError, match=r"Cannot write .*file: Permission denied"):
        write_text(tmp_path / "file", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"file": "old"}


def test_a_killed_save_s_draft_is_cleared_and_a_live_one_is_not(tmp_path):
    script = (
        "import sys\nfrom foldline.core.files import replacing\nwith replacing(sys.argv[1]): input('in\\n')"
    )
    command = [sys.executable, "-c", script, tmp_path / "theirs"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as saving:
        saving.stdout.readline()
        (draft,) = tmp_path.iterdir()
        os.utime(draft, (0, 0))
        write_text(tmp_path / "mine", "a")
        assert draft.exists()
        writer = psutil.Process(int(draft.name.split("-")[1]))  # on Windows, a child of the one started
        writer.kill()
        saving.wait()
    write_text(tmp_path / "mine", "a")
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]


def test_a_draft_with_no_known_writer_is_cleared_when_old_and_ours(tmp_path):
    old, fresh, foreign = ".a.txt.0123abcd.part", ".b.txt.0123abcd.part", ".film.mkv.0123abcd.part"
    for name in (old, foreign, fresh):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, None if name == fresh else (0, 0))
    write_text(tmp_path / "c.txt", "a")
    assert {path.name for path in tmp_path.iterdir()} == {fresh, foreign, "c.txt"}
