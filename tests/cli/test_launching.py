"""Parallel work from both ways to start the program, on a system that cannot fork."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig

import pytest
from flops.tiny import SPOT

HANDS = 2000  # enough that workers are started
HAND = """[{0}]
variant = 'NT'
hand = {0}
antes = [0, 0]
blinds_or_straddles = [1, 2]
starting_stacks = [200, 200]
actions = ['p2 f']
"""
# A worker that fails leaves its task to the parent, so only the answers that arrive show that workers ran.
LIKE_WINDOWS = """
import multiprocessing, os, sys

multiprocessing.set_start_method("spawn")
vars(os).pop("fork", None)

def tell_of_answers(event, details):
    if event == "pickle.find_class" and details[0].startswith("foldline.history"):
        print("a worker answered", file=sys.stderr)

sys.addaudithook(tell_of_answers)
"""
LAUNCHERS = {
    "script": [shutil.which("foldline", path=sysconfig.get_path("scripts"))],
    "module": [sys.executable, "-m", "foldline"],
}


@pytest.fixture(params=LAUNCHERS)
def launch(request, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(LIKE_WINDOWS)

    def run(*arguments):
        command = [*LAUNCHERS[request.param], *arguments, "--threads", "2", "--json"]
        settings = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True, check=True)

    return run


def test_an_import_gets_answers_from_its_workers(launch, tmp_path):
    (tmp_path / "many.phhs").write_text("".join(map(HAND.format, range(HANDS))))
    run = launch("import", "*.phhs")  # no Windows shell would expand it
    assert json.loads(run.stdout)["imported"] == HANDS
    assert "a worker answered" in run.stderr


def test_a_batch_runs_on_threads(launch, tmp_path):
    (tmp_path / "spot.json").write_text(json.dumps(SPOT))
    run = launch("batch", "spot.json", "--flops", "Ks7d2c", "--out", "flops", "--target", "5%")
    assert json.loads(run.stdout)["solved"] == 1
