"""Foldline: bet sizing and defence in no-limit hold'em.

The names in `__all__` are the public API; everything else is internal. Each loads on first use,
so that arithmetic does not wait for NumPy or Numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from foldline.core.errors import FoldlineError as FoldlineError
    from foldline.odds import Rake as Rake
    from foldline.odds import Wager as Wager
    from foldline.ranges import Range as Range
    from foldline.study.defence import defend as defend
    from foldline.study.equity_report import equity as equity
    from foldline.study.range_report import describe_range as describe_range
    from foldline.study.spot import Spot as Spot

_HOMES = {
    "FoldlineError": "core.errors",
    "Rake": "odds",
    "Range": "ranges",
    "Spot": "study.spot",
    "Wager": "odds",
    "defend": "study.defence",
    "describe_range": "study.range_report",
    "equity": "study.equity_report",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
