"""CoinPoker, in its layouts of 2025 and 2026: the PokerStars style, with some words of its own."""

import re
from collections import defaultdict
from decimal import Decimal
from functools import partial

from foldline.core.amounts import ZERO, format_exact
from foldline.core.cards import Street
from foldline.history.hand import Forced, Hand, Verb
from foldline.history.reading import id_in, lines_of, split_at, without_tail
from foldline.history.sites._stars import NOT_IN_CHAT, from_header, totals_of
from foldline.history.sites._stars_body import Figures, read_body
from foldline.history.sites._stars_words import AMOUNT, amount

START = re.compile(rf"CoinPoker Hand #(?P<id>[\w-]{{1,40}}):{NOT_IN_CHAT}")

_SPLASH = re.compile(rf"(?:[A-Z]+ )?SPLASH dropped ({AMOUNT})")
_RETURN = re.compile(rf"RETURN ({AMOUNT})")
# What follows a name, and how PokerStars says it.
_PHRASES = tuple(
    (re.compile(theirs), usual)
    for theirs, usual in (
        (rf"ALLIN ({AMOUNT})", r"bets \1 and is all-in"),
        (r"(posts .*) ALLIN", r"\1 and is all-in"),
        (rf"(?:AUTOBB|posts auto big blind) ({AMOUNT})", r"posts big blind \1"),
        (rf"posts (?:small|big) blind \(dead\) ({AMOUNT})", r"posts dead blind \1"),
        (rf"raises ({AMOUNT}) and is all-in", r"raises to \1 and is all-in"),
    )
)


def recognises(sample: str) -> bool:
    return bool(START.search(sample))


split = partial(split_at, START)
trimmed = without_tail
hand_id = partial(id_in, START)


def read(text: str) -> Hand:
    lines = lines_of(text)
    hand = from_header("coinpoker", START, lines)
    if hand.tournament or lines[1].startswith("Tournament "):
        hand.tournament, hand.currency = True, ""
    elif "₮" in lines[0] + lines[1]:
        hand.currency = "USDT"
    hand.house = sum((amount(found[1]) for found in map(_SPLASH.fullmatch, lines) if found), ZERO)
    figures = read_body(hand, _as_pokerstars(lines), ": ")
    hand.run_once = not any(line.startswith("SECOND Board") for line in lines)
    _settle_all_in_raises(hand)
    if hand.house:
        _pay_splash(hand, figures)
    hand.totals = totals_of(figures)
    return hand


def _as_pokerstars(lines: list[str]) -> list[str]:
    usual: list[str] = []
    for line in lines:
        name, colon, said = line.rpartition(": ")
        if line == "*** HAND CANCELLED ***":
            usual.append("Hand cancelled")
        elif found := _RETURN.fullmatch(said):
            usual.append(f"Uncalled bet ({found[1]}) returned to {name}")
        elif " cashed out the hand " not in line or line not in usual:  # it is printed again for each pot
            usual.append(name + colon + _reworded(said))
    return usual


def _reworded(said: str) -> str:
    for theirs, usual in _PHRASES:
        if found := theirs.fullmatch(said):
            return found.expand(usual)
    return said


def _settle_all_in_raises(hand: Hand) -> None:
    """An all-in raise may print one figure. It is the chips added if that is what the player has left."""
    left = defaultdict(Decimal, {seat.name: seat.stack or ZERO for seat in hand.seats})
    bets: dict[tuple[str, Street], Decimal] = defaultdict(Decimal)
    for name, kind, posted in hand.posts:
        added = posted - bets[name, Street.PREFLOP] if kind is Forced.STRADDLE else posted
        left[name] -= added
        if kind not in (Forced.ANTE, Forced.DEAD):
            bets[name, Street.PREFLOP] += added
    for number, act in enumerate(hand.acts):
        added = act.amount or ZERO
        if act.verb is Verb.RAISE_TO:
            if act.all_in and added == left[act.name]:
                hand.acts[number] = act._replace(verb=Verb.ADD)
            else:
                added -= bets[act.name, act.street]
        left[act.name] -= added
        bets[act.name, act.street] += added


def _pay_splash(hand: Hand, figures: Figures) -> None:
    """A splash is in the total pot, but as a rule it is not in what the winners are said to collect."""
    if figures.collected + figures.fees + hand.house > amount(figures.total):
        return
    splash = f"The history does not say who is paid the splash of {format_exact(hand.house)}."
    if len(hand.collected) == 1 and not hand.cash_outs:
        hand.collect(next(iter(hand.collected)), hand.house)
        hand.notes += (f"{splash} It is taken to go to the winner.",)
    else:
        hand.collected.clear()
        hand.cash_outs = dict.fromkeys(hand.cash_outs)
        hand.notes += (splash,)
    figures.collected += hand.house
