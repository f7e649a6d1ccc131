"""One hand at one decision: what to do with it, its equity, and its place in the MDF range."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import Cards, Street, format_cards
from foldline.core.results import IF_KNOWN
from foldline.ranges.classes import classify
from foldline.showdown.defence import TIE
from foldline.study.cards.defence import Defence
from foldline.study.cards.response import Opponent
from foldline.study.game.rough_street import REALISED
from foldline.study.game.street import SMALL_LOSS_BB, SolverChoice
from foldline.table import Decision, Table
from foldline.table.action import action_words

_EVEN = 1e-9  # an EV this small is rounding
_CLOSE, _NARROW = 0.01, 0.04  # of the pot. Solving street by street is itself off by about the first.
_MEANT = 0.1  # of a hand's mix: less is not named
_ROUGH = 0.04  # the equity by which a range from the rule may flatter a hand
_UNDERSTATED = 1.35  # real players bet wider than the rule, and a hand had this much more against them


@dataclass(frozen=True)
class Verdict:
    cards: Cards
    hand_class: str | None
    equity: float | None  # against all who are in for this street's wager
    defend: float | None  # how often it continues at MDF
    in_range: bool | None
    ev_showdown: float | None  # of checking or calling, with no more betting
    call_pays: bool | None  # with a solve: whether a call or a raise beats a fold
    why: str | None  # how that and MDF relate
    prize_ev: float | None = field(default=None, metadata=IF_KNOWN)  # `ev_showdown`, in prizes
    against: tuple[str, ...] = ()  # the seats that `equity` is against
    place: float | None = None  # the share of hero's range that has at least this equity
    solver: SolverChoice | None = None
    advice: str | None = None  # what to do, when the ranges are worked out


def judge(
    hand: Cards,
    table: Table,
    opponent: Opponent,
    equity: float | None,
    against: Sequence[str],
    defence: Defence | None,
    choice: SolverChoice | None,
    unsolved: str,
) -> Verdict:
    """`unsolved` says why ranges that were worked out come with no `choice`."""
    decision = table.decision()
    ev = None if equity is None else equity * float(decision.call_prize) - float(decision.call)
    prize_ev = None if equity is None else _prize_ev(decision, equity)
    gain = _going_on(choice) if choice else ev if prize_ev is None else prize_ev
    pays = None if gain is None or not decision.call else gain > _EVEN
    defend = in_range = why = place = advice = None
    if defence:
        listed = defence.hands.get(format_cards(hand))
        in_range = listed is not None
        ranked_at = (
            listed.equity if listed else opponent.equity_against_random() if equity is None else equity
        )
        defend = listed.defend if listed else defence.place_of(ranked_at)
        place = (
            sum(each.weight for each in defence.hands.values() if each.equity >= ranked_at - TIE)
            / defence.combos
        )
        if choice and pays is not None:
            why = _beside_mdf(choice, defend, table.street)
        elif equity is not None and pays is not None and not unsolved and len(against) == 1:
            why = _why(equity, defend, pays, defence, in_prizes=prize_ev is not None)
    if choice:
        advice = _by_solve(choice, decision)
    elif unsolved and equity is not None:
        advice = _by_rule(equity, table, unsolved)
    hand_class = str(classify(hand, opponent.board)) if opponent.board else None
    return Verdict(
        hand,
        hand_class,
        equity,
        defend,
        in_range,
        ev,
        pays,
        why,
        prize_ev,
        tuple(against),
        place,
        choice,
        advice,
    )


def _going_on(choice: SolverChoice) -> float:
    """The best EV but a fold's. A raise that the solver does not make must win by more than its error."""
    evs = (
        ev
        for action, ev in choice.goals.items()
        if action != "f" and (action in "xc" or choice.strategy[action] or abs(ev) > choice.tolerance)
    )
    return max(evs, default=0.0)


def _by_solve(choice: SolverChoice, decision: Decision) -> str:
    mix = sorted(choice.strategy, key=lambda action: -choice.strategy[action])
    meant = [action for action in mix if choice.strategy[action] >= _MEANT] or mix[:1]
    pot, gain = float(decision.pot) * choice.chip_worth, _going_on(choice)
    close = min(
        max(choice.tolerance, _CLOSE * pot), SMALL_LOSS_BB * float(decision.bb or 0) * choice.chip_worth
    )
    if decision.call and abs(gain) <= close:
        plays = " and ".join(
            f"{action_words(action)} {format_rate(choice.strategy[action], 0)}" for action in meant
        )
        return f"Close: going on is worth about the same as a fold. The solver's mix is {plays}."
    if decision.call:  # a mix that the EVs contradict is the solve's own error
        meant = [action for action in meant if (action == "f") == (gain < 0)] or [choice.best]
    words = " or ".join(map(action_words, meant)).capitalize()
    return f"{words}, narrowly." if decision.call and abs(gain) < _NARROW * pot else f"{words}."


def _by_rule(equity: float, table: Table, unsolved: str) -> str:
    wager = table.decision().to_defend
    if wager is None or not table.board:
        return f"No verdict. {unsolved}"
    figures = f"you have about {format_rate(equity, 0)} and need {format_rate(wager.call_equity, 0)}"
    if equity * _UNDERSTATED < wager.call_equity:
        return (
            f"Fold, by rough ranges: {figures}, unless a hit would be paid very well."
            if table.street < Street.RIVER and equity > wager.call_equity / 2
            else f"Fold, by rough ranges: {figures}."
        )
    is_last = table.street is Street.RIVER or table.to_call == table.stacks[table.hero]
    if (equity - _ROUGH) * (1 if is_last else REALISED) > wager.call_equity:
        return f"Go on, by rough ranges: {figures}."
    return f"Too close to judge without a solve: {figures}."


def _beside_mdf(choice: SolverChoice, defend: float, street: Street) -> str | None:
    goes_on = 1 - choice.strategy.get("f", 0)
    if abs(goes_on - defend) <= 0.5:
        return None
    if goes_on > defend:
        cause = "what it blocks" if street is Street.RIVER else "how it plays later"
        return f"MDF would fold it, but MDF is a floor and ranks by equity. The solve also counts {cause}."
    cause = (
        "too few of these wagers are hands that it beats"
        if street is Street.RIVER
        else "it would not realise enough of its equity"
    )
    return f"MDF would keep it, so that a pure bluff cannot profit. But {cause}."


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
