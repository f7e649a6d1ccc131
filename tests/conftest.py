import json
import signal
from dataclasses import dataclass

import pytest
from hypothesis import settings

from foldline.cli import app

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

# A background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes the data of whoever runs it."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FOLDLINE_HOME", str(folder))
    monkeypatch.delenv("FOLDLINE_MEMORY", raising=False)
    return folder


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def foldline(capsys, monkeypatch):
    """Run the command line in this process."""
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            app.run([str(argument) for argument in arguments])
        return Run(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def solve_cache(tmp_path_factory, monkeypatch):
    """Solves are cached afresh for each test. Compiled kernels stay where they are."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr("foldline.study.game.solver.cache_folder", lambda: folder)
    monkeypatch.setattr("foldline.study.game.kept_answers.cache_folder", lambda: folder)
    monkeypatch.setattr("foldline.preflop.charts.cache_folder", lambda: folder)
    return folder
