"""Why a solver defends more or less than MDF, read from its own figures."""

from collections.abc import Callable, Iterator

from foldline.core.amounts import format_rate
from foldline.core.cards import Street
from foldline.solver.node import Follows, NodeReport

WIDE_GAP = 0.05  # between the defence and MDF

_EVEN = 0.5
_CLEAR_EDGE = 0.03  # in equity, or in a wager's share of bluffs
_LIVE_BLUFF = 0.1  # the equity from which a bluff is more than a pure one


def explain(node: NodeReport, betting: Callable[[], NodeReport], wager: str) -> tuple[str, ...]:
    """`node` faces `wager`, which was chosen at `betting`. Only causes that point the gap's way are given."""
    if node.mdf is None or node.defence is None or abs(node.defence - node.mdf) < WIDE_GAP:
        return ()
    less, bettor = node.defence < node.mdf, betting()
    gap = (
        f"The solver defends {format_rate(node.defence, 0)},"
        f" {'less' if less else 'more'} than the MDF of {format_rate(node.mdf, 0)}."
    )
    return (
        gap,
        *_position(node, less),
        *_advantage(bettor, node, less),
        *_bluffs(bettor, wager, less),
        _price(node),
    )


def _position(node: NodeReport, less: bool) -> Iterator[str]:
    ev, equity = node.ev[node.to_act], node.equity[node.to_act]
    if node.follows["c"] is not Follows.CARD or ev is None or equity is None:
        return  # with no betting to come, position is worth nothing
    worth = format_rate(ev / float(node.pot), 0)
    figures = f"your range has {format_rate(equity, 0)} equity, and its EV is {worth} of the pot"
    if less and node.to_act == "oop":
        yield f"Position: you act first on every later street; {figures}."
    elif not less and node.to_act == "ip":
        yield f"Position: you act last on every later street, which helps weak hands to go on; {figures}."


def _advantage(bettor: NodeReport, node: NodeReport, less: bool) -> Iterator[str]:
    # Before the wager: against the wagering hands alone, nearly every range is behind.
    equity = bettor.equity[node.to_act]
    if equity is not None and (_EVEN - equity if less else equity - _EVEN) >= _CLEAR_EDGE:
        yield (
            f"Range advantage: {'theirs' if less else 'yours'}."
            f" Your range had {format_rate(equity, 0)} equity before this wager."
        )


def _bluffs(bettor: NodeReport, wager: str, less: bool) -> Iterator[str]:
    play = bettor.wagers[wager]
    if bettor.street is Street.RIVER:
        if play.bluffs is not None and (play.bluff_share - play.bluffs) * (1 if less else -1) >= _CLEAR_EDGE:
            yield (
                f"Bluffs: they are {format_rate(play.bluffs, 0)} of this wager,"
                f" and a bluff-catcher breaks even at {format_rate(play.bluff_share, 0)}."
            )
        return
    behind = [
        (hand.weight * hand.strategy[wager], hand.equity)
        for hand in bettor.hands.values()
        if hand.equity is not None and hand.equity < _EVEN
    ]
    combos = sum(weight for weight, _ in behind)
    equity = sum(weight * equity for weight, equity in behind) / combos if combos else 0.0
    if less and equity >= _LIVE_BLUFF:
        yield (
            f"Bluffs have equity: the hands that wager from behind have {format_rate(equity, 0)},"
            " and MDF assumes that they have none."
        )


def _price(node: NodeReport) -> str:
    needed = float(node.call / (node.pot + node.call))
    known = [(hand.weight, hand.equity) for hand in node.hands.values() if hand.equity is not None]
    combos = sum(weight for weight, _ in known)
    priced_in = sum(weight for weight, equity in known if equity >= needed) / combos if combos else 0.0
    return f"Price: {format_rate(priced_in, 0)} of your range has the equity that a call needs."
