"""A size with its price and, given a read, its EV. Every command that lists sizes lists these."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import islice
from random import Random
from typing import TypeAlias

from foldline.core.amounts import CURRENCY_SIGNS, AmountLike, format_exact, parse_amount
from foldline.core.errors import AmountError, FormulaError, concerning
from foldline.core.results import HIDDEN, IF_KNOWN, Result
from foldline.odds import Wager
from foldline.odds.prize_price import PrizePrice
from foldline.study.line_building import split_sizes
from foldline.table import Decision, Size

SizesLike: TypeAlias = AmountLike | Iterable[AmountLike]  # text is a formula, and a number is chips

MAX_SIZES = 100
_SELDOM = 0.001  # when fewer go on, what is earned against them is rounding

EV_SCOPE = "EVs count from here, where a fold is 0, with no raise back and no later betting."


@dataclass(frozen=True)
class Response:
    """What is known of the answer to a wager."""

    folds: float | None = None  # each opponent's rate
    equity: float | None = None  # hero's, when called
    # Where opponents differ, or a solve knows more than those two figures say.
    everyone: float | None = None
    ev: float | None = None
    prize_ev: float | None = None
    has_ev: bool = True
    by_seat: Mapping[str, float] | None = None
    by_class: Mapping[str, float] | None = None

    def over(self, counted: "Response") -> "Response":
        """A typed rate takes the place of one that was counted from cards."""
        return Response(
            counted.folds if self.folds is None else self.folds,
            counted.equity if self.equity is None else self.equity,
        )


@dataclass(frozen=True)
class PricedSize(Result):
    formula: str
    value: Decimal
    amount: Decimal
    all_in: bool
    pot_share: float
    big_blinds: float | None = field(metadata=IF_KNOWN)
    low: Decimal | None = field(metadata=IF_KNOWN)
    high: Decimal | None = field(metadata=IF_KNOWN)
    risk: Decimal
    to_call: Decimal
    folds_needed: float
    mdf: float
    call_equity: float
    pot_odds: float
    bluff_share: float
    folds_each: float
    mdf_each: float
    folds: float | None = field(metadata=IF_KNOWN)
    equity_when_called: float | None = field(metadata=IF_KNOWN)
    ev_called: float | None = field(metadata=IF_KNOWN)
    folds_needed_semi_bluff: float | None = field(metadata=IF_KNOWN)
    ev: float | None = field(metadata=IF_KNOWN)  # of a pure bluff, when the equity is not known
    notes: tuple[str, ...]  # what changed `value` into `amount`
    wager: Wager = field(metadata=HIDDEN)
    # Of a raise on the flop or the turn: whether the draw calls at a profit on direct odds.
    flush_draw_calls: bool | None = field(default=None, metadata=IF_KNOWN)
    open_ended_calls: bool | None = field(default=None, metadata=IF_KNOWN)
    icm: PrizePrice | None = field(default=None, metadata=IF_KNOWN)
    everyone_folds: float | None = field(default=None, metadata=IF_KNOWN)
    folds_by_seat: Mapping[str, float] | None = field(default=None, metadata=IF_KNOWN)
    folds_by_class: Mapping[str, float] | None = field(default=None, metadata=IF_KNOWN)  # the opponent's
    is_summed: bool = field(default=False, metadata=HIDDEN)  # `ev` is from a solve or from several callers


def price(decision: Decision, size: Size, response: Response, opponents: int = 1) -> PricedSize:
    wager = decision.wager(size.amount)
    folds, equity = response.folds, response.equity
    everyone = folds**opponents if response.everyone is None and folds is not None else response.everyone
    reward, called = float(wager.reward), None if equity is None else wager.ev_called(equity)
    needed = None if equity is None else wager.folds_needed_semi_bluff(equity)
    ev = None if folds is None else wager.ev(folds, equity=equity or 0, opponents=opponents)
    icm = (
        decision.tournament.wagering(wager).as_bet(folds, equity, opponents) if decision.tournament else None
    )
    if response.ev is not None and everyone is not None:
        ev = response.ev
        called, needed = (None, None) if equity is None else _when_called(ev, everyone, reward)
    if icm and response.prize_ev is not None and everyone is not None:
        gain = icm.bettor.steals - icm.bettor.yields
        in_prizes = (None, None) if equity is None else _when_called(response.prize_ev, everyone, gain)
        icm = replace(icm, ev=response.prize_ev, ev_called=in_prizes[0], folds_needed_semi_bluff=in_prizes[1])
    if not response.has_ev and response.ev is None:
        ev = called = needed = None
        icm = icm and icm.as_bet(None, None)
    return PricedSize(
        formula=size.formula,
        value=size.value,
        amount=size.amount,
        all_in=size.all_in,
        pot_share=size.pot_share,
        big_blinds=float(size.amount / decision.bb) if decision.bb else None,
        low=size.low,
        high=size.high,
        risk=wager.risk,
        to_call=wager.call,
        folds_needed=wager.folds_needed,
        mdf=wager.mdf,
        call_equity=wager.call_equity,
        pot_odds=wager.pot_odds,
        bluff_share=wager.bluff_share,
        folds_each=wager.folds_each(opponents),
        mdf_each=wager.mdf_each(opponents),
        folds=folds,
        equity_when_called=equity,
        ev_called=called,
        folds_needed_semi_bluff=needed,
        ev=ev,
        notes=tuple(size.notes),
        wager=wager,
        icm=icm,
        everyone_folds=everyone,
        folds_by_seat=response.by_seat,
        folds_by_class=response.by_class,
        is_summed=response.ev is not None,
    )


def _when_called(ev: float, everyone: float, reward: float) -> tuple[float | None, float | None]:
    """What a wager with this EV earns when someone goes on, and the folds at which it breaks even."""
    if not 1 - everyone > _SELDOM or not everyone:
        return (None if everyone else ev), None
    called = (ev - everyone * reward) / (1 - everyone)
    return called, 0.0 if called >= 0 else -called / (max(0.0, reward) - called)


def defended_share(decision: Decision, size: Size, opponents: int) -> float:
    """Each opponent's part of the MDF against a size: in prizes, if there are any."""
    wager = decision.wager(size.amount)
    return (decision.tournament.wagering(wager).twin if decision.tournament else wager).mdf_each(opponents)


