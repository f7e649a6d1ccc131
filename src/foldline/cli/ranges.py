"""The `range` command."""

from typing import Annotated

from foldline.cli import options as shared
from foldline.cli.command import Commands
from foldline.cli.options import Text, argument, option, switch
from foldline.cli.output import emit
from foldline.core.errors import RangeError

commands = Commands()


@commands.add('range "22+,AJs+,KQo:0.5" --board Kh7h2c')
def range_(
    text: Annotated[Text, argument("RANGE", "Such as '22+,AJs+,KQo:0.5', btn-open or @file.")] = None,
    board: shared.Board = "",
    dialect: Annotated[
        Text,
        option("--dialect", "NAME", "Print for pio, pio-weights, gto+, flopzilla, gto-wizard or equilab."),
    ] = None,
    save: Annotated[Text, option("--save", "NAME", "Save the range under this name.")] = None,
    force: Annotated[bool, switch("--force", "Let --save replace a saved range.")] = False,
    list_names: Annotated[bool, switch("--list", "List the named ranges.")] = False,
    delete: Annotated[Text, option("--delete", "NAME", "Delete a saved range.")] = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """Count a range, draw it, print it back, or save it under a name."""
    from foldline.study.cards.named_ranges import delete_range, named_ranges, save_range
    from foldline.study.cards.range_report import describe_range

    if [text is not None, list_names, delete is not None].count(True) != 1:
        raise RangeError("Give one of a range, --list and --delete NAME.", fix="Try: foldline range btn-open")
    if text is None and (board or save is not None):
        raise RangeError("--board and --save need a range.", fix="Try: foldline range QQ+,AK --save premiums")
    if (text is None or save is not None) and (dialect or plot):
        raise RangeError("--dialect and --plot do not go with --save, --list or --delete.")
    if force and save is None:
        raise RangeError("--force goes only with --save.")
    if text is None:
        emit(named_ranges() if delete is None else delete_range(delete), as_json)
    elif save is None:
        emit(describe_range(text, board, dialect=dialect), as_json, plot)
    else:
        emit(save_range(text, save, board=board, force=force), as_json)
