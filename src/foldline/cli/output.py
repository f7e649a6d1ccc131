"""Results on standard output, and progress on standard error."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from foldline.core.results import Result

_QUIET_SECONDS = 1.0  # shorter work shows no progress
_LOG_SECONDS = 5.0  # between lines, where standard error is a file


def emit(result: Result, as_json: bool, plot: str | None = None) -> None:
    if plot is not None:
        from foldline.render.plots import save_plot

        save_plot(result, plot)
    if as_json:
        print(json.dumps(result.to_json(), indent=2, allow_nan=False), flush=True)
        return
    from rich.console import Console

    from foldline.render.terminal import show
    from foldline.render.views import blocks_of

    show(blocks_of(result), Console(highlight=False))


class Meter:
    """A progress bar that appears once the work has proved slow."""

    def __init__(self, label: str, cleanup: ExitStack) -> None:
        self._label = label
        self._cleanup = cleanup
        self._due = time.monotonic() + _QUIET_SECONDS
        self._bar: Callable[[float, str], None] | None = None

    def __call__(self, done: float, detail: str = "") -> None:
        if self._bar:
            self._bar(done, detail)
        elif time.monotonic() >= self._due:
            if sys.stderr.isatty():
                self._bar = self._open_bar()
                self._bar(done, detail)
            else:
                print(f"{self._label}: {done:.0%} {detail}".rstrip(), file=sys.stderr)
                self._due = time.monotonic() + _LOG_SECONDS

    def _open_bar(self) -> Callable[[float, str], None]:
        from rich import progress
        from rich.console import Console

        detail = progress.TextColumn("{task.fields[detail]}", markup=False)
        columns = (*progress.Progress.get_default_columns(), detail)
        bar = self._cleanup.enter_context(
            progress.Progress(*columns, console=Console(stderr=True), transient=True)
        )
        task = bar.add_task(self._label, total=1, detail="")
        return lambda done, text: bar.update(task, completed=done, detail=text)


@contextmanager
def progress_meter(label: str) -> Iterator[Meter]:
    with ExitStack() as cleanup:
        yield Meter(label, cleanup)
