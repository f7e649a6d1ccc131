"""What the house takes."""

from dataclasses import dataclass
from decimal import Decimal

from foldline.core.amounts import AmountLike, RateLike, format_exact, parse_amount, parse_rate, tidy
from foldline.core.errors import AmountError


@dataclass(frozen=True, slots=True, init=False)
class Rake:
    """A share of the pot that is won, up to a cap: `Rake("5%", cap=3)`."""

    rate: Decimal
    cap: Decimal | None

    def __init__(self, rate: RateLike = 0, cap: AmountLike | None = None) -> None:
        share = parse_rate(rate, "rake")
        if share == 1:
            raise AmountError(
                "A rake of 100% leaves nothing to win.", fix="Type it as 5% or 0.05.", argument="rake"
            )
        object.__setattr__(self, "rate", rate if isinstance(rate, Decimal) else tidy(Decimal(str(share))))
        object.__setattr__(self, "cap", None if cap is None else parse_amount(cap, "rake cap"))

    @classmethod
    def parse(cls, rate: RateLike | None, cap: AmountLike | None = None) -> "Rake":
        """As the constructor, but a rate of None is no rake."""
        if rate is None and cap is not None:
            raise AmountError(
                "A rake cap needs a rake rate.", fix="Add one, such as a rake of 5%.", argument="rake"
            )
        return NO_RAKE if rate is None else cls(rate, cap)

    def of(self, pot: AmountLike) -> Decimal:
        """What the house takes from `pot`."""
        taken = self.rate * _exact(pot)
        return taken if self.cap is None else min(taken, self.cap)

    def net(self, pot: AmountLike) -> Decimal:
        """What the winner of `pot` gets."""
        pot = _exact(pot)
        return pot - self.of(pot) if self.rate else pot

    def gross(self, net: AmountLike) -> Decimal:
        """The pot whose winner gets `net`."""
        net = _exact(net)
        uncapped = net / (1 - self.rate)
        return uncapped if self.cap is None else min(uncapped, net + self.cap)

    def __bool__(self) -> bool:
        return bool(self.rate) and self.cap != 0

    def __str__(self) -> str:
        cap = "" if self.cap is None else f" cap {format_exact(self.cap)}"
        return f"{format_exact(self.rate * 100)}%{cap}"


def _exact(pot: AmountLike) -> Decimal:
    """A pot that was worked out may pass the limit on one that is typed."""
    return pot if type(pot) is Decimal and pot.is_finite() and pot >= 0 else parse_amount(pot, "pot")


NO_RAKE = Rake()
