"""The commands about cards: `spot`, `range`, `equity` and `defend`."""

from typing import Annotated

import typer

from foldline.cli import options as shared
from foldline.cli.options import option
from foldline.cli.output import emit, progress_meter

commands = typer.Typer()


@commands.command()
def spot(
    line: Annotated[
        str, typer.Argument(metavar="LINE", help="Such as '6max 0.5/1: BTN r2.5, BB c | Kh7h2c x'.")
    ],
    sizes: shared.Sizes = None,
    hand: shared.Hand = None,
    hero_range: shared.HeroRange = None,
    villain_range: shared.VillainRange = None,
    calls: shared.Calls = None,
    folds: shared.Folds = None,
    from_street: Annotated[
        str | None, option("--from", "STREET", "The ranges are those at the start of this street.")
    ] = None,
    betbox: Annotated[str | None, option("--betbox", "AMOUNT", "The amount in the bet box.")] = None,
    seed: shared.Seed = None,
    threads: shared.Threads = None,
    as_json: shared.Json = False,
) -> None:
    """The price, the defence and the EV of any size, at the end of a line."""
    from foldline.study.spot import Spot

    report = Spot.parse(line, betbox=betbox, seed=seed).study(
        sizes or (),
        hand=hand,
        hero_range=hero_range,
        villain_range=villain_range,
        calls=calls,
        folds=folds,
        from_street=from_street,
        threads=threads,
    )
    emit(report, as_json)


@commands.command("range")
def range_(
    text: Annotated[str, typer.Argument(metavar="RANGE", help="Such as '22+,AJs+,KQo:0.5'.")],
    board: shared.Board = "",
    dialect: Annotated[
        str | None,
        option("--dialect", "NAME", "Print for pio, pio-weights, gto+, flopzilla, gto-wizard or equilab."),
    ] = None,
    as_json: shared.Json = False,
) -> None:
    """Count a range, draw it, and print it back."""
    from foldline.study.range_report import describe_range

    emit(describe_range(text, board, dialect=dialect), as_json)


@commands.command()
def equity(
    ranges: Annotated[list[str], typer.Argument(metavar="RANGE...", help="Hands or ranges.")],
    board: shared.Board = "",
    dead: Annotated[str, option("--dead", "CARDS", "Cards that are out of the deck.")] = "",
    threads: shared.Threads = None,
    as_json: shared.Json = False,
) -> None:
    """Each hand's or range's share of the pot at showdown."""
    from foldline.study import equity_report

    with progress_meter("Dealing") as progress:
        report = equity_report.equity(*ranges, board=board, dead=dead, threads=threads, progress=progress)
    emit(report, as_json)


@commands.command()
def defend(
    hands: Annotated[str, option("--range", "RANGE", "Your range.")],
    facing: shared.Facing,
    pot: shared.Pot = "1",
    board: shared.Board = "",
    vs: Annotated[str | None, option("--vs", "RANGE", "The betting range. [default: a random hand]")] = None,
    invested: shared.Invested = "0",
    villain_invested: shared.VillainInvested = "0",
    stack: shared.Stack = None,
    threads: shared.Threads = None,
    as_json: shared.Json = False,
) -> None:
    """How much of a range must continue against a wager, and which hands."""
    from foldline.study import defence

    result = defence.defend(
        hands,
        facing=facing,
        pot=pot,
        board=board,
        vs=vs,
        invested=invested,
        villain_invested=villain_invested,
        stack=stack,
        threads=threads,
    )
    emit(result, as_json)
