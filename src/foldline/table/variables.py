"""The variables and tags that a formula can name at a decision."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import TYPE_CHECKING

from foldline.core.amounts import ZERO, tidy
from foldline.core.cards import Street
from foldline.core.errors import FormulaError
from foldline.core.messages import advice

if TYPE_CHECKING:
    from foldline.table.decision import Decision

_HUNDRED = Decimal(100)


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


def listed_variables(decision: Decision) -> dict[str, Decimal]:
    listed = {}
    for name, read in _PLAIN.items():
        with suppress(FormulaError):
            listed[name] = tidy(Decimal(read(decision)))
    return listed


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
