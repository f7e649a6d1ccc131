"""Winamax: the PokerStars style with no colon after names, and a pot that is counted differently."""

import re
from decimal import Decimal
from functools import partial

from foldline.core.amounts import ONE, ZERO
from foldline.core.errors import HandError
from foldline.history.hand import Hand, Total, Uncalled
from foldline.history.reading import garbled, id_in, lines_of, other_game, split_at, time_in, without_tail
from foldline.history.sites._stars import NOT_IN_CHAT
from foldline.history.sites._stars_body import Figures, read_body
from foldline.history.sites._stars_words import AMOUNT, amount, currency

START = re.compile(rf"Winamax Poker - ([^\n]{{0,250}}?)HandId: #(?P<id>[\w-]{{1,60}}){NOT_IN_CHAT}")
_GAME = re.compile(r" - ([^()]+)\(([^()]*)\)(.*)")
_NO_LIMIT_HOLDEM = re.compile(r"Hold'?em no limit *", re.IGNORECASE)
_STAKES = re.compile(rf"(?:{AMOUNT}/)?({AMOUNT})/({AMOUNT})")  # an ante comes first
_ROUNDED = re.compile(r"(?:[.,]([0-9]+))?([kKM])")


def recognises(sample: str) -> bool:
    return bool(START.search(sample))


split = partial(split_at, START)
trimmed = without_tail
hand_id = partial(id_in, START)


def read(text: str) -> Hand:
    lines = lines_of(text)
    hand = _from_header(lines[0], play_money="(play money)" in lines[1])
    hand.totals = _totals(read_body(hand, lines, " "), hand)
    return hand


def _from_header(line: str, *, play_money: bool) -> Hand:
    header = START.search(line + "\n")
    if not header or not (game := _GAME.match(line, header.end())):
        raise garbled(line)
    if not _NO_LIMIT_HOLDEM.fullmatch(game[1]):
        raise other_game(game[1])
    if not (stakes := _STAKES.fullmatch(game[2])):
        raise garbled(game[2])
    if not amount(stakes[2]):
        raise HandError("The big blind is zero.")
    tournament = header[1].startswith("Tournament") or "buyIn:" in header[1]
    return Hand(
        site="winamax",
        id=header[2],
        sb=amount(stakes[1]),
        bb=amount(stakes[2]),
        seats=[],
        posts=[],
        acts=[],
        time=time_in(game[3]),
        currency="" if tournament or play_money else currency(game[2]) or "EUR",
        tournament=tournament,
    )


def _totals(figures: Figures, hand: Hand) -> list[Total]:
    """Both figures leave out the rake, and count the uncalled bet, which is paid back as winnings."""
    uncalled = Uncalled.IN if figures.returned is None else Uncalled.EITHER
    hand.collected_uncalled = uncalled
    odd_chip = ONE if hand.tournament else ZERO  # a split pot leaves half chips, which are not all printed
    pot = amount(figures.total) + figures.fees
    totals = [Total("the total pot", pot, uncalled, max(odd_chip, _rounding(figures.total)))]
    if figures.collected:
        collected = figures.collected + figures.fees
        totals.append(Total("what is collected", collected, uncalled, odd_chip * len(hand.winners)))
    return totals


def _rounding(total: str) -> Decimal:
    """The worth of the last digit of a total such as 1.32k."""
    if not (found := _ROUNDED.search(total)):
        return ZERO
    return amount(f"1{found[2]}").scaleb(-len(found[1] or ""))
