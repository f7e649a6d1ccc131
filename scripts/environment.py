"""The virtual environment of `start` and `test`. All messages go to standard error."""

import hashlib
import json
import os
import platform
import signal
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, NoReturn

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
TOOLS = FOLDER / ("Scripts" if os.name == "nt" else "bin")
PYTHON = TOOLS / ("python.exe" if os.name == "nt" else "python")
INTERRUPTED = 130  # as a shell reports Ctrl-C

_RECORD = FOLDER / "foldline.json"
_LOCK = ROOT / ".venv.lock"
_IDENTIFY = """
import json, sys, sysconfig
assert sys.prefix != sys.base_prefix  # without its pyvenv.cfg, it is the system's Python
print(json.dumps([sys.version_info[:2], sysconfig.get_path("purelib")]))
"""


class Record(NamedTuple):
    """What the last finished install left."""

    python: list[int]
    site_packages: str
    packages: list[str]
    requirements: str
    extras: list[str]


def prepare(*extras: str) -> None:
    """Install Foldline with these extras, unless that is done already."""
    try:
        if not _is_ready(extras):
            with _alone():
                if not _is_ready(extras):  # another start may have done it meanwhile
                    _set_up(extras)
    except KeyboardInterrupt:
        _tell("\nStopped. The same command starts the install again.")
        sys.exit(INTERRUPTED)
    except (OSError, sqlite3.Error) as error:
        _fail(
            f"Cannot set up {FOLDER}: {error}",
            "Close any running Foldline, and check that the folder is writable and the disk not full.",
        )


def hand_over(*arguments: str) -> NoReturn:
    """Become the environment's Python: its streams, its Ctrl-C and its exit code."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # On Windows, exec would return to the prompt at once. The console sends Ctrl-C to the child too.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call(command))


def _is_ready(extras: tuple[str, ...]) -> bool:
    record = _intact_record()
    return record is not None and record.requirements == _requirements() and {*extras} <= {*record.extras}


def _intact_record() -> Record | None:
    """None if the environment is half made, was moved, or has lost its Python or a package."""
    try:
        record = Record(**json.loads(_RECORD.read_bytes()))
        whole = _identity() == (record.python, record.site_packages)
        return record if whole and {*record.packages} <= {*_packages(record.site_packages)} else None
    except (OSError, ValueError, TypeError, subprocess.CalledProcessError):
        return None


def _identity() -> tuple[list[int], str]:
    """Asked of the environment's own Python, since the one that it was made from may be gone or upgraded."""
    answer = subprocess.run([PYTHON, "-I", "-c", _IDENTIFY], capture_output=True, check=True)
    python, site_packages = json.loads(answer.stdout)
    return python, os.path.realpath(site_packages)


def _packages(site_packages: str) -> list[str]:
    """Without the names that hold a version, so that upgrading a package by hand does not count as damage."""
    entries = Path(site_packages).iterdir()
    return [each.name for each in entries if each.suffix != ".dist-info" and each.name != "__pycache__"]


def _requirements() -> str:
    files = [ROOT / "pyproject.toml", ROOT / "constraints.txt"]
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()


@contextmanager
def _alone() -> Iterator[None]:
    """SQLite's is the one file lock that Python has on every system. It ends with the process."""
    with closing(sqlite3.connect(_LOCK, timeout=0, isolation_level=None)) as lock:
        if not _acquired(lock):
            _tell("Waiting for another install of Foldline to end.")
            while not _acquired(lock):
                time.sleep(0.2)
        yield


def _acquired(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
    return lock.in_transaction


def _set_up(extras: tuple[str, ...]) -> None:
    _tell(f"Installing Foldline in {FOLDER}. This needs the internet, and takes a minute or two.")
    record, requirements = _intact_record(), _requirements()
    if record is None and not _was_made_by_hand():
        _create()
    wanted = sorted({*extras, *(record.extras if record else [])})
    _install(wanted)
    python, site_packages = _identity()
    _link_source(Path(site_packages))
    record = Record(python, site_packages, _packages(site_packages), requirements, wanted)
    _RECORD.write_text(json.dumps(record._asdict()))


def _was_made_by_hand() -> bool:
    """Someone's own environment may hold other work, so it is added to and not replaced."""
    if _RECORD.exists():
        return False
    try:
        _identity()
        # pip's launcher holds its Python's whole path, so it fails in a folder that was moved.
        subprocess.run([TOOLS / "pip", "--version"], capture_output=True, check=True)
    except (OSError, ValueError, subprocess.CalledProcessError):
        return False
    return True


def _require_able_python() -> None:
    if (sys.platform, platform.machine()) == ("darwin", "x86_64") and sys.version_info >= (3, 14):
        _fail(
            "On an Intel Mac, Foldline needs Python 3.11 to 3.13, as Numba has no build for a later one.",
            "Get 3.13 from https://www.python.org/downloads/, and type python3.13 in place of python.",
        )
    if not (find_spec("venv") and find_spec("ensurepip")):
        package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
        _fail(
            "This Python cannot make a virtual environment, as it lacks venv or ensurepip.",
            f"On Debian or Ubuntu, run `sudo apt install {package}`, then try again.",
        )


def _create() -> None:
    _require_able_python()
    PYTHON.unlink(missing_ok=True)  # first, so that a folder that is half cleared cannot pass for sound
    made = _succeeds(sys.executable, "-I", "-m", "venv", "--clear", "--without-pip", FOLDER)
    if made:
        _RECORD.touch()  # ours, and not finished
    if not (made and _succeeds(PYTHON, "-I", "-m", "ensurepip", "--default-pip")):
        _fail(
            "Python could not make a virtual environment, for the reason above.",
            f"Close any running Foldline, delete {FOLDER}, and try again.",
        )


def _install(extras: list[str]) -> None:
    pip = [str(PYTHON), "-I", "-m", "pip", "install", "--require-virtualenv"]
    pip += ["--quiet", "--quiet", "--disable-pip-version-check"]
    # A player has no compiler. The tests' evaluator needs one wherever it has no wheel.
    pip += ["--prefer-binary" if extras else "--only-binary=:all:"]
    pip += ["--editable", f".[{','.join(extras)}]" if extras else "."]
    if _succeeds(*pip, "--constraint", "constraints.txt"):
        return
    _tell("The versions in constraints.txt did not install. Trying any that fit this computer.")
    if not _succeeds(*pip):
        _fail(
            "Foldline could not be installed, for the reason above.",
            "Check the internet connection and the room on the disk, then try again. If a package has no\n"
            f"version for this Python, delete {FOLDER}\n"
            "and use an earlier 64-bit Python from https://www.python.org/downloads/.",
        )


def _link_source(site_packages: Path) -> None:
    """Python 3.11 on Windows misreads a link whose path has a letter such as é. A relative one has none."""
    for link in site_packages.glob("*foldline.pth"):
        link.write_text(os.path.relpath(ROOT / "src", site_packages) + "\n")


def _succeeds(*command: str | Path) -> bool:
    """Standard input and output belong to the command that follows the install."""
    nothing = subprocess.DEVNULL
    # Its errors wait for its end, since at a Ctrl-C they would be a traceback.
    ended = subprocess.run(command, cwd=ROOT, stdin=nothing, stdout=nothing, stderr=subprocess.PIPE)
    if ended.returncode:
        sys.stderr.buffer.write(ended.stderr)
    return ended.returncode == 0


def _tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _fail(cause: str, fix: str) -> NoReturn:
    _tell(f"Error: {cause}\n{fix}")
    sys.exit(1)