def listed(sizes: SizesLike) -> list[str]:
    """One size or several, as a list of formulas. A text may hold several."""
    typed = [sizes] if isinstance(sizes, str) or not isinstance(sizes, Iterable) else sizes
    with concerning(argument="sizes"):
        texts = map(as_formula, islice(typed, MAX_SIZES + 1))
        formulas = [formula for text in texts for formula in split_sizes(text) or [text]]
    if len(formulas) > MAX_SIZES:
        raise FormulaError(f"There are too many sizes: the limit is {MAX_SIZES}.", argument="sizes")
    return formulas


def as_formula(size: AmountLike) -> str:
    return size if isinstance(size, str) else format_exact(parse_amount(size, "The size", positive=True))


def typed_size(decision: Decision, typed: AmountLike, rng: Random | None = None) -> Size:
    """A formula, or what no formula takes: `min`, or a plain amount such as `1,500` or `$13,50`."""
    if str(typed).strip().lower() == "min" and decision.min_wager:
        return replace(decision.size(format_exact(decision.min_wager)), formula="min", warnings=())
    try:
        amount = parse_amount(typed, "The size", positive=True)
    except AmountError:
        if not isinstance(typed, str) or _only_money(typed):
            raise
        return decision.size(typed, rng)
    return replace(decision.size(format_exact(amount)), formula=str(typed).strip())


def _only_money(typed: str) -> bool:
    text = typed.strip()
    return bool(text) and (text[0] in CURRENCY_SIGNS or text[-1] in CURRENCY_SIGNS)
