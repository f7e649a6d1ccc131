"""The `spot` and `defend` commands."""

from typing import Annotated

from foldline.cli import options as shared
from foldline.cli.command import Commands
from foldline.cli.options import Text, argument, option
from foldline.cli.output import emit

commands = Commands()


@commands.add('spot "6max 0.5/1: BTN r2.5, BB c | Kh7h2c x, b2" --size 3x')
def spot(
    line: Annotated[str, argument("LINE", "Such as '6max 0.5/1: BTN r2.5, BB c | Kh7h2c x'.")],
    sizes: shared.Sizes = None,
    hand: shared.Hand = None,
    hero_range: shared.HeroRange = None,
    villain_range: shared.VillainRange = None,
    calls: shared.Calls = None,
    folds: shared.Folds = None,
    from_street: Annotated[
        Text,
        option(
            "--from",
            "STREET",
            "The ranges are those at the start of this street. preflop picks any not given.",
        ),
    ] = None,
    solution: Annotated[Text, option("--solution", "FILE", "Take both ranges from this saved solve.")] = None,
    betbox: shared.Betbox = None,
    seed: shared.Seed = None,
    threads: shared.Threads = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """A hand's decision: the price, the defence and any size's EV."""
    from foldline.study.spots.spot import Spot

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


@commands.add("defend --range bb-call-btn --vs btn-open --board Kh7h2c --facing 50%")
def defend(
    hands: Annotated[str, option("--range", "RANGE", "Your range.")],
    facing: shared.Facing,
    pot: shared.Pot = "1",
    board: shared.Board = "",
    vs: Annotated[Text, option("--vs", "RANGE", "The betting range. [default: a random hand]")] = None,
    invested: shared.Invested = "0",
    villain_invested: shared.VillainInvested = "0",
    stack: shared.Stack = None,
    threads: shared.Threads = None,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """Which hands of a range must continue against a wager."""
    from foldline.study.cards import defence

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
