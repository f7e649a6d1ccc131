"""What a player sees at their turn: the variables of a formula, and the one rule for a legal size."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from random import Random

from foldline.core.amounts import MAX_AMOUNT, ZERO, AmountLike, format_amount, parse_amount, round_to, tidy
from foldline.core.cards import Street
from foldline.core.errors import AmountError, FormulaError, IllegalActionError
from foldline.core.messages import advice
from foldline.formula import Formula
from foldline.odds import NO_RAKE, Rake, Wager
from foldline.odds.prize_price import PrizePrice, Tournament
from foldline.table.misreading import size_warnings

Adjust = Callable[[Decimal], tuple[Decimal, list[str]]]  # gives the new value, and what it did

_HUNDRED = Decimal(100)


@dataclass(frozen=True, slots=True, kw_only=True)
class Size:
    """A formula's result at a decision. `value` is raw; `amount` is the legal total for the street."""

    formula: str
    value: Decimal
    amount: Decimal
    all_in: bool
    pot_share: float  # the N of xN
    low: Decimal | None = None  # the ends of a random formula's raw value
    high: Decimal | None = None
    rounded: bool = False
    lifted: bool = False
    capped: bool = False
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    """One turn, from hero's side. It needs no table: left alone, the rest is a heads-up flop."""

    pot: Decimal  # everything in the middle, this street's bets included
    street_pot: Decimal | None = None  # None: the pot less `bet` and `hbet`
    antes: Decimal = ZERO
    bet: Decimal = ZERO  # the total to match; `raise` in a formula
    stack: Decimal | None = None  # None: not given, so nothing is capped
    eff_stack: Decimal | None = None  # None: the same as `stack`
    hbet: Decimal = ZERO
    sb: Decimal | None = None
    bb: Decimal | None = None
    callers: int = 0
    min_wager: Decimal = ZERO  # a total for the street
    chip: Decimal | None = None  # None: no rounding
    street: Street = Street.FLOP
    streets_left: int | None = None  # None: from `street` to the river
    players: int = 2
    players_in_hand: int = 2
    betbox: Decimal | None = None  # None: the minimum wager
    rake: Rake = NO_RAKE
    nfnd: bool = False  # a pot that is won by folds here is not raked
    facing: Wager | None = None
    hero_acts: bool = True  # False for a panel that looks on while another player thinks
    can_wager: bool = True
    why_no_wager: str = ""
    call_pot: Decimal | None = None  # the pot that a call plays for, where side pots make it differ
    opponent_bet: Decimal | None = None  # None: the same as `bet`
    opponent_stack: Decimal | None = None  # None: enough to match any wager
    deepest_bet: Decimal = ZERO  # the street total of the opponent who can match most
    tournament: Tournament | None = None  # None: chips are money

    @property
    def facing_icm(self) -> PrizePrice | None:
        """The price in prizes of the wager faced."""
        return self.tournament.facing(self.facing) if self.tournament and self.facing else None

    @property
    def to_defend(self) -> Wager | None:
        """The wager faced, at the price that decides a defence: in prizes, if there are any."""
        return icm.twin if (icm := self.facing_icm) else self.facing

    @property
    def call(self) -> Decimal:
        """What hero must add to call."""
        owed = max(ZERO, self.bet - self.hbet)
        return owed if self.stack is None else min(owed, self.stack)

    @property
    def call_prize(self) -> Decimal:
        """What hero gets by checking or calling and then winning the showdown."""
        return self.facing.prize if self.facing else self.rake.net(self.call_pot or self.pot + self.call)

    @property
    def all_in(self) -> Decimal | None:
        """Hero's total for the street when all-in."""
        return None if self.stack is None else self.hbet + self.stack

    @property
    def variables(self) -> Mapping[str, Decimal]:
        """The variables and tags of a formula, each worked out when it is asked for."""
        return Variables(self)

    def listed_variables(self) -> dict[str, Decimal]:
        """The plain variables that have a value here, without the tags."""
        listed = {}
        for name, read in _PLAIN.items():
            with suppress(FormulaError):
                listed[name] = tidy(Decimal(read(self)))
        return listed

    def wager(self, amount: AmountLike) -> Wager:
        """The price of a bet or a raise to `amount`, as far as an opponent can match it."""
        self._require_wager()
        total = parse_amount(amount, "The size")
        for behind in (self.stack, self.eff_stack):
            if behind is not None:
                total = min(total, self.hbet + behind)
        self._require_over_bet(total)
        theirs = self.bet if self.opponent_bet is None else self.opponent_bet
        if self.opponent_stack is not None and theirs + self.opponent_stack < total:
            theirs = self.deepest_bet
        return Wager(self.pot, total - self.hbet, total - theirs, rake=self.rake, nfnd=self.nfnd)

    def legal(self, value: Decimal) -> Decimal:
        """`value` rounded to the chip, lifted to the minimum wager and capped at all-in."""
        return self._stages(value)[-1]

    def size(self, formula: Formula | str, rng: Random | None = None, adjust: Adjust | None = None) -> Size:
        """The legal wager that a size formula asks for. `adjust` may change the value first."""
        parsed = Formula.size(formula)
        value = self._value(parsed, rng)
        wanted, adjustments = adjust(value) if adjust else (value, [])
        rounded, lifted, amount = self._stages(wanted)
        self._require_over_bet(amount)
        low, high = parsed.bounds(self.variables) if parsed.is_random else (None, None)
        was_rounded, was_lifted, was_capped = rounded != wanted, amount > rounded, amount < lifted
        changes = (
            (was_rounded, "Rounded to the chip:", rounded),
            (was_lifted, "Lifted to the minimum wager:", amount),
            (was_capped, "Capped at all-in:", amount),
        )
        return Size(
            formula=parsed.text,
            value=value,
            amount=amount,
            all_in=amount == self.all_in,
            pot_share=float((amount - self.hbet - self.call) / (self.pot + self.call)),
            low=low,
            high=high,
            rounded=was_rounded,
            lifted=was_lifted,
            capped=was_capped,
            notes=(
                *adjustments,
                *(f"{what} {format_amount(to)}." for changed, what, to in changes if changed),
            ),
            warnings=size_warnings(parsed, value, self),
        )

    def amount(self, formula: Formula) -> Decimal:
        """The amount of `size` without its explanation, for a tree that asks thousands of times."""
        amount = self.legal(self._value(Formula.size(formula), None))
        self._require_over_bet(amount)
        return amount

    def _value(self, formula: Formula, rng: Random | None) -> Decimal:
        self._require_wager()
        if (value := formula.evaluate(self.variables, rng)) <= 0:
            cause = f"A size must be more than zero, but this one is {format_amount(value)}."
            raise FormulaError(cause, text=formula.text)
        return value

    def _stages(self, value: Decimal) -> tuple[Decimal, Decimal, Decimal]:
        """The value once rounded, then lifted, then capped."""
        all_in = self.all_in
        if all_in is not None and value >= all_in:  # a stack need not be a multiple of the chip
            return value, value, tidy(all_in)
        if value > MAX_AMOUNT:
            raise AmountError(f"The size is too large: the limit is {MAX_AMOUNT:,}.")
        rounded = round_to(value, self.chip) if self.chip else value
        lifted = max(rounded, self.min_wager)
        return rounded, lifted, tidy(lifted if all_in is None else min(lifted, all_in))

    def _require_wager(self) -> None:
        if not self.can_wager:
            raise IllegalActionError(self.why_no_wager or "No bet or raise is allowed here.")
        if self.pot <= 0:
            raise AmountError("The pot must be more than zero.")

    def _require_over_bet(self, total: Decimal) -> None:
        if total <= (bet := max(self.bet, self.hbet)):
            raise IllegalActionError(
                f"A wager to {format_amount(total)} does not top {format_amount(bet)}.",
                fix="A size is the total for the street, and the stacks must allow it.",
            )


