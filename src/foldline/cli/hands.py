"""The `hands` command."""

from typing import Annotated

import typer

from foldline.cli import options as shared
from foldline.cli.options import option
from foldline.cli.output import emit, progress_meter

commands = typer.Typer()


@commands.command()
def hands(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="PATH...", help="Files, folders or zip archives; - for standard input."),
    ] = None,
    text: Annotated[str | None, option("--text", "TEXT", "Hands pasted as text.")] = None,
    threads: shared.Threads = None,
    as_json: shared.Json = False,
) -> None:
    """Check hand histories, and print each hand as a line."""
    from foldline.study.hands import read_hands

    with progress_meter("Reading") as progress:
        result = read_hands(*paths or (), text=text, threads=threads, progress=progress)
    emit(result, as_json)
