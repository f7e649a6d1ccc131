"""The table before the cards are dealt."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from foldline.core.amounts import ONE, ZERO, format_exact
from foldline.core.errors import LineError
from foldline.odds import NO_RAKE, Rake
from foldline.odds.icm import MAX_STACKS, check_prizes
from foldline.table.seats import find_seat, seat_names

DEFAULT_STACK_BB = 100

_CENT = Decimal("0.01")
_WHOLE_CHIPS_FROM = 20  # a big blind of this size is counted in tournament chips


class Posting(StrEnum):
    ANTE = "ante"  # this seat's own, in place of the table's
    POST = "post"  # a live blind out of position
    STRADDLE = "straddle"
    DEAD = "dead"


class Extra(NamedTuple):
    """Something that one seat puts in before the cards."""

    kind: Posting
    seat: int
    amount: Decimal


@dataclass(frozen=True, slots=True)
class Setup:
    """Seats, stakes and stacks. Seats are in preflop order of action. An empty seat has a stack of zero."""

    seats: tuple[str, ...]
    sb: Decimal
    bb: Decimal
    stacks: tuple[Decimal, ...]
    ante: Decimal = ZERO
    bb_ante: Decimal = ZERO
    straddle: Decimal = ZERO
    chip: Decimal = ZERO  # left at zero, it becomes the usual chip for the blinds
    rake: Rake = NO_RAKE
    extras: tuple[Extra, ...] = ()
    house: Decimal = ZERO  # in the pot, from no player
    loose: bool = False  # a site's own rules: a raise may be of any size, and always reopens the betting
    prizes: tuple[Decimal, ...] = ()  # those still to be won, first place first
    others: tuple[Decimal, ...] = ()  # the tournament's stacks that are not in this hand
    nfnd: bool = False  # no flop, no drop: a hand that ends preflop is not raked
    bomb: bool = False  # antes, no blinds, and no betting before the flop

    def __post_init__(self) -> None:
        names = seat_names(len(self.stacks))
        if self.seats != names:
            raise LineError(f"With {len(names)} stacks the seats are {', '.join(names)}.")
        if min(self.sb, self.ante, self.bb_ante, self.straddle, self.chip, self.house) < ZERO:
            raise LineError("Blinds, antes, the straddle and the chip cannot be negative.")
        if self.bb <= ZERO:
            raise LineError("The big blind must be more than zero.")
        if self.sb > self.bb:
            raise LineError("The small blind is more than the big blind.", fix="Put it first, as in 0.5/1.")
        if self.straddle and self.straddle <= self.bb:
            raise LineError(f"A straddle must be more than the big blind of {format_exact(self.bb)}.")
        if min(self.stacks) <= ZERO:
            self._check_empty_seats()
        for extra in self.extras:
            self._check_extra(extra)
        if self.bomb:
            self._check_bomb()
        if self.prizes or self.others:
            self._check_tournament()
        if not self.chip:
            object.__setattr__(self, "chip", usual_chip(self.sb, self.bb))

    @property
    def players(self) -> int:
        """Those dealt in."""
        return len(self.stacks) - self.stacks.count(ZERO)

    def postings(self) -> list[Extra]:
        """All that is posted beside the two blinds and the table's ante."""
        straddle = [Extra(Posting.STRADDLE, 0, self.straddle)] if self.straddle else []
        ante = [Extra(Posting.DEAD, len(self.seats) - 1, self.bb_ante)] if self.bb_ante else []
        return [*straddle, *self.extras, *ante]

    def most_posted(self) -> Decimal:
        """The pot before anyone acts, if no stack is too short to post."""
        blinds = ZERO if self.bomb else self.sb + self.bb
        posted = blinds + self.ante * len(self.seats) + self.bb_ante + self.straddle + self.house
        return sum((extra.amount for extra in self.extras), posted) if self.extras else posted

    def seat(self, name: str) -> int:
        """The number of a seat, from any of its usual names in any letter case."""
        return find_seat(name, self.seats)

    def __str__(self) -> str:
        parts = [f"{len(self.seats)}max {format_exact(self.sb)}/{format_exact(self.bb)}", *self._stacks()]
        chip = ZERO if self.chip == usual_chip(self.sb, self.bb) else self.chip
        if self.bomb:
            parts.append(f"bomb {format_exact(self.ante)}")
        ante = ZERO if self.bomb else self.ante
        if ante or self.bb_ante or self.straddle or chip:
            extras = {"ante": ante, "bbante": self.bb_ante, "straddle": self.straddle, "chip": chip}
            parts += [f"{word} {format_exact(amount)}" for word, amount in extras.items() if amount]
        for kind, seat, amount in self.extras:
            parts.append(f"{kind} {self.seats[seat]} {format_exact(amount)}")
        if self.house:
            parts.append(f"house {format_exact(self.house)}")
        if self.loose:
            parts.append("loose")
        if self.rake is not NO_RAKE and self.rake != NO_RAKE:
            parts.append(f"rake {self.rake}{' nfnd' * self.nfnd}")
        if self.prizes:
            parts.append(f"prizes {'/'.join(map(format_exact, self.prizes))}")
        if self.others:
            parts.append(f"others {'/'.join(map(format_exact, self.others))}")
        return " ".join(parts)

    def _check_bomb(self) -> None:
        posted = self.postings()
        if any(kind in (Posting.POST, Posting.STRADDLE) for kind, _, _ in posted):
            raise LineError("A bomb pot has no blinds, so nobody posts or straddles.")
        own = {seat: amount for kind, seat, amount in posted if kind is Posting.ANTE}
        antes = [own.get(seat, self.ante) for seat, stack in enumerate(self.stacks) if stack]
        dead = any(amount for kind, _, amount in posted if kind is Posting.DEAD)
        if sum(map(bool, antes)) < 2 and not (dead or self.house):
            raise LineError("A bomb pot needs antes.", fix="Give what each player puts in, as in bomb 5.")

    def _check_tournament(self) -> None:
        if not self.prizes:
            raise LineError("Other stacks count only with prizes.", fix="Add the prizes, such as 50/30/20.")
        check_prizes(self.prizes)
        if self.others and min(self.others) <= 0:
            raise LineError("A stack must be more than zero.")
        if self.players + len(self.others) > MAX_STACKS:
            raise LineError(f"There are too many stacks: the limit is {MAX_STACKS:,}.")

    def _check_empty_seats(self) -> None:
        if min(self.stacks) < 0:
            raise LineError("A stack must be more than zero.")
        if self.players < 2 or not self.stacks[-1] or (self.straddle and not self.stacks[0]):
            raise LineError("A hand needs two players, a big blind, and a player in a seat that straddles.")

    def _check_extra(self, extra: Extra) -> None:
        if not self.stacks[extra.seat]:
            raise LineError(f"{self.seats[extra.seat]} is empty, and can post nothing.")
        if extra.kind is Posting.STRADDLE and extra.amount <= self.bb:
            raise LineError(f"A straddle must be more than the big blind of {format_exact(self.bb)}.")
        if extra.kind is Posting.POST and extra.amount > self.bb:
            raise LineError("A post is the big blind at most.", fix="Write more as a straddle, or as dead.")

    def _stacks(self) -> list[str]:
        texts = [format_exact(stack) if stack else "empty" for stack in self.stacks]
        seated = [f"{self.seats[seat]}={text}" for seat, text in enumerate(texts)]
        if len(set(texts)) == len(texts):
            return seated
        usual = max(filter(None, self.stacks), key=self.stacks.count)
        if self.stacks.count(usual) == 1:
            return seated
        own = [text for text, stack in zip(seated, self.stacks, strict=True) if stack != usual]
        blinds = round(usual / self.bb * 2) / Decimal(2)
        return [f"{format_exact(blinds)}bb" if blinds * self.bb == usual else format_exact(usual), *own]


@lru_cache(maxsize=256)
def usual_chip(sb: Decimal, bb: Decimal) -> Decimal:
    return ONE if bb >= _WHOLE_CHIPS_FROM and sb == int(sb) and bb == int(bb) else _CENT
