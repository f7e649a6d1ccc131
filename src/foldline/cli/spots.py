"""The `spot` and `defend` commands."""

from typing import Annotated

import typer

from foldline.cli import options as shared
from foldline.cli.options import option
from foldline.cli.output import emit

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
        str | None,
        option(
            "--from",
            "STREET",
            "The ranges are those at the start of this street. preflop picks any not given.",
        ),
    ] = None,
    solution: Annotated[
        str | None, option("--solution", "FILE", "Take both ranges from this saved solve.")
    ] = None,
    betbox: Annotated[str | None, option("--betbox", "AMOUNT", "The amount in the bet box.")] = None,
    seed: shared.Seed = None,
    threads: shared.Threads = None,
    plot: shared.Plot = None,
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
        solution=solution,
        threads=threads,
    )
    emit(report, as_json, plot)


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
    plot: shared.Plot = None,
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
    emit(result, as_json, plot)
