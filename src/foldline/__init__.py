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
    from foldline.study.batches.batch import batch as batch
    from foldline.study.batches.flop_report import read_batch as read_batch
    from foldline.study.calculators.bet import bet as bet
    from foldline.study.calculators.call import call as call
    from foldline.study.calculators.chart import chart as chart
    from foldline.study.calculators.plan import plan as plan
    from foldline.study.calculators.raising import raise_to as raise_to
    from foldline.study.cards.defence import defend as defend
    from foldline.study.cards.equity_report import equity as equity
    from foldline.study.cards.named_ranges import delete_range as delete_range
    from foldline.study.cards.named_ranges import named_ranges as named_ranges
    from foldline.study.cards.named_ranges import save_range as save_range
    from foldline.study.cards.outs import outs as outs
    from foldline.study.cards.range_report import describe_range as describe_range
    from foldline.study.drills.drill import Drill as Drill
    from foldline.study.leaks.hands import read_hands as read_hands
    from foldline.study.leaks.importing import import_hands as import_hands
    from foldline.study.leaks.report import report as report
    from foldline.study.playing.audit import audit as audit
    from foldline.study.playing.profiles import apply_profile as apply_profile
    from foldline.study.playing.profiles import check_profile as check_profile
    from foldline.study.playing.profiles import init_profile as init_profile
    from foldline.study.playing.profiles import load_profile as load_profile
    from foldline.study.playing.profiles import panel as panel
    from foldline.study.reads.exploit import exploit as exploit
    from foldline.study.reviews.review import review as review
    from foldline.study.solving.compare import compare as compare
    from foldline.study.solving.solve import solve as solve
    from foldline.study.spots.spot import Spot as Spot

_HOMES = {
    "AmountError": "core.errors",
    "CardError": "core.errors",
    "Drill": "study.drills.drill",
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
    "Spot": "study.spots.spot",
    "StoppedError": "core.errors",
    "TreeError": "core.errors",
    "Wager": "odds",
    "apply_profile": "study.playing.profiles",
    "audit": "study.playing.audit",
    "batch": "study.batches.batch",
    "bet": "study.calculators.bet",
    "call": "study.calculators.call",
    "chart": "study.calculators.chart",
    "check_profile": "study.playing.profiles",
    "compare": "study.solving.compare",
    "defend": "study.cards.defence",
    "delete_range": "study.cards.named_ranges",
    "describe_range": "study.cards.range_report",
    "equity": "study.cards.equity_report",
    "exploit": "study.reads.exploit",
    "import_hands": "study.leaks.importing",
    "init_profile": "study.playing.profiles",
    "load_profile": "study.playing.profiles",
    "named_ranges": "study.cards.named_ranges",
    "outs": "study.cards.outs",
    "panel": "study.playing.profiles",
    "plan": "study.calculators.plan",
    "raise_to": "study.calculators.raising",
    "read_batch": "study.batches.flop_report",
    "read_hands": "study.leaks.hands",
    "report": "study.leaks.report",
    "review": "study.reviews.review",
    "save_plot": "render.plots",
    "save_range": "study.cards.named_ranges",
    "solve": "study.solving.solve",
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
