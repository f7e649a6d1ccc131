"""Grading one of hero's decisions by the solve of its street."""

from collections.abc import Mapping
from dataclasses import replace

from foldline.core.cards import Cards, Street
from foldline.ranges.combos import COMBO_NAMES, index_of
from foldline.study.game.line_ranges import LineRanges, rare_note
from foldline.study.game.solved_street import SolvedStreet
from foldline.study.game.street import SMALL_LOSS_BB
from foldline.study.reviews.review_decision import ReviewedDecision
from foldline.study.reviews.review_why import explain
from foldline.table import Action, Line, Move

_NO_OPPONENT = "Your cards leave the opponent no hand that plays this way, so there are no EVs."
_AFTER_4BET = (
    "Going on is right. But after a 4-bet the ranges are a few hands, and the preflop model cannot tell"
    " a call from a raise."
)
_NOT_PLAYED = "The line stops here, so there is no action to grade."


def graded(
    worked: LineRanges, before: Line, action: Action | None, hand: Cards, *, in_full: bool
) -> ReviewedDecision:
    """`before` is the line up to the decision. `in_full` adds what a reader wants beside the grade."""
    decision, street = before.table().decision(), worked.street(Street.of(before.board))
    played, bb = sum(each.street is decision.street for each in before.actions), float(before.setup.bb)
    asked = ReviewedDecision(
        street=decision.street,
        board=before.board,
        line=str(before),
        pot=decision.pot,
        call=decision.call,
        action=None if action is None else street.word(played),
        mdf=decision.facing.mdf if decision.facing else None,
        call_equity=decision.facing.call_equity if decision.facing else None,
        bb=bb,
    )
    rare = [
        each for each in street.rare if each in street.actions[: played + 1] and each.kind is not Move.CALL
    ]
    if isinstance(street, SolvedStreet):
        street = street.judging(played)
    if (choice := street.choice(played, hand)) is None:
        return replace(asked, reason=street.reason or _NO_OPPONENT)
    # No tree has a fold where a check is free.
    evs, goals = (
        {**each, **({"f": 0.0} if asked.action == Move.FOLD else {})} for each in (choice.evs, choice.goals)
    )
    lost, chips_lost = _loss(goals, asked.action), _loss(evs, asked.action)
    raises = sum(each.is_wager for each in before.actions)
    is_after_4bet = not decision.street and raises >= 3 and Move.FOLD not in (asked.action, choice.best)
    if is_after_4bet and choice.tolerance < (lost or 0) < float(decision.pot) * choice.chip_worth / 2:
        return replace(asked, reason=_AFTER_4BET)
    small = min(choice.tolerance, SMALL_LOSS_BB * bb * choice.chip_worth)
    asked = replace(
        asked,
        evs=evs,
        best=choice.best,
        ev_lost=chips_lost,
        ev_lost_bb=None if chips_lost is None else chips_lost / bb,
        prize_evs=goals if choice.prize_evs else None,
        prize_ev_lost=lost if choice.prize_evs else None,
        tolerance=choice.tolerance,
        within_accuracy=lost is not None and lost <= small,
        strategy=choice.strategy,
        frequencies=choice.frequencies,
        defence=1 - choice.frequencies.get("f", 0) if decision.facing else None,
        notes=tuple(rare_note(before, rare)),
        reason=_NOT_PLAYED if action is None else None,
    )
    if not isinstance(street, SolvedStreet):
        return asked
    accuracy = None if street.solution.is_quick else choice.tolerance / choice.chip_worth
    return replace(_with_node(asked, street, played, hand) if in_full else asked, accuracy=accuracy)


def _with_node(asked: ReviewedDecision, street: SolvedStreet, played: int, hand: Cards) -> ReviewedDecision:
    node = street.node(played)
    is_explained = node.mdf is not None and not node.prize_ev
    return replace(
        asked,
        equity=node.hands[COMBO_NAMES[index_of(*hand)]].equity,
        why=explain(node, lambda: street.node(played - 1), street.word(played - 1)) if is_explained else (),
        node=node,
        oop_range=street.game.spot.ranges[0],
        ip_range=street.game.spot.ranges[1],
    )


def _loss(evs: Mapping[str, float], action: str | None) -> float | None:
    return max(evs.values()) - evs[action] if action else None
