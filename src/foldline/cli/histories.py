"""The `hands` and `import` commands."""

from typing import Annotated

from foldline.cli import options as shared
from foldline.cli.command import Commands
from foldline.cli.inputs import expanded
from foldline.cli.options import Text, argument, option, switch
from foldline.cli.output import emit
from foldline.cli.progress import progress_meter

commands = Commands()

Paths = Annotated[
    list[str] | None, argument("[PATH]...", "Files, folders or zip archives, or - for standard input.")
]


@commands.add("hands hand.txt")
def hands(
    paths: Paths = None,
    text: Annotated[Text, option("--text", "TEXT", "Hands pasted as text.")] = None,
    threads: shared.Threads = None,
    as_json: shared.Json = False,
) -> None:
    """Check hand histories, and print each hand as a line."""
    from foldline.study.leaks.hands import read_hands

    with progress_meter("Reading") as meter:
        result = read_hands(*expanded(paths or ()), text=text, threads=threads, progress=meter)
    emit(result, as_json)


@commands.add("import hand.txt last-month.zip")
def import_hands(
    paths: Paths = None,
    db: shared.Db = None,
    hero: Annotated[Text, option("--hero", "NAME", "Your name, for hands that name no hero.")] = None,
    rebuild: Annotated[
        bool, switch("--rebuild", "Read every stored hand again, with this version's readers.")
    ] = False,
    threads: shared.Threads = None,
    as_json: shared.Json = False,
) -> None:
    """Add hand histories to your store of hands."""
    from foldline.study.leaks import importing

    with progress_meter("Importing") as meter:
        result = importing.import_hands(
            *expanded(paths or ()), db=db, hero=hero, rebuild=rebuild, threads=threads, progress=meter
        )
    emit(result, as_json)
