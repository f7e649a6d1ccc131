import os
import subprocess
import sys
import threading

import pytest

from foldline.compiled.jit import in_threads

PART = "from foldline.compiled.jit import inline\n@inline\ndef part():\n    return {}\n"
MAIN = """
import logging, os
from foldline.compiled.jit import kernel
from part import part

logging.basicConfig()
logging.getLogger("foldline").setLevel(logging.INFO)

def full(*_):
    raise OSError(28, "No space left on device")

if "FULL_DISK" in os.environ:
    os.fsync = os.replace = full

@kernel
def whole():
    return part() + 1

print(whole())
"""


@pytest.fixture
def run(tmp_path):
    """Run a kernel that inlines another file, in a new process. Gives its answer and its notices."""
    (tmp_path / "main.py").write_text(MAIN)

    def run(part, **settings):
        (tmp_path / "part.py").write_text(PART.format(part))
        settings = {"FOLDLINE_CACHE": str(tmp_path / "cache"), "NUMBA_BOUNDSCHECK": "0", **settings}
        command = [sys.executable, "-B", tmp_path / "main.py"]
        done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True, check=True)
        return int(done.stdout), done.stderr.count("compiling")

    return run


def test_the_cache_is_used_until_an_inlined_file_or_bounds_checking_changes(run):
    assert run(1) == (2, 1)
    assert run(1) == (2, 0)
    assert run(5) == (6, 1)
    assert run(5, NUMBA_BOUNDSCHECK="1") == (6, 1)


def test_a_block_of_zeros_in_the_machine_code_is_compiled_again(run, tmp_path):
    run(1)
    (kept,) = tmp_path.glob("cache/kernels/*/*")
    data = kept.read_bytes()
    kept.write_bytes(data[:256] + bytes(1024) + data[1280:])
    assert run(1) == (2, 1)
    assert run(1, FULL_DISK="1") == (2, 0)  # and a cache that cannot be written is still read


def test_a_full_disk_costs_only_time(run, tmp_path):
    assert run(1, FULL_DISK="1") == (2, 1)
    assert not list(tmp_path.glob("cache/kernels/*/*"))


def test_a_cache_that_cannot_be_written_still_gives_the_answer(run, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert run(1) == (2, 1)


@pytest.mark.parametrize("threads", [1, 3])
def test_answers_come_in_the_order_of_the_pieces(threads):
    assert list(in_threads(lambda piece: piece * piece, range(20), threads)) == [n * n for n in range(20)]


def test_pieces_run_at_the_same_time():
    meeting = threading.Barrier(2, timeout=30)
    assert sorted(in_threads(lambda _: meeting.wait(), range(2), threads=2)) == [0, 1]


def test_an_error_reaches_the_caller_and_stops_the_work():
    pieces = iter(range(1000))
    with pytest.raises(ZeroDivisionError):
        list(in_threads(lambda piece: 1 / piece, pieces, threads=2))
    assert next(pieces) < 10
