"""Progress on standard error: a bar in a terminal, and a line now and then in a log."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from foldline.cli.streams import tell

_BAR_AFTER_SECONDS, _LOG_AFTER_SECONDS = 1.0, 2.0  # shorter work shows nothing
_BAR_EVERY_SECONDS, _LOG_EVERY_SECONDS = 0.1, 5.0
_BAR_WIDTH = 12  # leaves the rest of 80 columns for the words


class Meter:
    """The latest word from long work. A thread shows it, so that work which is slow to report shows too."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._latest: tuple[float | None, str] | None = None
        self.finished = threading.Event()

    def __call__(self, done: float | None, detail: str = "") -> None:
        """`done` is a share, or None for work that cannot be measured."""
        self._latest = done, detail

    def show(self) -> None:
        with suppress(OSError):  # the work matters more than its progress
            if not sys.stderr.isatty():
                self._log()
            elif not self.finished.wait(_BAR_AFTER_SECONDS):
                self._draw()

    def _log(self) -> None:
        told, seconds = None, _LOG_AFTER_SECONDS
        while not self.finished.wait(seconds):
            if (latest := self._latest) and latest != told:
                done, detail = told = latest
                tell(f"{self._label}: {'' if done is None else f'{done:.0%} '}{detail}".rstrip())
                seconds = _LOG_EVERY_SECONDS

    def _draw(self) -> None:
        from rich import progress
        from rich.console import Console
        from rich.table import Column

        words = Column(no_wrap=True, overflow="crop", ratio=1)
        columns = (
            progress.TextColumn(self._label),
            progress.BarColumn(_BAR_WIDTH),
            progress.TaskProgressColumn(text_format_no_percentage="{task.elapsed:.0f} s"),
            progress.TextColumn("{task.description}", markup=False, table_column=words),
        )
        console = Console(stderr=True)
        console.width -= len(" ^C")  # or that echo would wrap, and leave the bar behind
        with progress.Progress(*columns, console=console, transient=True, expand=True) as bar:
            task = bar.add_task("", total=None)
            while not self.finished.wait(_BAR_EVERY_SECONDS):
                done, detail = self._latest or (None, "")
                bar.update(task, total=None if done is None else 1, completed=done, description=detail)


@contextmanager
def progress_meter(label: str) -> Iterator[Meter]:
    meter = Meter(label)
    showing = threading.Thread(target=meter.show, daemon=True)
    showing.start()
    try:
        yield meter
    finally:
        meter.finished.set()
        showing.join()
