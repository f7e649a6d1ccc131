"""The `report` command."""

import sys
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from foldline.cli import options as shared
from foldline.cli.options import option
from foldline.cli.output import emit
from foldline.core.errors import FoldlineError

commands = typer.Typer()

_PRINT = "-"
_GROUPS = "street, size, relative, seat, pot-type, players, stakes, date, against, who, player, site"


class _OptionalCsvFile(TyperCommand):
    """Typer has no option whose value may be left out."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        filled = [
            f"--csv={_PRINT}" if word == "--csv" and after.startswith("--") else word
            for word, after in zip(args, [*args[1:], "--"], strict=False)
        ]
        return super().parse_args(ctx, filled)


@commands.command(cls=_OptionalCsvFile)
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
    date: Annotated[str | None, option("--date", "DATE", "A year, month or day, such as 2024-03.")] = None,
    since: Annotated[str | None, option("--since", "DATE", "The first day.")] = None,
    until: Annotated[str | None, option("--until", "DATE", "The last day.")] = None,
    who: Annotated[str | None, option("--who", "WHO", "hero or pool.")] = None,
    player: Annotated[str | None, option("--player", "NAME", "One player.")] = None,
    where: Annotated[str | None, option("--where", "FORMULA", "Such as 'spr < 2'.")] = None,
    bluffs: Annotated[bool, typer.Option("--bluffs", help="The bettor's side: river bluffs shown.")] = False,
    hands: Annotated[
        str | None, option("--hands", "ROW", "List the hands of a row, by number or id.")
    ] = None,
    limit: Annotated[int, option("--limit", "N", "The most hands to list.")] = 20,
    db: Annotated[str | None, option("--db", "FILE", "The store. [default: in your data folder]")] = None,
    csv: Annotated[str | None, option("--csv", "[FILE]", "Print CSV, or save it to a file.")] = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """Who folds more or less than MDF in your hands. With no options, the largest gaps."""
    from foldline.core.files import require_writable, write_text
    from foldline.history.database import store_path
    from foldline.render.plots import plot_format, save_plot
    from foldline.study.report import report as make_report

    if csv == _PRINT and as_json:
        raise FoldlineError("Only one format can be printed.", fix="Give --csv a file, or leave out --json.")
    if csv not in (None, _PRINT) and require_writable(str(csv)) == store_path(db):
        raise FoldlineError("--csv would write over the store.", fix="Give it another file.")
    if plot is not None:
        plot_format(plot)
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
    if plot is not None and result.rows:
        save_plot(result, plot)
    elif plot is not None:
        print("Warning: there is no row to draw, so no plot was made.", file=sys.stderr)
    if csv is not None:
        from foldline.render.export import to_csv
        from foldline.render.views.report import report_data

        text = to_csv(report_data(result))
        if csv == _PRINT:
            print(text, end="", flush=True)
            for warning in result.warnings:
                print(f"Warning: {warning}", file=sys.stderr)
            return
        write_text(csv, f"\ufeff{text}")  # without the mark, Excel garbles names that are not ASCII
    emit(result, as_json)
