"""A line built a step at a time."""

import re
from decimal import Decimal
from itertools import pairwise

from foldline.core.cards import Cards, CardsLike, Street
from foldline.core.errors import FormulaError
from foldline.formula import Formula
from foldline.formula.grammar import MAX_CHARACTERS
from foldline.table import Line, Move, Size, Table
from foldline.table.read_play import split_actions

_OPENS = {"2bb": "2bb", "2.5bb": "2.5bb", "3bb": "3bb", "Pot": "x1"}
_BETS = {"33%": "33%", "50%": "50%", "75%": "75%", "Pot": "100%", "150%": "150%"}
_RAISES = {"2.5x": "2.5*raise", "3x": "3*raise", "4x": "4*raise", "Pot": "x1"}
_LINE_BREAK = re.compile(r"(?<=[\w%)])[^\S\n]*+\n\s*+(?=[\w(.$€£])")  # with no operator beside it
# No name or fraction, which could belong to its neighbour, as in `75% pot` and `2 1/2`.
_WHOLE_SIZE = re.compile(r"[$€£]?[0-9.,]+(?:%|x|bb|k)?|x[^a-z].*|allin|geo|[a-z]+\(.*\)", re.IGNORECASE)


def last_decision(line: Line) -> Line:
    """The line itself if someone is to act, or else the line just before its last action."""
    return line.up_to(-1) if line.actions and line.table().to_act is None else line


def leads_to(line: Line, longer: Line) -> bool:
    """Whether `longer` is the same hand, played at least as far."""
    return (
        line.setup == longer.setup
        and line.actions == longer.actions[: len(line.actions)]
        and line.board == longer.board[: len(line.board)]
    )


def after_move(line: Line, move: Move, amount: Decimal | None = None) -> Line:
    table = line.table()
    table.act(move, amount)
    return Line.of(table)


def after_deal(line: Line, cards: CardsLike) -> Line:
    table = line.table()
    table.deal(cards)
    return Line.of(table)


def deal_next(table: Table, board: Cards) -> None:
    """Deal the next street of a board that is known ahead."""
    table.deal(board[len(table.board) : Street(table.street + 1).board_size])


def turn_of(line: Line, seat: int) -> Line:
    """The seat's next turn if checks and folds lead to one, or else its last."""
    table = line.table()
    while table.to_act not in (None, seat):
        table.act(Move.FOLD if table.to_call else Move.CHECK)
    if table.to_act == seat:
        return Line.of(table)
    return (turns_of(line, seat) or [line])[-1]


def turns_of(line: Line, seat: int) -> list[Line]:
    """The line at each of a seat's decisions."""
    taken = [line.up_to(index) for index, action in enumerate(line.actions) if action.seat == seat]
    return [*taken, line] if line.table().to_act == seat else taken


def is_other_hand(line: Line, other: Line) -> bool:
    """Whether both the flop and the play before it differ, so that one is no edit of the other."""

    def play(hand: Line) -> list[tuple[str, Move]]:
        early = (
            each for each in hand.actions if each.street is Street.PREFLOP and each.kind is not Move.FOLD
        )
        return [(hand.setup.seats[action.seat], action.kind) for action in early]

    first, second = play(line), play(other)
    is_unfinished = not other.board and second == first[: len(second)]
    return (
        bool(line.board)
        and set(line.board[:3]) != set(other.board[:3])
        and first != second
        and not is_unfinished
    )


def quick_sizes(table: Table) -> dict[str, Size]:
    """The usual wagers here by their short names, smallest first, and no two of one amount."""
    decision = table.decision()
    if not decision.can_wager:
        return {}
    usual = _RAISES if decision.facing else _OPENS if table.street is Street.PREFLOP else _BETS
    sizes = {name: decision.size(formula) for name, formula in usual.items()}
    distinct = {size.amount: name for name, size in sizes.items() if not (size.all_in or size.lifted)}
    return {**{name: sizes[name] for _, name in sorted(distinct.items())}, "All-in": decision.size("allin")}


def split_sizes(text: str) -> list[str]:
    """Formulas split by commas, line breaks or spaces. A comma between digits or in brackets is no split."""
    lines = [line for _, part in split_actions(text, 0, len(text)) for line in _lines(part)]
    if len(text) > MAX_CHARACTERS:  # so that too many sizes are refused before each is read
        return lines
    return [size for line in lines for size in _spaced(line)]


def _lines(text: str) -> list[str]:
    lines = _LINE_BREAK.split(text)
    return lines if all(line.count("(") == line.count(")") for line in lines) else [text]


def _spaced(text: str) -> list[str]:
    """Text that is one formula stays one, as `1 500` and `3 bb` do."""
    words = text.split()
    if len(words) == 1 or _is_formula(text) or not all(map(_is_formula, words)):
        return [text]
    if not all(map(_WHOLE_SIZE.fullmatch, words)) or any(map(_is_formula, map(" ".join, pairwise(words)))):
        fix = "Put commas between sizes, as in 33%, 75%. A share of the pot is just 75% or x(2/3)."
        raise FormulaError("This could be one size or several.", text=text, fix=fix, argument="sizes")
    return words


def _is_formula(text: str) -> bool:
    try:
        Formula(text)
    except FormulaError:
        return False
    return True
