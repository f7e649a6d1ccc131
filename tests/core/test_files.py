import pytest

from foldline.core.errors import FileError
from foldline.core.files import decode, read_text, replacing, write_text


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


@pytest.mark.parametrize("name", ["a\0b", "a" * 5000])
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
