"""What Unibet and Betclic share: parts under `*** Titles ***`, and a pot that may hold the uncalled bet."""

import re
from decimal import Decimal

from foldline.core.amounts import ZERO
from foldline.core.cards import Cards
from foldline.core.errors import HandError
from foldline.history.hand import Hand, Total, Uncalled
from foldline.history.reading import cards, cut_off, garbled, money, other_game

# A currency sign that was decoded wrongly is up to three characters.
AMOUNT = r"[^\s\d(-]{0,3}\d(?:[.,]?\d| (?=\d{3}\b))*+(?: ?[€$£])?"

_FIGURE = re.compile(r"\d[\d., ]*")
_TITLE = re.compile(r"\*\*\* ([A-Za-z -]{1,30}) \*\*\*(.*)")
_STREETS = {"flop": 3, "turn": 4, "river": 5}
_BRACKETS = re.compile(r"\[([^][]*)\]")
_NO_LIMIT_HOLDEM = re.compile(r"(?:NL|No Limit) (?:Texas )?Hold.?em(?!.*(?:6\+|Short))", re.IGNORECASE)


def amount(text: str) -> Decimal:
    found = _FIGURE.search(text)
    if not (found and re.fullmatch(AMOUNT, text)):
        raise garbled(text)
    return money(found[0].replace(" ", ""))


def require_holdem(game: str) -> None:
    if not _NO_LIMIT_HOLDEM.match(game):
        raise other_game(game)


def section_in(line: str, hand: Hand) -> str:
    """The title in lower case, or nothing. A street's title repeats the board, and deals its cards."""
    if not (found := _TITLE.fullmatch(line)):
        return ""
    title = found[1].lower()
    if title in _STREETS and len(hand.board) < _STREETS[title]:  # a second run changes nothing
        board: Cards = cards(" ".join(_BRACKETS.findall(found[2])))
        if len(board) != _STREETS[title] or board[: len(hand.board)] != hand.board:
            raise HandError(f"The board on the {title} does not follow from the cards before it.")
        hand.board = board
    return title


def settle(hand: Hand, pot: Decimal | None) -> None:
    """The pot has the rake in it. Both it and the winnings hold the uncalled bet in some hands only."""
    if pot is None or not hand.collected:
        raise cut_off()
    hand.fees, hand.collected_uncalled = hand.rake, Uncalled.EITHER
    won = sum(hand.collected.values(), hand.rake or ZERO)
    hand.totals += [
        Total("the total pot", pot, Uncalled.EITHER),
        Total("what is won", won, Uncalled.EITHER, after_rake=hand.rake is None and not hand.tournament),
    ]
