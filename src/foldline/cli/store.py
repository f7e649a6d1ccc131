"""The `import` command."""

from typing import Annotated

import typer

from foldline.cli import options as shared
from foldline.cli.options import option
from foldline.cli.output import emit, progress_meter

commands = typer.Typer()

Db = Annotated[str | None, option("--db", "FILE", "The store. [default: hands.db in your data folder]")]


@commands.command("import")
def import_hands(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Files, folders or zip archives; - reads standard input."),
    ] = None,
    db: Db = None,
    hero: Annotated[str | None, option("--hero", "NAME", "Your name, for hands that name no hero.")] = None,
    rebuild: Annotated[
        bool, typer.Option("--rebuild", help="Read every stored hand again, with this version's readers.")
    ] = False,
    threads: shared.Threads = None,
    as_json: shared.Json = False,
) -> None:
    """Add hand histories to your store of hands."""
    from foldline.study import importing

    with progress_meter("Importing") as meter:
        result = importing.import_hands(
            *(paths or ()), db=db, hero=hero, rebuild=rebuild, threads=threads, progress=meter
        )
    emit(result, as_json)
