"""Two answers for one hand: is it inside the MDF range, and does a call pay?"""

from dataclasses import dataclass, field

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import Cards, format_cards
from foldline.core.results import IF_KNOWN
from foldline.ranges.classes import classify
from foldline.study.cards.defence import Defence
from foldline.study.cards.response import Opponent
from foldline.table import Decision

_EVEN = 1e-9  # an EV this small is rounding


@dataclass(frozen=True)
class Verdict:
    cards: Cards
    hand_class: str | None
    equity: float | None  # against all that the opponent holds
    defend: float | None  # how often it continues at MDF
    in_range: bool | None
    ev_showdown: float | None  # of checking or calling, with no more betting
    call_pays: bool | None
    why: str | None  # how the two answers relate
    prize_ev: float | None = field(default=None, metadata=IF_KNOWN)  # `ev_showdown`, in prizes


def judge(hand: Cards, decision: Decision, opponent: Opponent, defence: Defence | None) -> Verdict:
    equity = None if opponent.holds is None else opponent.equity_against(opponent.holds)
    ev = None if equity is None else equity * float(decision.call_prize) - float(decision.call)
    prize_ev = None if equity is None else _prize_ev(decision, equity)
    gain = ev if prize_ev is None else prize_ev
    pays = None if gain is None or not decision.call else gain > _EVEN
    defend = in_range = why = None
    if defence:
        listed = defence.hands.get(format_cards(hand))
        in_range = listed is not None
        ranked_at = opponent.equity_against_random() if equity is None else equity
        defend = listed.defend if listed else defence.place_of(ranked_at)
        if equity is not None and pays is not None:
            why = _why(equity, defend, pays, defence, in_prizes=prize_ev is not None)
    hand_class = str(classify(hand, opponent.board)) if opponent.board else None
    return Verdict(hand, hand_class, equity, defend, in_range, ev, pays, why, prize_ev)


def _prize_ev(decision: Decision, equity: float) -> float | None:
    if icm := decision.facing_icm:
        return icm.caller.showdown(equity)
    rake = (decision.call_pot or decision.pot) - decision.call_prize
    return decision.tournament.showdown(decision.call, rake, equity) if decision.tournament else None


def _why(equity: float, defend: float, pays: bool, defence: Defence, in_prizes: bool) -> str:
    has, needs = format_rate(equity), format_rate(defence.call_equity) + " in prizes" * in_prizes
    if pays and defend < 1:
        return (
            f"They differ. MDF is a floor, and your best {format_amount(defence.defended)} combos fill it."
            f" But this betting range has enough hands that you beat: you have {has} and need {needs}."
            " If it is their real range, call."
        )
    if not pays and defend > 0:
        return (
            "They differ. MDF keeps this hand so that a pure bluff cannot profit. But this betting range"
            f" has too few hands that you beat: you have {has} and need {needs}."
            " If it is their real range, fold."
        )
    return f"They agree: {'continue' if pays else 'fold'}. You have {has} and need {needs}."
