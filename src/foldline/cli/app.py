"""The `foldline` command, and how it ends. Commands import their work only when they run."""

import logging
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
    histories,
    outs,
    profiles,
    ranges,
    report,
    review,
    solve,
    spots,
    web,
)
from foldline.cli.exits import ending_cleanly
from foldline.cli.streams import prepare_streams, tell

_GROUPS = (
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
    histories,
    report,
    drill,
    web,
)


def application(wanted: str | None = None) -> typer.Typer:
    """Typer builds every command that it is given at each start, so a known one comes alone."""
    app = typer.Typer(
        name="foldline",
        callback=_options,
        no_args_is_help=True,
        epilog="For a command's options and an example: foldline COMMAND --help",
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # formulas and ranges are full of square brackets
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    every = [command for group in _GROUPS for command in group.commands.registered_commands]
    app.registered_commands = [command for command in every if command.name == wanted] or every
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"foldline {version('foldline')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Bet sizing and defence in no-limit hold'em, for study away from the table."""


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


def run(arguments: list[str]) -> None:
    prepare_streams()
    log = logging.getLogger("foldline")
    log.handlers, log.propagate = [_Notices()], False
    log.setLevel(logging.INFO)
    with ending_cleanly():
        # Given no list, Typer would expand the * of a formula on Windows.
        application(arguments[0] if arguments else None)(arguments, prog_name="foldline")
