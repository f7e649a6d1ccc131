"""The `bet`, `raise` and `call` commands."""

from typing import Annotated

from foldline.cli import options as shared
from foldline.cli.command import Commands
from foldline.cli.options import Text, option, switch
from foldline.cli.output import emit

commands = Commands()

Equity = Annotated[Text, option("--equity", "RATE", "Your equity when called.")]
VillainEquity = Annotated[
    Text, option("--villain-equity", "RATE", "Find the smallest raise that denies this equity.")
]
Opponents = Annotated[int, option("--opponents", "N", "How many players must fold.")]
Street = Annotated[Text, option("--street", "STREET", "preflop, flop, turn or river.")]
Explain = Annotated[bool, switch("--explain", "Show the sums, with your numbers in them.")]


@commands.add("bet --pot 100 --size 50% --size 150% --equity 30%")
def bet(
    sizes: shared.Sizes = None,
    pot: shared.Pot = "1",
    equity: Equity = None,
    folds: shared.Folds = None,
    opponents: Opponents = 1,
    hand: shared.Hand = None,
    board: shared.Board = "",
    calls: shared.Calls = None,
    villain_range: shared.VillainRange = None,
    street: Street = None,
    stack: shared.Stack = None,
    bb: shared.Bb = None,
    rake: shared.RakeRate = None,
    rake_cap: shared.RakeCap = None,
    seed: shared.Seed = None,
    threads: shared.Threads = None,
    explain: Explain = False,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """The folds that a bet needs, as a bluff or a semi-bluff."""
    from foldline.study.calculators.bet import bet as price_bet

    report = price_bet(
        sizes or (),
        pot=pot,
        equity=equity,
        folds=folds,
        opponents=opponents,
        hand=hand,
        board=board,
        calls=calls,
        villain_range=villain_range,
        street=street,
        stack=stack,
        bb=bb,
        rake=rake,
        rake_cap=rake_cap,
        seed=seed,
        threads=threads,
        explain=explain,
    )
    emit(report, as_json, plot)


@commands.add("raise --pot 20 --facing 10 --size 3x")
def raise_to(
    facing: shared.Facing,
    sizes: shared.Sizes = None,
    pot: shared.Pot = "1",
    invested: shared.Invested = "0",
    villain_invested: shared.VillainInvested = "0",
    villain_equity: VillainEquity = None,
    equity: Equity = None,
    folds: shared.Folds = None,
    opponents: Opponents = 1,
    hand: shared.Hand = None,
    board: shared.Board = "",
    calls: shared.Calls = None,
    villain_range: shared.VillainRange = None,
    street: Street = None,
    stack: shared.Stack = None,
    bb: shared.Bb = None,
    rake: shared.RakeRate = None,
    rake_cap: shared.RakeCap = None,
    seed: shared.Seed = None,
    threads: shared.Threads = None,
    explain: Explain = False,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """The folds that a raise needs, and the price that it lays."""
    from foldline.study.calculators.raising import raise_to as price_raise

    report = price_raise(
        sizes or (),
        facing=facing,
        pot=pot,
        invested=invested,
        villain_invested=villain_invested,
        villain_equity=villain_equity,
        equity=equity,
        folds=folds,
        opponents=opponents,
        hand=hand,
        board=board,
        calls=calls,
        villain_range=villain_range,
        street=street,
        stack=stack,
        bb=bb,
        rake=rake,
        rake_cap=rake_cap,
        seed=seed,
        threads=threads,
        explain=explain,
    )
    emit(report, as_json, plot)


@commands.add("call --pot 100 --facing 50 --outs 9 --street turn")
def call(
    facing: shared.Facing,
    pot: shared.Pot = "1",
    invested: shared.Invested = "0",
    villain_invested: shared.VillainInvested = "0",
    equity: Annotated[Text, option("--equity", "RATE", "Your equity against their wager.")] = None,
    bluffs: Annotated[Text, option("--bluffs", "RATE", "The share of their range that bluffs.")] = None,
    outs: Annotated[int | None, option("--outs", "N", "The cards that make your hand the best.")] = None,
    street: Street = None,
    stack: shared.Stack = None,
    bb: shared.Bb = None,
    rake: shared.RakeRate = None,
    rake_cap: shared.RakeCap = None,
    explain: Explain = False,
    plot: shared.Plot = None,
    as_json: shared.Json = False,
) -> None:
    """MDF, pot odds, implied odds and the EV of a call."""
    from foldline.study.calculators.call import call as price_call

    report = price_call(
        facing,
        pot=pot,
        invested=invested,
        villain_invested=villain_invested,
        equity=equity,
        bluffs=bluffs,
        outs=outs,
        street=street,
        stack=stack,
        bb=bb,
        rake=rake,
        rake_cap=rake_cap,
        explain=explain,
    )
    emit(report, as_json, plot)
