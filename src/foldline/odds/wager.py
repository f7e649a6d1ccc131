"""The price of a bet or a raise. Every figure that Foldline shows about one comes from here."""

from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral

from foldline.core.amounts import ZERO, AmountLike, RateLike, format_amount, parse_amount, parse_rate
from foldline.core.errors import AmountError
from foldline.odds.rake import NO_RAKE, Rake


@dataclass(frozen=True, slots=True)
class Wager:
    """A bet or a raise, counting only the chips that an opponent can match.

    Make one with `Wager.bet` or `Wager.raise_to`.
    """

    pot: Decimal  # everything in the middle before the wager
    risk: Decimal  # what the bettor adds
    call: Decimal  # what the opponent adds to call
    # How the pot that the caller can win differs from pot + risk + call: more by the calls of
    # others since, less by a side pot that a short caller has no claim on.
    others: Decimal = ZERO
    rake: Rake = NO_RAKE
    nfnd: bool = False  # a fold ends the hand before the flop, where no rake is taken

    def __post_init__(self) -> None:
        # Reading is skipped for exact amounts: an import prices millions of wagers.
        if not type(self.pot) is type(self.risk) is type(self.call) is type(self.others) is Decimal:
            for name in ("pot", "risk", "call", "others"):
                if type(typed := getattr(self, name)) is not Decimal:
                    object.__setattr__(self, name, parse_amount(typed, name))
        if type(self.rake) is not Rake:
            object.__setattr__(self, "rake", _rake(self.rake))
        if not (self.final_pot.is_finite() and self.pot > 0 and self.risk > 0 and self.call > 0):
            raise AmountError("A wager needs a pot, a risk and a call that are all more than zero.")

    @classmethod
    def bet(cls, pot: AmountLike, amount: AmountLike, *, rake: Rake | RateLike | None = None) -> "Wager":
        """A bet of `amount` into `pot`."""
        chips = parse_amount(amount, "bet", positive=True)
        return cls(parse_amount(pot, "pot", positive=True), chips, chips, rake=_rake(rake))

    @classmethod
    def raise_to(
        cls,
        pot: AmountLike,
        amount: AmountLike,
        *,
        facing: AmountLike,
        invested: AmountLike = 0,
        rake: Rake | RateLike | None = None,
    ) -> "Wager":
        """A raise to `amount` over `facing`, by a player with `invested` in. `pot` holds neither."""
        total, theirs = parse_amount(amount, "raise"), parse_amount(facing, "facing")
        mine = parse_amount(invested, "invested")
        if mine > theirs:
            raise AmountError(
                f"invested ({format_amount(mine)}) cannot be more than facing ({format_amount(theirs)}).",
                fix="Give the opponent's total on this street, not what is left to call.",
                argument="invested",
            )
        if total <= theirs:
            raise AmountError(
                f"A raise to {format_amount(total)} does not top {format_amount(theirs)}.", argument="amount"
            )
        return cls(parse_amount(pot, "pot") + theirs + mine, total - mine, total - theirs, rake=_rake(rake))

    @property
    def reward(self) -> Decimal:
        """What the bettor gains from a fold. A raiser's matched chips are raked; the uncalled part is not."""
        if self.nfnd or not self.rake:
            return self.pot
        return self.pot - self.rake.of(self.pot + max(ZERO, self.risk - self.call))

    @property
    def final_pot(self) -> Decimal:
        """The pot that a caller plays for, before rake."""
        return self.pot + self.risk + self.call + self.others

    @property
    def prize(self) -> Decimal:
        """What the winner of the showdown gets."""
        return self.rake.net(self.final_pot)

    @property
    def folds_needed(self) -> float:
        """How often they must fold for a pure bluff to break even."""
        return float(self.risk / (self._positive_reward() + self.risk))

    @property
    def mdf(self) -> float:
        """Minimum defence frequency: the calls and raises that make a pure bluff break even."""
        reward = self._positive_reward()
        return float(reward / (reward + self.risk))

    @property
    def call_equity(self) -> float:
        """The equity at which a call breaks even."""
        return float(self.call / self.prize)

    @property
    def pot_odds(self) -> float:
        """What a call wins for each chip that it costs: 3.0 is 3:1."""
        return float((self.prize - self.call) / self.call)

    @property
    def bluff_share(self) -> float:
        """The share of a polar river range that may be bluffs."""
        return min(1.0, float(self.call / self.rake.net(self.pot + self.risk + self.call)))

    def ev_called(self, equity: RateLike) -> float:
        """The bettor's gain when called and holding `equity`, with no more betting."""
        return parse_rate(equity, "equity") * float(self.prize) - float(self.risk)

    def folds_needed_semi_bluff(self, equity: RateLike) -> float:
        """How often they must fold for a bluff with `equity` when called to break even."""
        called = self.ev_called(equity)
        return 0.0 if called >= 0 else -called / (float(self._positive_reward()) - called)

    def ev(self, folds: RateLike, *, equity: RateLike = 0, opponents: int = 1) -> float:
        """The bettor's gain, when each opponent folds at the rate `folds` and at most one calls."""
        all_fold = parse_rate(folds, "folds") ** _opponents(opponents)
        return all_fold * float(self.reward) + (1 - all_fold) * self.ev_called(equity)

    def folds_each(self, opponents: int) -> float:
        """The folds needed from each of several opponents who fold independently."""
        return float(self.folds_needed ** (1 / _opponents(opponents)))

    def mdf_each(self, opponents: int) -> float:
        """Each opponent's part of the defence."""
        return 1 - self.folds_each(opponents)

    def call_ev(self, equity: RateLike) -> float:
        """The caller's gain over folding, with no more betting."""
        return parse_rate(equity, "equity") * float(self.prize) - float(self.call)

    def implied_needed(self, equity: RateLike) -> float:
        """What a caller must win later, when winning, to break even. Infinite with no equity."""
        share = Decimal(str(parse_rate(equity, "equity")))
        return (
            float(max(ZERO, self.rake.gross(self.call / share) - self.final_pot)) if share else float("inf")
        )

    def _positive_reward(self) -> Decimal:
        if (reward := self.reward) <= 0:
            raise AmountError(
                "The rake takes all that a fold would win.",
                fix="Check the rake and its cap.",
                argument="rake",
            )
        return reward


def _opponents(opponents: int) -> int:
    if isinstance(opponents, bool) or not isinstance(opponents, Integral) or not 1 <= opponents <= 9:
        raise AmountError(
            f"opponents must be a whole number from 1 to 9, not {opponents!r}.", argument="opponents"
        )
    return int(opponents)


def _rake(typed: Rake | RateLike | None) -> Rake:
    return typed if isinstance(typed, Rake) else Rake.parse(typed)
