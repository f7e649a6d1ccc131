"""A hand as one string: `6max 0.5/1 100bb: BTN r2.5, BB c | 6s4d2h x, b1.5`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from random import Random

from foldline.core.amounts import format_exact
from foldline.core.cards import DECK, Cards, Street
from foldline.core.errors import LineError
from foldline.table.action import Action, Move
from foldline.table.misreading import SUSPECT_POT_SHARE
from foldline.table.read_play import read_play
from foldline.table.read_setup import read_setup
from foldline.table.setup import Setup
from foldline.table.table import Table

MAX_LINE_CHARACTERS = 5000

_FOLD, _BET, _RAISE, _STREETS = Move.FOLD, Move.BET, Move.RAISE, tuple(Street)
_CARD_NAMES = tuple(map(str, DECK))
_NEW_CARDS = (slice(0), slice(3), slice(3, 4), slice(4, 5))  # of the board, by street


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
        seats, live = self.setup.seats, self.setup.players
        streets: list[list[str]] = [[], [], [], []]
        entered, current, named, left_out = set(), _STREETS[0], True, ""
        pot = self.setup.most_posted()
        for seat, street, kind, total, added, all_in, owed, _ in self.actions:
            if street is not current:
                current, named = street, live != 2
            word: str = kind
            if kind is _BET or kind is _RAISE:
                word = "a" if all_in else word + self._size(total, pot)
            pot += added
            if named:
                word = seats[seat] + " " + word
            live -= kind is _FOLD
            # The fold of a player who never came in goes without saying.
            if kind is _FOLD and not street and owed and seat not in entered:
                left_out = word
            else:
                left_out = ""
                entered.add(seat)
                streets[street].append(word)
        if not self.board:
            to_act = None if live == 1 else self.table().to_act
            if last := left_out if to_act is None else seats[to_act]:
                streets[0].append(last)
        return f"{self.setup}: {self._joined(streets)}".rstrip()

    def __repr__(self) -> str:
        return f"Line.parse({str(self)!r})"

    def _size(self, total: Decimal, pot: Decimal) -> str:
        """In big blinds where a bare number, read back, would be queried as a share of the pot."""
        if total >= pot * SUSPECT_POT_SHARE:
            return format_exact(total)
        blinds = Fraction(total) / Fraction(self.setup.bb)
        return f"({blinds})bb" if 1000 % blinds.denominator else f"{format_exact(total / self.setup.bb)}bb"

    def _joined(self, streets: list[list[str]]) -> str:
        parts, cards = [", ".join(streets[0])], [_CARD_NAMES[card] for card in self.board]
        for street in range(1, len(cards) - 1):
            parts.append(f"{''.join(cards[_NEW_CARDS[street]])} {', '.join(streets[street])}".rstrip())
        return " | ".join(parts).lstrip()

    def _deal_to(self, street: Street, table: Table) -> None:
        while table.street < street:
            table.deal(self.board[_NEW_CARDS[table.street + 1]])


def _play(action: Action, table: Table) -> None:
    table.act(action.kind, action.total if action.is_wager else None)
