"""The `foldline` command, built from the declarations. A command's work is imported only when it runs."""

import logging
from collections.abc import Callable
from functools import partial
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from foldline.cli.invocation import PRINT, Invocation
from foldline.cli.special_cases import SPECIAL_CASES
from foldline.cli.streams import ending_cleanly, prepare_streams, tell
from foldline.commands import COMMANDS, Command, Option
from foldline.commands.wording import in_shell
from foldline.core.arguments import unchecked
from foldline.core.errors import FoldlineError, quoted
from foldline.core.memory import memory_set_to


def run(arguments: list[str]) -> None:
    prepare_streams()
    log = logging.getLogger("foldline")
    log.handlers, log.propagate = [_Notices()], False
    log.setLevel(logging.INFO)
    wanted = COMMANDS.get(arguments[0]) if arguments else None
    with ending_cleanly(partial(in_shell, wanted)), unchecked():
        # Given no list, Typer would expand the * of a formula on Windows.
        application(wanted)(arguments, prog_name="foldline")


def application(wanted: Command | None = None) -> typer.Typer:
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
    for command in [wanted] if wanted else COMMANDS.values():
        epilog = f"\b\nExample:\nfoldline {command.example}"  # the mark keeps the line from being wrapped
        app.command(command.name, cls=_Parser, help=command.summary, epilog=epilog)(_callback(command))
    return app


def _callback(command: Command) -> Callable[..., None]:
    """Typer learns a command's options from its function's signature."""

    def callback(**typed: Any) -> None:
        invocation = Invocation(command, typed)
        with invocation.running(), memory_set_to(invocation.memory):
            if special := SPECIAL_CASES.get(command.name):
                special(invocation)
            else:
                invocation.emit(invocation.call())

    parameters = [
        _parameter(each) for each in sorted(command.terminal_options, key=lambda o: not o.positional)
    ]
    callback.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    callback.__annotations__ = {each.name: each.annotation for each in parameters}
    return callback


def _parameter(option: Option) -> Parameter:
    meaning = option.help + (f" [default: {option.default}]" if option.default else "")
    kind = list[str] if option.kind is list else option.kind
    default = ... if option.required else None
    if option.is_switch:
        kind, declared = bool, typer.Option(False, option.flag, help=meaning)
    elif option.positional:
        metavar = option.metavar if option.required else f"[{option.metavar}]"
        declared = typer.Argument(default, metavar=metavar + "..." * (option.kind is list), help=meaning)
    else:
        declared = typer.Option(default, option.flag, metavar=option.metavar, help=meaning)
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=declared, annotation=kind)


class _Parser(TyperCommand):
    allow_extra_args = True  # so that they are refused here, with a fix

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        extra = super().parse_args(ctx, _with_csv_filled(args))
        if extra and not ctx.resilient_parsing:
            fix = (
                f"Put quotes round text with spaces, and each value after its flag: see {ctx.command_path} -h"
            )
            raise FoldlineError(f"{quoted(extra[0])} is one argument too many.", fix=fix)
        return extra


def _with_csv_filled(words: list[str]) -> list[str]:
    """Typer has no option whose value may be left out."""
    return [
        f"--csv={PRINT}" if word == "--csv" and after.startswith("-") and after != PRINT else word
        for word, after in zip(words, [*words[1:], "--"], strict=False)
    ]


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
