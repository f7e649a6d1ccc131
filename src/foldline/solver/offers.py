"""From a spot's formulas to the wagers at each node of its tree."""

from collections.abc import Iterator
from decimal import Decimal

from foldline.core.errors import FormulaError, TreeError, concerning, quoted
from foldline.core.messages import Key, Message
from foldline.formula import Formula
from foldline.solver.paths import by_node
from foldline.solver.spot import PLAYERS, SolverSpot
from foldline.solver.tree import Path, Situation, Tree
from foldline.table import Decision
from foldline.table.misreading import tree_size_warnings

MAX_SIZINGS = 60_000

_CHARACTERS_A_SIZE = 20  # a longer formula counts as several


def build_tree(spot: SolverSpot) -> Tree:
    for formula, _ in _formulas(spot):
        if formula.is_random:
            cause = "A tree cannot hold a random size: a solution needs the same amounts on every visit."
            raise FormulaError(cause, text=formula.text, fix="List the sizes, and the solver will mix them.")
    offers = _Offers(spot)
    tree = Tree(spot, offers)
    if offers.unused:
        cause = (
            f"sizes_at: {quoted(min(offers.unused.values()))} is no node at which a player can bet or raise."
        )
        raise TreeError(cause, fix="Write the actions with their amounts, such as 'x, b5'.")
    return tree


def tree_warnings(spot: SolverSpot) -> list[str]:
    said = (
        each for formula, raising in _formulas(spot) for each in tree_size_warnings(formula, raising=raising)
    )
    return list(dict.fromkeys(said))


def _formulas(spot: SolverSpot) -> Iterator[tuple[Formula, bool]]:
    """Each size, and whether it is a raise."""
    bets, raises = ([getattr(sizes, kind) for sizes in spot.sizes] for kind in ("bets", "raises"))
    for tables, raising in (([*bets, spot.leads], False), (raises, True)):
        for table in tables:
            for street, formulas in table.items():
                yield from ((formula, raising) for formula in formulas if street >= spot.street)
    for actions, path in by_node(spot.sizes_at).items():
        raising = bool(actions) and actions[-1].startswith(("b", "r"))
        yield from ((formula, raising) for formula in spot.sizes_at[path])


class _Offers:
    def __init__(self, spot: SolverSpot) -> None:
        self._spot = spot
        self._known: dict[Situation, tuple[Decimal, ...]] = {}
        self._worked_out = 0
        self._special = by_node(spot.sizes_at)
        self.unused = dict(self._special)

    def __call__(self, situation: Situation, decision: Decision, path: Path) -> tuple[Decimal, ...]:
        if self._special and path in self._special:
            text = self.unused.pop(path)
            with concerning(f"sizes_at {quoted(text)}"):
                return tuple(sorted({decision.amount(size) for size in self._spot.sizes_at[text]}))
        if situation not in self._known:
            self._charge(listed := self._listed(situation))
            with concerning(self._key(situation)):
                self._known[situation] = tuple(sorted({self._amount(size, decision) for size in listed}))
        return self._known[situation]

    def _charge(self, formulas: tuple[Formula, ...]) -> None:
        """Sizes that all reach all-in make one node, so the count of nodes does not bound this work."""
        self._worked_out += sum(1 + len(formula.text) // _CHARACTERS_A_SIZE for formula in formulas)
        if self._worked_out > MAX_SIZINGS:
            cause = (
                f"The tree is too large: the limit is {MAX_SIZINGS:,} sizes to work out, over all its pots."
            )
            raise TreeError(
                cause, fix=Message("Use fewer sizes or shorter formulas, or set ", Key(("raise_cap",)), ".")
            )

    def _key(self, situation: Situation) -> Key:
        if situation.leading and situation.street in self._spot.leads:
            return Key(("leads", str(situation.street)))
        return Key(
            (PLAYERS[situation.player], "raises" if situation.wagers else "bets", str(situation.street))
        )

    def _listed(self, situation: Situation) -> tuple[Formula, ...]:
        spot, sizes = self._spot, self._spot.sizes[situation.player]
        if situation.wagers:
            capped = spot.raise_cap is not None and situation.wagers > spot.raise_cap
            return () if capped else sizes.raises.get(situation.street, ())
        if situation.leading and situation.street in spot.leads:
            return spot.leads[situation.street]
        return sizes.bets.get(situation.street, ())

    def _amount(self, formula: Formula, decision: Decision) -> Decimal:
        amount, threshold, all_in = decision.amount(formula), self._spot.allin_threshold, decision.all_in
        if all_in and all_in - amount <= (self._spot.allin_within or 0):
            return all_in
        return all_in if threshold is not None and all_in and amount >= threshold * all_in else amount
