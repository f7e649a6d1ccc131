"""The game to solve: a board, two ranges, and the sizes that each player may use."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypeAlias

from foldline.core.cards import Cards, Street
from foldline.core.errors import AmountError, CardError, concerning
from foldline.core.messages import Key
from foldline.formula import Formula
from foldline.odds import NO_RAKE, Rake
from foldline.ranges import Range

OOP, IP = 0, 1
PLAYERS = ("oop", "ip")
MAX_STACK_TO_POT = 10_000  # beyond it, 32-bit values lose the pot in the stack's rounding

SizesByStreet: TypeAlias = Mapping[Street, tuple[Formula, ...]]


@dataclass(frozen=True)
class Sizes:
    """One player's formulas."""

    bets: SizesByStreet = field(default_factory=dict)
    raises: SizesByStreet = field(default_factory=dict)


@dataclass(frozen=True)
class Lock:
    """Frequencies by action that the solver may not change at one node."""

    node: str
    frequencies: Mapping[str, float]
    total: bool = False  # the range as a whole plays them; actions not named share what is left
    hands: Range | None = None
    at_least: bool = False  # the range plays each this often or more, and is otherwise free

    @property
    def is_later(self) -> bool:
        """Whether its node lies past the root's street."""
        return "|" in self.node


@dataclass(frozen=True)
class Icm:
    prizes: tuple[Decimal, ...]
    stacks: tuple[Decimal, ...]  # behind, at the root: out of position, in position, then all others


@dataclass(frozen=True, kw_only=True)
class SolverSpot:
    board: Cards
    pot: Decimal
    stack: Decimal
    ranges: tuple[Range, Range]  # out of position first, as in every pair
    sizes: tuple[Sizes, Sizes]
    leads: SizesByStreet = field(default_factory=dict)  # replace OOP's bets into the last street's aggressor
    ip_was_aggressor: bool = False  # on the street before the root
    sizes_at: Mapping[str, tuple[Formula, ...]] = field(default_factory=dict)  # replace the list, by path
    raise_cap: int | None = None  # raises on one street
    allin_threshold: Decimal | None = None  # a wager of at least this share of all-in becomes all-in
    allin_within: Decimal | None = None  # so does one that leaves this many chips or fewer
    rake: Rake = NO_RAKE
    chip: Decimal = Decimal("0.01")
    bb: Decimal | None = None
    locks: tuple[Lock, ...] = ()
    icm: Icm | None = None  # then play is for prize equity
    warnings: tuple[str, ...] = field(default=(), compare=False)  # what its text asks for and does not get

    def __post_init__(self) -> None:
        if len(set(self.board)) != len(self.board) or not 3 <= len(self.board) <= 5:
            raise CardError("The solver needs a board of 3, 4 or 5 different cards.", key=("board",))
        for name in ("pot", "stack", "chip"):
            if getattr(self, name) <= 0:
                raise AmountError(f"{name} must be more than zero.", key=(name,))
        if self.stack > self.pot * MAX_STACK_TO_POT:
            raise AmountError(f"The stack may be {MAX_STACK_TO_POT:,} times the pot at most.", key=("stack",))
        if self.icm and (len(self.icm.stacks) < 2 or min(self.icm.stacks[:2]) < self.stack):
            cause = "The stacks start with the two players', and neither is under the spot's stack."
            raise AmountError(cause, fix="Count each behind, at the root.", key=("icm", "stacks"))
        for player, hands in zip(PLAYERS, self.ranges, strict=True):
            with concerning(Key((f"{player}_range",))):
                hands.require_hands("The range", self.board)

    @property
    def street(self) -> Street:
        return Street.of(self.board)
