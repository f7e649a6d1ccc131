"""Small spots, and a way to solve and read them."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from foldline.core.cards import Street, parse_board
from foldline.formula import Formula
from foldline.ranges import Range
from foldline.solver.engine import Engine
from foldline.solver.iteration import Outcome, Settings, iterate
from foldline.solver.sizing import lay_out
from foldline.solver.spot import Sizes, SolverSpot
from foldline.solver.walk import Walker

DRY_RIVER = "Ks8d4c2h2s"


def formulas(text):
    return tuple(Formula(size) for size in text.split(";") if size)


def by_street(sizes):
    """Formulas split by semicolons: one text for every street, or a text by street."""
    if isinstance(sizes, str):
        return {street: formulas(sizes) for street in (Street.FLOP, Street.TURN, Street.RIVER)}
    return {Street.parse(street): formulas(text) for street, text in sizes.items()}


def make_spot(
    board=DRY_RIVER, oop="AA:0.4,55:0.6", ip="QQ", *, pot=100, stack=300, bets="", raises="", **rest
):
    sizes = Sizes(by_street(bets), by_street(raises))
    return SolverSpot(
        board=parse_board(board),
        pot=Decimal(str(pot)),
        stack=Decimal(str(stack)),
        ranges=(Range(oop), Range(ip)),
        **{"sizes": (sizes, sizes), **rest},
    )


@dataclass
class Solved:
    spot: SolverSpot
    engine: Engine
    outcome: Outcome
    walker: Walker

    def strategy(self, path):
        """By action and combo."""
        place = self.walker.follow(path)
        return self.walker.strategy(place.board, place.node)[:, place.combos]

    def action_evs(self, path):
        place = self.walker.follow(path)
        return self.walker.action_evs(place)[:, place.combos]

    def reach(self, path):
        place = self.walker.follow(path)
        return place.reach[:, place.combos]

    def plays(self, path, hands):
        """How often these hands take each action."""
        node = self.walker.follow(path).node
        weights = self.reach(path)[node.player] * (Range(hands).weights > 0)
        return dict(zip(node.actions, self.strategy(path) @ weights / np.sum(weights), strict=True))


def solved(spot, *, isomorphism=True, **settings):
    settings = Settings(**{"threads": 1, "target": 0.0001, **settings})
    engine, outcome = iterate(lay_out(spot, isomorphism=isomorphism), settings)

    def dealt_values(*asked):
        with engine.workers(1) as workers:
            return workers.dealt_values(*asked)

    return Solved(spot, engine, outcome, Walker(engine, dealt_values))
