"""A line built a step at a time."""

from decimal import Decimal

from foldline.core.cards import Cards, CardsLike, Street
from foldline.table import Line, Move, Size, Table
from foldline.table.read_play import split_actions

_OPENS = {"2bb": "2bb", "2.5bb": "2.5bb", "3bb": "3bb", "Pot": "x1"}
_BETS = {"33%": "33%", "50%": "50%", "75%": "75%", "Pot": "100%", "150%": "150%"}
_RAISES = {"2.5x": "2.5*raise", "3x": "3*raise", "4x": "4*raise", "Pot": "x1"}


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
    turns = [index for index, action in enumerate(line.actions) if action.seat == seat]
    return line.up_to(turns[-1]) if turns else line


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
    """Formulas with commas between them. As in a line, one between digits or in brackets splits nothing."""
    return [formula for _, formula in split_actions(text, 0, len(text))]
