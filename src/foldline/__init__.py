"""Foldline: bet sizing and defence in no-limit hold'em.

The names in `__all__` are the public API; everything else is internal. Each loads on first use,
so that arithmetic does not wait for NumPy or Numba. docs/python.md lists them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from foldline.core.errors import AmountError as AmountError
    from foldline.core.errors import CardError as CardError
    from foldline.core.errors import FileError as FileError
    from foldline.core.errors import FoldlineError as FoldlineError
    from foldline.core.errors import FormulaError as FormulaError
    from foldline.core.errors import HandError as HandError
    from foldline.core.errors import IllegalActionError as IllegalActionError
    from foldline.core.errors import LineError as LineError
    from foldline.core.errors import RangeError as RangeError
    from foldline.core.errors import StoppedError as StoppedError
    from foldline.core.errors import TreeError as TreeError
    from foldline.odds import Rake as Rake
    from foldline.odds import Wager as Wager
    from foldline.ranges import Range as Range
    from foldline.render.plots import save_plot as save_plot
    from foldline.solver.solution import Solution as Solution
    from foldline.study.audit import audit as audit
    from foldline.study.batch import batch as batch
    from foldline.study.bet import bet as bet
    from foldline.study.call import call as call
    from foldline.study.chart import chart as chart
    from foldline.study.compare import compare as compare
    from foldline.study.defence import defend as defend
    from foldline.study.drill import Drill as Drill
    from foldline.study.equity_report import equity as equity
    from foldline.study.exploit import exploit as exploit
    from foldline.study.flop_report import read_batch as read_batch
    from foldline.study.hands import read_hands as read_hands
    from foldline.study.importing import import_hands as import_hands
    from foldline.study.named_ranges import delete_range as delete_range
    from foldline.study.named_ranges import named_ranges as named_ranges
    from foldline.study.named_ranges import save_range as save_range
    from foldline.study.outs import outs as outs
    from foldline.study.plan import plan as plan
    from foldline.study.profiles import apply_profile as apply_profile
    from foldline.study.profiles import check_profile as check_profile
    from foldline.study.profiles import init_profile as init_profile
    from foldline.study.profiles import load_profile as load_profile
    from foldline.study.profiles import panel as panel
    from foldline.study.raising import raise_to as raise_to
    from foldline.study.range_report import describe_range as describe_range
    from foldline.study.report import report as report
    from foldline.study.review import review as review
    from foldline.study.solve import solve as solve
    from foldline.study.spot import Spot as Spot

_HOMES = {
    "AmountError": "core.errors",
    "CardError": "core.errors",
    "Drill": "study.drill",
    "FileError": "core.errors",
    "FoldlineError": "core.errors",
    "FormulaError": "core.errors",
    "HandError": "core.errors",
    "IllegalActionError": "core.errors",
    "LineError": "core.errors",
    "Rake": "odds",
    "Range": "ranges",
    "RangeError": "core.errors",
    "Solution": "solver.solution",
    "Spot": "study.spot",
    "StoppedError": "core.errors",
    "TreeError": "core.errors",
    "Wager": "odds",
    "apply_profile": "study.profiles",
    "audit": "study.audit",
    "batch": "study.batch",
    "bet": "study.bet",
    "call": "study.call",
    "chart": "study.chart",
    "check_profile": "study.profiles",
    "compare": "study.compare",
    "defend": "study.defence",
    "delete_range": "study.named_ranges",
    "describe_range": "study.range_report",
    "equity": "study.equity_report",
    "exploit": "study.exploit",
    "import_hands": "study.importing",
    "init_profile": "study.profiles",
    "load_profile": "study.profiles",
    "named_ranges": "study.named_ranges",
    "outs": "study.outs",
    "panel": "study.profiles",
    "plan": "study.plan",
    "raise_to": "study.raising",
    "read_batch": "study.flop_report",
    "read_hands": "study.hands",
    "report": "study.report",
    "review": "study.review",
    "save_plot": "render.plots",
    "save_range": "study.named_ranges",
    "solve": "study.solve",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    export = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    if not isinstance(export, type):  # a class checks its own arguments
        from foldline.core.arguments import checked

        export = checked(export)
        export.__module__ = __name__  # where pickle will look for it
    return globals().setdefault(name, export)


def __dir__() -> list[str]:
    return list(__all__)
