"""The `review` command."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from foldline.cli import options as shared
from foldline.cli.options import option
from foldline.cli.output import emit, progress_meter
from foldline.core.errors import FileError
from foldline.core.files import MAX_TEXT_BYTES, decode, read_text

commands = typer.Typer()

Text = str | None


@commands.command()
def review(
    line: Annotated[
        Text,
        typer.Argument(metavar="[LINE]", help="A line, a hand history or its file, or - for standard input."),
    ] = None,
    seat: Annotated[
        Text, option("--seat", "POS", "Your seat. [default: the history's, or who is to act]")
    ] = None,
    hand: shared.Hand = None,
    stored: Annotated[Text, option("--stored", "KEY", "An imported hand.")] = None,
    db: Annotated[Text, option("--db", "FILE", "The store that holds it.")] = None,
    hero_range: shared.HeroRange = None,
    villain_range: shared.VillainRange = None,
    from_street: Annotated[
        Text, option("--from", "STREET", "Start here, with the ranges held here. [default: flop]")
    ] = None,
    target: Annotated[
        Text, option("--target", "RATE", "Exploitability. [default: 0.5% flop, 0.2% turn, 0.05% river]")
    ] = None,
    threads: shared.Threads = None,
    as_json: shared.Json = False,
) -> None:
    """Set each of your decisions in a hand beside the solver's."""
    from foldline.study import review as study

    text = hand_text(line)
    with progress_meter("Reviewing") as meter:
        result = study.review(
            text,
            seat=seat,
            hand=hand,
            stored=stored,
            db=db,
            hero_range=hero_range,
            villain_range=villain_range,
            from_street=from_street,
            target=target,
            threads=threads,
            progress=meter,
        )
    emit(result, as_json)


def hand_text(argument: str | None) -> str | None:
    """The text of a file or of standard input, where the argument names one. Only the command line may."""
    if argument == "-":
        data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
        if len(data) > MAX_TEXT_BYTES:
            raise FileError(f"Standard input is too long: the limit is {MAX_TEXT_BYTES:,} bytes.")
        return decode(data)
    with suppress(OSError):  # a pasted history is too long for a file's name
        if argument and Path(argument).is_file():
            return read_text(argument)
    return argument
