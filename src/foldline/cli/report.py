"""The `report` command."""

from typing import Annotated

from foldline.cli import options as shared
from foldline.cli.command import Commands
from foldline.cli.options import Text, option, switch
from foldline.cli.output import draw, emit
from foldline.cli.progress import progress_meter
from foldline.cli.sheets import PRINT, Csv, check_csv, write_csv
from foldline.core.errors import FoldlineError
from foldline.core.files import require_writable

commands = Commands()

_GROUPS = "street, size, relative, seat, pot-type, players, stakes, date, against, who, player, site"


@commands.add("report --by street --against bet --players 2")
def report(
    by: Annotated[list[str] | None, option("--by", "GROUPS", f"Any of {_GROUPS}.")] = None,
    street: Annotated[list[str] | None, option("--street", "STREETS", "Such as turn,river.")] = None,
    against: Annotated[
        list[str] | None, option("--against", "WAGER", "bet (a street's first) or raise.")
    ] = None,
    size: Annotated[list[str] | None, option("--size", "BANDS", "Such as 60-85%.")] = None,
    relative: Annotated[list[str] | None, option("--relative", "SIDE", "ip or oop, to the bettor.")] = None,
    seat: Annotated[list[str] | None, option("--seat", "SEATS", "Of the player who faces it.")] = None,
    pot_type: Annotated[
        list[str] | None, option("--pot-type", "TYPES", "limped, single-raised, 3-bet or 4-bet+.")
    ] = None,
    players: Annotated[list[str] | None, option("--players", "N", "Not folded at the wager.")] = None,
    stakes: Annotated[list[str] | None, option("--stakes", "STAKES", "As --by stakes shows them.")] = None,
    site: Annotated[list[str] | None, option("--site", "SITES", "Such as pokerstars.")] = None,
    date: Annotated[Text, option("--date", "DATE", "A year, month or day, such as 2024-03.")] = None,
    since: Annotated[Text, option("--since", "DATE", "The first day.")] = None,
    until: Annotated[Text, option("--until", "DATE", "The last day.")] = None,
    who: Annotated[Text, option("--who", "WHO", "hero or pool.")] = None,
    player: Annotated[Text, option("--player", "NAME", "One player.")] = None,
    where: Annotated[Text, option("--where", "FORMULA", "Such as 'spr < 2'.")] = None,
    bluffs: Annotated[bool, switch("--bluffs", "The bettor's side: river bluffs shown.")] = False,
    hands: Annotated[Text, option("--hands", "ROW", "List the hands of a row, by number or id.")] = None,
    limit: Annotated[int, option("--limit", "N", "The most hands to list.")] = 20,
    db: shared.Db = None,
    csv: Csv = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """Who folds more or less than MDF in your hands. With no options, the largest gaps."""
    from foldline.history.database import store_path
    from foldline.render.views.report import report_data
    from foldline.study.leaks.report import report as make_report

    check_csv(csv, as_json)
    if csv and csv != PRINT and require_writable(csv) == store_path(db):
        raise FoldlineError("--csv would write over the store.", fix="Give it another file.")
    with progress_meter("Counting") as meter:
        if where:
            meter(None, "a formula replays each hand")
        result = make_report(
            by,
            db=db,
            street=street,
            against=against,
            size=size,
            relative=relative,
            seat=seat,
            pot_type=pot_type,
            players=players,
            stakes=stakes,
            site=site,
            date=date,
            since=since,
            until=until,
            who=who,
            player=player,
            where=where,
            bluffs=bluffs,
            hands=hands,
            limit=limit,
        )
    draw(result, plot, empty=not result.rows)
    if csv is not None:
        write_csv(report_data(result), csv, result.warnings)
    if csv != PRINT:
        emit(result, as_json)