class Variables(Mapping[str, Decimal]):
    """Values on demand. One that this spot does not have raises a FoldlineError that says why."""

    __slots__ = ("_decision",)

    def __init__(self, decision: Decision) -> None:
        self._decision = decision

    def __getitem__(self, name: str) -> Decimal:
        return Decimal(_ALL[name](self._decision))

    def __contains__(self, name: object) -> bool:
        return name in _ALL

    def __iter__(self) -> Iterator[str]:
        return iter(_ALL)

    def __len__(self) -> int:
        return len(_ALL)


def _given(value: Decimal | None, what: str, fix: str) -> Decimal:
    if value is None:
        raise FormulaError(f"This needs {what}, which was not given.", fix=fix)
    return value


def _stack(spot: Decision) -> Decimal:
    return _given(spot.stack, "the stack", advice("Give it with {stack}."))


def _eff_stack(spot: Decision) -> Decimal:
    return _stack(spot) if spot.eff_stack is None else spot.eff_stack


def _bb(spot: Decision) -> Decimal:
    return _given(spot.bb, "the big blind", advice("Give it with {bb}."))


def _sb(spot: Decision) -> Decimal:
    return _bb(spot) / 2 if spot.sb is None else spot.sb


def _betbox(spot: Decision) -> Decimal:
    return _given(spot.betbox or spot.min_wager or None, "the amount in the bet box", "Use a number instead.")


