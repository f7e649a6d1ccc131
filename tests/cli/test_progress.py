import io
import threading
from contextlib import redirect_stderr

import pytest

from foldline.cli import progress


class Watched(io.StringIO):
    def __init__(self, wanted, terminal):
        super().__init__()
        self.wanted, self.terminal, self.seen = wanted, terminal, threading.Event()

    def isatty(self):
        return self.terminal

    def write(self, text):
        if self.wanted in text:
            self.seen.set()
        return super().write(text)


@pytest.mark.parametrize("terminal", [True, False])
@pytest.mark.parametrize(("done", "shown"), [(0.25, "25%"), (None, "[bold] flops")])
def test_work_that_reports_once_and_falls_silent_is_shown(monkeypatch, terminal, done, shown):
    monkeypatch.setattr(progress, "_BAR_AFTER_SECONDS", 0.01)
    monkeypatch.setattr(progress, "_LOG_AFTER_SECONDS", 0.01)
    monkeypatch.setenv("TERM", "xterm")
    with redirect_stderr(Watched(shown, terminal)) as err, progress.progress_meter("Solving") as meter:
        meter(done, "[bold] flops")
        assert err.seen.wait(timeout=60)
