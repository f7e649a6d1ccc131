"""A hand as a site tells it. Readers fill this in, and work nothing out."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from foldline.core.amounts import ZERO
from foldline.core.cards import Cards, Street


class Seat(NamedTuple):
    number: int  # going clockwise
    name: str
    stack: Decimal | None  # None where the site does not say


class Forced(Enum):
    ANTE = auto()
    SMALL_BLIND = auto()
    BIG_BLIND = auto()  # also a newcomer's live post: the replay works out which is the real one
    STRADDLE = auto()  # the player's total, not what it adds to a blind
    DEAD = auto()  # counts towards no bet: a dead small blind, or the big blind's ante


class Post(NamedTuple):
    name: str
    kind: Forced
    amount: Decimal


class Verb(Enum):
    FOLD = auto()
    CHECK = auto()
    CALL = auto()  # the amount is what it adds, or None where the site gives none
    ADD = auto()  # a bet, raise or all-in, by the chips added now; it may prove to be a call
    RAISE_TO = auto()  # a bet or raise, by the player's total on the street


class Act(NamedTuple):
    name: str
    street: Street
    verb: Verb
    amount: Decimal | None = None
    all_in: bool = False  # the site says so, or says that the table's cap was reached


class Uncalled(Enum):
    """Whether a printed total includes the bet that nobody called."""

    OUT = auto()
    IN = auto()
    EITHER = auto()
    USUALLY_IN = auto()  # for winnings: in, unless they are too small for that


class Total(NamedTuple):
    """A figure that the site prints, with rake and fees added back so that it should be the whole pot."""

    name: str  # as the site calls it, for messages
    amount: Decimal
    uncalled: Uncalled = Uncalled.OUT
    tolerance: Decimal = ZERO  # for a site that rounds it
    after_rake: bool = False  # the rake is not printed, so the figure may fall short by a plausible one


@dataclass(slots=True, kw_only=True)
class Hand:
    site: str
    id: str
    sb: Decimal  # the stakes, whatever was posted
    bb: Decimal
    seats: list[Seat]  # those who neither post nor act are taken to be sitting out
    posts: list[Post]
    acts: list[Act]  # in order
    board: Cards = ()  # the first run
    button: int | None = None  # a seat number
    time: datetime | None = None  # as printed, with no zone
    currency: str = ""  # such as USD; empty for chips
    tournament: bool = False
    hero: str | None = None
    cards: dict[str, Cards] = field(default_factory=dict)  # every pair of hole cards that is known
    winners: set[str] = field(default_factory=set)
    collected: dict[str, Decimal] = field(default_factory=dict)  # from the pot, over every run of the board
    collected_uncalled: Uncalled = Uncalled.OUT  # whether `collected` holds the bet that nobody called
    # What the house paid for a cash-out or as insurance, or charged for it. None where no sum is printed.
    cash_outs: dict[str, Decimal | None] = field(default_factory=dict)
    mucked: frozenset[str] = frozenset()  # gave up at the showdown; needed only where no winnings are printed
    run_once: bool = True  # likewise, and in a bomb pot, which may have two boards from the start
    results: dict[str, Decimal] | None = None  # each player's gain or loss, where the site gives that
    cap: Decimal | None = None  # the most that a player can put in
    house: Decimal = ZERO  # money in the pot that no player paid
    rake: Decimal | None = None  # as printed, without jackpot fees
    fees: Decimal | None = None  # all that is said to be taken from the pot, the rake included
    totals: list[Total] = field(default_factory=list)  # each must agree with the actions
    may_stop: bool = False  # the format lets a hand end at a decision, and every seat is dealt in
    notes: tuple[str, ...] = ()  # what the reader had to assume

    def collect(self, name: str, amount: Decimal) -> None:
        """Note one payment from the pot."""
        if amount:
            self.winners.add(name)
            self.collected[name] = self.collected.get(name, ZERO) + amount

    def cash_out(self, name: str, amount: Decimal) -> None:
        self.cash_outs[name] = (self.cash_outs.get(name) or ZERO) + amount