def _call_equity(spot: Decision) -> Decimal:
    return _HUNDRED * spot.call / spot.call_prize if spot.call else ZERO


def _pot_odds(spot: Decision) -> Decimal:
    return (spot.call_prize - spot.call) / spot.call if spot.call else ZERO


def _push_equity(spot: Decision) -> Decimal:
    total = spot.hbet + _eff_stack(spot)
    if not spot.can_wager or total <= spot.bet:  # the most that hero can put in is a call
        return _call_equity(spot)
    push = spot.wager(total)
    return _HUNDRED * push.risk / push.prize


def _spr(spot: Decision) -> Decimal:
    if not spot.pot:
        raise FormulaError("There is no stack-to-pot ratio when the pot is zero.")
    return _eff_stack(spot) / spot.pot


def _percent(rate: float) -> Decimal:
    return _HUNDRED * Decimal(str(rate))


_PLAIN: dict[str, Callable[[Decision], Decimal | int]] = {
    "pot": lambda spot: spot.pot,
    "spot": lambda spot: spot.pot - spot.bet - spot.hbet if spot.street_pot is None else spot.street_pot,
    "antes": lambda spot: spot.antes,
    "raise": lambda spot: spot.bet,
    "stack": _stack,
    "effStack": _eff_stack,
    "hbet": lambda spot: spot.hbet,
    "call": lambda spot: spot.call,
    "sb": _sb,
    "bb": _bb,
    "nc": lambda spot: spot.callers,
    "betbox": _betbox,
}
_ALL: dict[str, Callable[[Decision], Decimal | int]] = {
    **_PLAIN,
    "%": _call_equity,
    "p%": _push_equity,
    "mdf": lambda spot: _percent(spot.facing.mdf) if spot.facing else _HUNDRED,
    "bluffEquity": lambda spot: _percent(spot.wager(spot.legal(_betbox(spot))).folds_needed),
    "riskPremium": lambda spot: _percent(icm.risk_premium) if (icm := spot.facing_icm) else ZERO,
    ":": _pot_odds,
    "spr": _spr,
    "m": lambda spot: _stack(spot) / (_sb(spot) + _bb(spot) + spot.antes),
    "nplayers": lambda spot: spot.players,
    "playersInHand": lambda spot: spot.players_in_hand,
    "heroAct": lambda spot: int(spot.hero_acts),
    "preflop": lambda spot: int(spot.street is Street.PREFLOP),
    "postflop": lambda spot: int(spot.street is not Street.PREFLOP),
    "streets_left": lambda spot: spot.streets_left or len(Street) - spot.street,
}
