"""What the house takes."""

from dataclasses import dataclass
from decimal import Decimal

from foldline.core.amounts import ZERO, AmountLike, RateLike, format_exact, parse_amount, parse_rate
from foldline.core.errors import AmountError


@dataclass(frozen=True, slots=True)
class Rake:
    """A share of the pot that is won, up to a cap."""

    rate: Decimal = ZERO
    cap: Decimal | None = None

    @classmethod
    def parse(cls, rate: RateLike | None, cap: AmountLike | None = None) -> "Rake":
        if rate is None:
            if cap is not None:
                raise AmountError("A rake cap needs a rake rate.", fix="Add one, such as a rake of 5%.")
            return NO_RAKE
        share = Decimal(str(parse_rate(rate, "rake")))
        if share == 1:
            raise AmountError("A rake of 100% leaves nothing to win.", fix="Type it as 5% or 0.05.")
        return cls(share, None if cap is None else parse_amount(cap, "rake cap"))

    def of(self, pot: Decimal) -> Decimal:
        taken = self.rate * pot
        return taken if self.cap is None else min(taken, self.cap)

    def net(self, pot: Decimal) -> Decimal:
        """What the winner of `pot` gets."""
        return pot - self.of(pot) if self.rate else pot

    def gross(self, net: Decimal) -> Decimal:
        """The pot whose winner gets `net`."""
        uncapped = net / (1 - self.rate)
        return uncapped if self.cap is None else min(uncapped, net + self.cap)

    def __bool__(self) -> bool:
        return bool(self.rate) and self.cap != 0

    def __str__(self) -> str:
        cap = "" if self.cap is None else f" cap {format_exact(self.cap)}"
        return f"{format_exact(self.rate * 100)}%{cap}"


NO_RAKE = Rake()
