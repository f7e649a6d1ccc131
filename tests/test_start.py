"""scripts/start, on a tiny project that needs no network and no build tool."""

import ast
import json
import os
import runpy
import shutil
import signal
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
INSTALLING = "Installing Foldline"
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import shutil

def build_editable(folder, *_, **__):
    shutil.copy("foldline-1-py3-none-any.whl", folder)
    return "foldline-1-py3-none-any.whl"
"""
MAIN = """
import json, os, sys, time
import dependency

if sys.argv[1] == "wait":
    try:
        print("waiting", flush=True)
        time.sleep(60)
    except KeyboardInterrupt:
        sys.exit(42)
print(json.dumps([sys.argv[1:], os.getcwd(), sys.stdin.read(), dependency.VERSION]))
sys.exit(len(sys.argv) - 2)
"""


def write_wheel(folder, name, version, files, *needs):
    about = f"{name}-{version}.dist-info"
    files |= {
        f"{about}/METADATA": "\n".join(
            ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}", *needs]
        ),
        f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{about}/RECORD": "",
    }
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    folder = tmp_path / "Renée's poker"
    (folder / "src" / "foldline").mkdir(parents=True)
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    (folder / "src" / "foldline" / "__main__.py").write_text(MAIN)
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "backend.py").write_text(BACKEND)
    (folder / "constraints.txt").write_text("dependency==1")
    link = {"_editable_impl_foldline.pth": str(folder / "src")}
    write_wheel(folder, "foldline", 1, link, "Requires-Dist: dependency")
    for version in (1, 2):
        write_wheel(tmp_path, "dependency", version, {"dependency.py": f"VERSION = {version}"})
    (tmp_path / "dependency.py").write_text("raise SystemExit('The working folder was imported.')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return folder


@pytest.fixture
def environment(clone):
    """The names in the clone's scripts/environment.py."""
    return runpy.run_path(str(clone / "scripts" / "environment.py"))


def launch(clone, *arguments):
    command = [sys.executable, clone / "scripts" / "start", *arguments]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, text=True, errors="replace", **pipes)


def finish(process):
    out, err = process.communicate("typed", timeout=300)
    return process.returncode, out and json.loads(out), err


def test_the_life_of_an_environment(clone, environment, tmp_path):
    """In one test, since making an environment takes seconds."""
    (clone / ".venv").mkdir()
    (clone / ".venv" / "half made").touch()
    first, second = map(finish, [launch(clone), launch(clone, "bet", "a b", '"50%"')])
    assert first[:2] == (0, [["web"], str(tmp_path), "typed", 1])
    assert second[:2] == (2, [["bet", "a b", '"50%"'], str(tmp_path), "typed", 1])
    assert (first[2] + second[2]).count(INSTALLING) == 1
    assert not (clone / ".venv" / "half made").exists()
    assert finish(launch(clone)) == (*first[:2], "")

    if os.name != "nt":  # there, Ctrl-C would go to every program of the console
        with launch(clone, "wait") as waiting:
            waiting.stdout.readline()
            waiting.send_signal(signal.SIGINT)
            assert finish(waiting) == (42, "", "")

    is_ready, is_intact = environment["_is_ready"], environment["_intact_record"]
    assert is_ready(())
    assert not is_ready(("test",))
    settings = clone / ".venv" / "pyvenv.cfg"
    for vital in (next(clone.glob(".venv/**/dependency.py")), environment["PYTHON"], settings):
        hidden = vital.rename(tmp_path / "hidden")
        assert not is_intact()
        hidden.rename(vital)
    moved = clone.rename(tmp_path / "moved")
    elsewhere = runpy.run_path(str(moved / "scripts" / "environment.py"))
    assert not elsewhere["_intact_record"]()
    record = elsewhere["_RECORD"].rename(tmp_path / "record")
    assert not elsewhere["_was_made_by_hand"]()
    moved.rename(clone)
    assert environment["_was_made_by_hand"]()
    hidden = settings.rename(tmp_path / "hidden")
    assert not environment["_was_made_by_hand"]()  # or pip would install into the system's Python
    hidden.rename(settings)
    record.rename(environment["_RECORD"])
    (clone / "pyproject.toml").write_text(f"{PYPROJECT}# changed\n")
    assert is_intact()
    assert not is_ready(())
    (clone / "pyproject.toml").write_text(PYPROJECT)

    (clone / "constraints.txt").write_text("dependency==3")  # a pin that has no wheel here
    code, _, said = finish(launch(clone))
    assert code == 0
    assert "Trying any that fit this computer" in said
    assert is_ready(())

    (clone / "pyproject.toml").write_text("[not TOML")
    code, out, said = finish(launch(clone))
    assert (code, out) == (1, "")
    assert "TOML" in said.partition("Error: Foldline could not be installed")[0].rpartition("Trying")[2]
    assert said.endswith("python.org/downloads/.\n")
    assert not is_ready(())


@pytest.mark.parametrize(
    ("pretence", "message"),
    [
        ("sys.version_info = (3, 10, 0)", "needs Python 3.11 or later"),
        ("sys.modules['ensurepip'] = None", "sudo apt install python3."),
        (
            "sys.platform, sys.version_info, platform.machine = 'darwin', (3, 14), lambda: 'x86_64'",
            "On an Intel Mac, Foldline needs Python 3.11 to 3.13",
        ),
        ("os.mkdir(sys.argv[1] + '/../.venv.lock')", "check that the folder is writable"),
    ],
    ids=["old", "Debian", "Intel Mac", "no write"],
)
def test_what_cannot_work_is_told_plainly(clone, pretence, message):
    code = f"import os, platform, runpy, subprocess, sys; {pretence}; sys.path.insert(0, sys.argv[1]);"
    code += "runpy.run_path(sys.argv[1] + '/start')"
    run = subprocess.run([sys.executable, "-c", code, clone / "scripts"], capture_output=True)
    assert (run.returncode, run.stdout) == (1, b"")
    assert message.encode() in run.stderr
    assert b"Traceback" not in run.stderr
    assert not (clone / ".venv").exists()


def test_an_old_python_can_read_as_far_as_its_refusal():
    for name in ("start", "supported_python.py"):
        tree = ast.parse((ROOT / "scripts" / name).read_text(), feature_version=(3, 4))
        assert not any(isinstance(node, ast.JoinedStr) for node in ast.walk(tree))
    oldest = runpy.run_path(str(ROOT / "scripts" / "supported_python.py"))["OLDEST"]
    assert PROJECT["requires-python"] == ">={}.{}".format(*oldest)


@pytest.mark.parametrize(
    ("system", "machine", "python"),
    [("win32", "AMD64", "3.15"), ("darwin", "arm64", "3.11"), ("darwin", "x86_64", "3.13")],
)
def test_each_computer_has_one_pin_that_the_project_allows(system, machine, python):
    computer = {"sys_platform": system, "platform_machine": machine, "python_version": python}

    def applying(lines):
        every = [Requirement(line) for line in lines if not line.startswith("#")]
        chosen = [each for each in every if not each.marker or each.marker.evaluate(computer)]
        assert sorted(each.name for each in chosen) == sorted({each.name for each in every})
        return {each.name: each.specifier for each in chosen}

    pins = applying((ROOT / "constraints.txt").read_text().splitlines())
    for name, allowed in applying(PROJECT["dependencies"]).items():
        assert str(pins[name]).removeprefix("==") in allowed
