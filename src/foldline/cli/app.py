"""The `foldline` command, and how it ends. Commands import their work only when they run."""

import gc
import io
import logging
import os
import sys
from typing import Annotated

import typer

from foldline.cli import (
    batch,
    calculators,
    charts,
    compare,
    drill,
    equity,
    exploit,
    hands,
    outs,
    profiles,
    ranges,
    report,
    review,
    solve,
    spots,
    store,
    web,
)
from foldline.core.errors import FoldlineError

BAD_INPUT, FAILED = 2, 1

app = typer.Typer(
    name="foldline",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # formulas and ranges are full of square brackets
    context_settings={"help_option_names": ["-h", "--help"]},
)
for group in (
    spots,
    calculators,
    charts,
    ranges,
    equity,
    outs,
    profiles,
    solve,
    compare,
    review,
    exploit,
    batch,
    hands,
    store,
    report,
    drill,
    web,
):
    app.add_typer(group.commands)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"foldline {version('foldline')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Bet sizing and defence in no-limit hold'em, for study away from the table."""


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(record.getMessage(), file=sys.stderr)


def main() -> None:
    # Loading Numba makes a few hundred thousand objects that never die. Searching them for
    # garbage, on the way in and again at exit, would add a fifth to a command's time.
    gc.set_threshold(200_000)
    try:
        run(sys.argv[1:])
    finally:
        gc.freeze()


def run(arguments: list[str]) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows console may lack a letter of a name
    log = logging.getLogger("foldline")
    log.handlers, log.propagate = [_Notices()], False
    log.setLevel(logging.INFO)
    try:
        app(arguments, prog_name="foldline")
    except FoldlineError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again while flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(FAILED)
    except (OSError, MemoryError) as error:
        print(f"Error: {str(error) or 'out of memory'}", file=sys.stderr)
        sys.exit(FAILED)
