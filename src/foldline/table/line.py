"""A hand as one string: `6max 0.5/1 100bb: BTN r2.5, BB c | 6s4d2h x, b1.5`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from foldline.core.cards import Cards, Street, format_cards
from foldline.core.errors import LineError
from foldline.table.action import Action, Move
from foldline.table.read_play import read_play
from foldline.table.read_setup import read_setup
from foldline.table.setup import Setup
from foldline.table.table import Table

MAX_LINE_CHARACTERS = 5000

_FOLD, _STREETS = Move.FOLD, tuple(Street)


@dataclass(frozen=True, slots=True, repr=False)
class Line:
    """A hand, finished or not. `actions` includes the checks and folds that the text leaves out."""

    setup: Setup
    actions: tuple[Action, ...] = ()
    board: Cards = ()
    warnings: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def parse(cls, text: str, rng: Random | None = None) -> "Line":
        """Read a line. `rng` draws its random sizes."""
        if len(text) > MAX_LINE_CHARACTERS:
            raise LineError(f"The line is too long: the limit is {MAX_LINE_CHARACTERS:,} characters.")
        colon = text.find(":") if ":" in text else len(text)
        table = Table(read_setup(text, colon))
        warnings = read_play(text, min(colon + 1, len(text)), table, rng)
        return cls(table.setup, tuple(table.actions), table.board, warnings)

    @classmethod
    def of(cls, table: Table) -> "Line":
        """The hand that `table` has played so far."""
        return cls(table.setup, tuple(table.actions), table.board)

    def table(self) -> Table:
        """A fresh table at the end of the line."""
        table = Table(self.setup)
        for action in self.actions:
            self._deal_to(action.street, table)
            _play(action, table)
        self._deal_to(Street.of(self.board), table)
        return table

    def replay(self) -> Iterator[tuple[Table, Action]]:
        """Each action, with the table just before it. It is one table that moves on: `copy()` to keep it."""
        table = Table(self.setup)
        for action in self.actions:
            self._deal_to(action.street, table)
            yield table, action
            _play(action, table)

    def up_to(self, action_index: int) -> "Line":
        """The line at the moment when `actions[action_index]` is still to be chosen."""
        count = len(self.actions)
        if not -count <= action_index <= count:
            raise LineError(f"The line has {count} actions, so there is no action {action_index}.")
        if action_index == count:
            return self
        street = self.actions[action_index].street
        return Line(self.setup, self.actions[:action_index], self.board[: street.board_size])

    def __str__(self) -> str:
        streets = [", ".join(self._preflop())]
        for street in _STREETS[1 : max(1, len(self.board) - 1)]:
            cards = format_cards(self._cards(street))
            streets.append(f"{cards} {', '.join(self._postflop(street))}".rstrip())
        return f"{self.setup}: {' | '.join(streets).lstrip()}".rstrip()

    def __repr__(self) -> str:
        return f"Line.parse({str(self)!r})"

    def _preflop(self) -> list[str]:
        """Every action under its seat's name, but for the folds of players who never came in."""
        actions = [action for action in self.actions if not action.street]
        all_folded = sum(action.kind is _FOLD for action in actions) == self.setup.players - 1
        to_act = None if self.board or all_folded else self.table().to_act
        words, entered = [], set()
        for action in actions:
            implied = action.kind is _FOLD and action.seat not in entered and action.owed
            entered.add(action.seat)
            if not implied or (action is actions[-1] and to_act is None and not self.board):
                words.append(self._named(action))
        return words if to_act is None else [*words, self.setup.seats[to_act]]

    def _postflop(self, street: Street) -> list[str]:
        folds = sum(action.kind is _FOLD and action.street < street for action in self.actions)
        write = _word if self.setup.players - folds == 2 else self._named
        return [write(action) for action in self.actions if action.street is street]

    def _named(self, action: Action) -> str:
        return f"{self.setup.seats[action.seat]} {_word(action)}"

    def _cards(self, street: Street) -> Cards:
        return self.board[_STREETS[street - 1].board_size : street.board_size]

    def _deal_to(self, street: Street, table: Table) -> None:
        while table.street < street:
            table.deal(self._cards(Street(table.street + 1)))


def _play(action: Action, table: Table) -> None:
    table.act(action.kind, action.total if action.is_wager else None)


def _word(action: Action) -> str:
    return "a" if action.all_in and action.is_wager else str(action)
