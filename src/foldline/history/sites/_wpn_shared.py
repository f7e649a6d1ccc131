"""What WPN's two formats have in common."""

import re
from collections import defaultdict
from decimal import Decimal

from foldline.core.amounts import ZERO
from foldline.core.cards import Cards, Street
from foldline.core.errors import HandError
from foldline.history.hand import Hand, Verb
from foldline.history.reading import cards, money

AMOUNT = r"[$€£]?[0-9](?:[0-9,.]*[0-9])?"

_STREET = re.compile(r"\*\*\* (?:[A-Z]+ )?(FLOP|TURN|RIVER)(?: [0-9])? \*\*\*:?((?: *\[[^][]*])*)")
_BOARD = re.compile(r"(?:FIRST )?Board(?: 1)?:? \[([^][]*)]")
_FEE = re.compile(rf"(Rake|JP fee):? ({AMOUNT})", re.IGNORECASE)


def deal(hand: Hand, line: str) -> Street | None:
    """The street that the line begins, if any. Its cards join the board, unless they are a second run."""
    if not (found := _STREET.match(line)):
        return None
    street = Street[found[1]]
    _extend(hand, cards(found[2].replace("[", " ").replace("]", " ")))
    return street


def finish_board(hand: Hand, summary: list[str]) -> None:
    """An all-in's last cards may be in the summary alone."""
    if found := next(filter(None, map(_BOARD.match, summary)), None):
        _extend(hand, cards(found[1]))
    hand.run_once = not any(line.startswith(("SECOND Board", "Board 2")) for line in summary)


def _extend(hand: Hand, board: Cards) -> None:
    if len(board) not in (0, 3, 4, 5):
        raise HandError(f"The hand is garbled: a board cannot have {len(board)} cards.")
    if len(board) > len(hand.board):
        if not set(hand.board) <= set(board):
            raise HandError("The hand is garbled: the board changes.")
        hand.board += tuple(card for card in board if card not in hand.board)


def take_fees(hand: Hand, line: str) -> Decimal:
    """Note the rake, and give all that the line says was taken from the pot."""
    fees = {name.lower(): money(figure) for name, figure in _FEE.findall(line)}
    hand.rake = fees.get("rake")
    hand.fees = sum(fees.values(), ZERO)
    return hand.fees


def spending(hand: Hand) -> dict[str, Decimal]:
    """Both formats give every amount as the chips added."""
    spent: dict[str, Decimal] = defaultdict(Decimal)
    for name, _, posted in hand.posts:
        spent[name] += posted
    for act in hand.acts:
        spent[act.name] += act.amount or ZERO
    return spent


def find_cap(hand: Hand, *, reached: bool) -> None:
    """No header gives a table's cap. It shows when it is reached, or when players with chips stop betting."""
    spent = spending(hand)
    most = max(spent.values(), default=ZERO)
    folded = {act.name for act in hand.acts if act.verb is Verb.FOLD}
    deep = [
        name
        for _, name, stack in hand.seats
        if name not in folded and spent.get(name) == most and stack and stack > most
    ]
    if reached or (len(deep) > 1 and hand.acts and hand.acts[-1].street < Street.of(hand.board)):
        hand.cap = most


def names_cap(table: str) -> bool:
    return bool(re.search(r"\bcap\b", table, re.IGNORECASE))
