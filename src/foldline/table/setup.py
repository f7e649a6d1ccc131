"""The table before the cards are dealt."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal

from foldline.core.amounts import ONE, ZERO, format_exact
from foldline.core.errors import LineError
from foldline.odds import NO_RAKE, Rake
from foldline.table.seats import find_seat, seat_names

DEFAULT_STACK_BB = 100

_CENT = Decimal("0.01")
_WHOLE_CHIPS_FROM = 20  # a big blind of this size is counted in tournament chips


@dataclass(frozen=True, slots=True)
class Setup:
    """Seats, stakes and stacks. Seats are in preflop order of action, and `stacks` follows them."""

    seats: tuple[str, ...]
    sb: Decimal
    bb: Decimal
    stacks: tuple[Decimal, ...]
    ante: Decimal = ZERO
    bb_ante: Decimal = ZERO
    straddle: Decimal = ZERO
    chip: Decimal = ZERO  # left at zero, it becomes the usual chip for the blinds
    rake: Rake = NO_RAKE

    def __post_init__(self) -> None:
        names = seat_names(len(self.stacks))
        if self.seats != names:
            raise LineError(f"With {len(names)} stacks the seats are {', '.join(names)}.")
        if min(self.sb, self.ante, self.bb_ante, self.straddle, self.chip) < 0:
            raise LineError("Blinds, antes, the straddle and the chip cannot be negative.")
        if self.bb <= 0:
            raise LineError("The big blind must be more than zero.")
        if self.sb > self.bb:
            raise LineError("The small blind is more than the big blind.", fix="Put it first, as in 0.5/1.")
        if self.straddle and self.straddle <= self.bb:
            raise LineError(f"A straddle must be more than the big blind of {format_exact(self.bb)}.")
        if min(self.stacks) <= 0:
            name = self.seats[self.stacks.index(min(self.stacks))]
            raise LineError(f"The stack of {name} must be more than zero.")
        if not self.chip:
            object.__setattr__(self, "chip", _usual_chip(self.sb, self.bb))

    def seat(self, name: str) -> int:
        """The number of a seat, from any of its usual names in any letter case."""
        return find_seat(name, self.seats)

    def __str__(self) -> str:
        parts = [f"{len(self.seats)}max {format_exact(self.sb)}/{format_exact(self.bb)}", *self._stacks()]
        chip = ZERO if self.chip == _usual_chip(self.sb, self.bb) else self.chip
        extras = {"ante": self.ante, "bbante": self.bb_ante, "straddle": self.straddle, "chip": chip}
        parts += [f"{word} {format_exact(amount)}" for word, amount in extras.items() if amount]
        if self.rake != NO_RAKE:
            parts.append(f"rake {self.rake}")
        return " ".join(parts)

    def _stacks(self) -> list[str]:
        usual, count = Counter(self.stacks).most_common(1)[0]
        seated = zip(self.seats, self.stacks, strict=True)
        own = [f"{name}={format_exact(stack)}" for name, stack in seated if count == 1 or stack != usual]
        if count == 1:
            return own
        blinds = round(usual / self.bb * 2) / Decimal(2)
        return [f"{format_exact(blinds)}bb" if blinds * self.bb == usual else format_exact(usual), *own]


def _usual_chip(sb: Decimal, bb: Decimal) -> Decimal:
    return ONE if bb >= _WHOLE_CHIPS_FROM and sb == int(sb) and bb == int(bb) else _CENT
