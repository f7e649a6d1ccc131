"""From the arrays at a node to its report. Arrays here are by the combos of the board asked for."""

import math
from collections.abc import Iterable

import numpy as np

from foldline.core.amounts import format_rate
from foldline.core.cards import Street, format_cards
from foldline.core.errors import TreeError
from foldline.ranges import Range
from foldline.ranges.classes import Draw, Made, class_mask, made_classes
from foldline.ranges.combos import CELL_COMBOS, COMBO_NAMES, COMBOS, Mask, blocked_by
from foldline.showdown.headsup import matchup
from foldline.solver.engine import Numbers
from foldline.solver.layout import Layout, matchups
from foldline.solver.node import ClassPlay, Follows, HandPlay, NodeReport, WagerPlay
from foldline.solver.payoff import Payoff
from foldline.solver.spot import PLAYERS
from foldline.solver.tree import Choice, Exit, Node
from foldline.solver.walk import Place, Walker, decision_at

RARE = 0.001  # a node that is reached less often hardly counts in the exploitability

_DUST = 1e-6  # less than this, of a hand's strategy or of the likeliest hand's reach, is shown as 0
_NEVER = 1e-8  # the reach that the kernels' tremble alone can give
_FEWEST_MATCHUPS = 1e-5  # of the opposing range; below it, 32-bit sums leave an EV no digits
BLUFF_EQUITY = 0.5 - 1e-6  # a hand that only ever splits the pot is no bluff
_DRAWS = (Draw.COMBO_DRAW, Draw.FLUSH_DRAW, Draw.OPEN_ENDED, Draw.GUTSHOT)
_GRID_ORDER = np.concatenate(CELL_COMBOS)


def shown_weights(layout: Layout, place: Place) -> Numbers:
    """Each player's range at a place, on the scale of the ranges given and without the dust."""
    first = layout.weights
    weights = place.reach[:, place.combos] * layout.scale
    played = place.reach[:, place.combos] / np.where(first > 0, layout.dealt, 1)
    dust = np.maximum(_NEVER, _DUST * played.max(axis=1, keepdims=True))
    return np.where(played > dust, np.where(played > 1 - _DUST, first, weights), 0.0)


def report_node(walker: Walker, layout: Layout, place: Place, warnings: Iterable[str]) -> NodeReport:
    return _Reporter(walker, layout, place).report(warnings)


class _Reporter:
    def __init__(self, walker: Walker, layout: Layout, place: Place) -> None:
        self._walker, self._place = walker, place
        self._node = node = decision_at(place)
        self._hero, self._villain = node.player, 1 - node.player
        self._first = np.where(blocked_by(place.cards), 0.0, layout.weights)
        self._shown = shown_weights(layout, place)
        self._ranges = self._ranges_to_average()
        self._deals = np.array(
            [self._ranges[player] * matchups(self._ranges[1 - player]) for player in range(2)]
        )
        self._strategy = self._strategy_at(node)
        self._payoffs = layout.payoffs
        self._by_payoff = [
            self._trusted(walker.action_evs(place, each), self._hero) for each in self._payoffs
        ]
        self._evs = self._by_payoff[-1]
        self._ev = (self._evs * self._strategy).sum(axis=0)
        self._equity = self._equity_against(self._ranges[self._villain])

    def report(self, warnings: Iterable[str]) -> NodeReport:
        node, place, deals = self._node, self._place, self._deals[self._hero]
        frequencies, facing = self._frequencies(deals), node.decision.facing
        *in_prizes, in_chips = map(self._range_evs, self._payoffs, self._by_payoff)
        equity, made = _mean(self._equity, deals), made_classes(place.cards)
        reach = min(1.0, _pairs(self._shown) / _pairs(self._first))
        draws = _DRAWS if node.situation.street < Street.RIVER else ()
        assert node.decision.stack is not None
        return NodeReport(
            path=place.path,
            board=place.cards,
            street=node.situation.street,
            to_act=PLAYERS[self._hero],
            pot=node.decision.pot,
            stack=node.decision.stack,
            call=node.decision.call,
            actions=node.actions,
            follows=dict(zip(node.actions, map(_follows, node.children), strict=True)),
            frequencies=frequencies,
            mdf=facing.mdf if facing else None,
            defence=1 - frequencies["f"] if facing else None,
            wagers={node.actions[at]: self._wager(at) for at in range(node.passive + 1, len(node.actions))},
            ev=in_chips,
            prize_ev=next(iter(in_prizes), None),
            equity=self._by_player(equity, None if equity is None else 1 - equity),
            reach=reach,
            classes=self._classes((str(kind), made == kind) for kind in reversed(Made)),
            draws=self._classes((str(draw), class_mask(str(draw), place.cards)) for draw in draws),
            hands=self._hands(),
            warnings=(*warnings, *rarity(reach)),
        )

    def _range_evs(self, payoff: Payoff, action_evs: Numbers) -> dict[str, float | None]:
        theirs = self._trusted(self._walker.evs(self._place, self._villain, payoff), self._villain)
        mine = (action_evs * self._strategy).sum(axis=0)
        return self._by_player(
            _mean(mine, self._deals[self._hero]), _mean(theirs, self._deals[self._villain])
        )

    def _ranges_to_average(self) -> Numbers:
        """The ranges shown. For a player who never comes here, what the tremble brings has to do."""
        trembled = self._place.reach[:, self._place.combos]
        for ranges in (
            np.where(self._shown.any(axis=1, keepdims=True), self._shown, trembled),
            trembled,
            self._first,
        ):
            if ranges.any(axis=1).all() and _pairs(scaled := ranges / ranges.max(axis=1, keepdims=True)):
                return np.asarray(scaled)
        cause = (
            f"On {format_cards(self._place.cards)} the two ranges have no hands that can be dealt together."
        )
        raise TreeError(cause, fix="Deal another card.")

    def _strategy_at(self, node: Choice) -> Numbers:
        strategy = self._walker.strategy(self._place.board, node)[:, self._place.combos]
        kept = np.where(strategy > _DUST, strategy, 0.0)
        return np.asarray(kept / np.maximum(kept.sum(axis=0), _DUST))

    def _trusted(self, evs: Numbers, player: int) -> Numbers:
        opposing = self._place.reach[1 - player]
        enough = matchups(opposing) > _FEWEST_MATCHUPS * opposing.sum()
        return np.where(enough, evs, np.nan)[..., self._place.combos] + 0.0

    def _equity_against(self, opposing: Numbers) -> Numbers:
        held = (self._first[self._hero] > 0).astype(float)
        if not held @ matchups(opposing):
            return np.full(COMBOS, np.nan)
        ranges = Range.from_weights(held), Range.from_weights(opposing / opposing.max())
        threads = None if self._node.situation.street is Street.FLOP else 1
        return np.asarray(matchup(*ranges, self._place.cards, threads=threads).by_combo[0])

    def _frequencies(self, deals: Numbers) -> dict[str, float]:
        taken = self._strategy @ deals
        return dict(zip(self._node.actions, (taken / taken.sum()).tolist(), strict=True))

    def _wager(self, at: int) -> WagerPlay:
        node, answer = self._node, self._node.children[at]
        assert isinstance(answer, Choice)
        assert answer.decision.facing
        amount, decision = node.amounts[at - node.passive - 1], node.decision
        called = self._equity_against(self._ranges[self._villain] * self._strategy_at(answer)[1:].sum(axis=0))
        is_bluff = np.where(np.isnan(called), self._equity, called) < BLUFF_EQUITY
        return WagerPlay(
            amount=amount,
            pot_share=float((amount - decision.bet) / (decision.pot + decision.call)),
            all_in=amount == decision.all_in,
            bluff_share=answer.decision.facing.bluff_share,
            bluffs=_mean(is_bluff.astype(float), self._deals[self._hero] * self._strategy[at]),
        )

    def _classes(self, members: Iterable[tuple[str, Mask]]) -> dict[str, ClassPlay]:
        classes = {}
        for name, mask in members:
            if (combos := float(self._shown[self._hero] @ mask)) > 0:
                deals = self._deals[self._hero] * mask
                frequencies = self._frequencies(deals if deals.any() else self._shown[self._hero] * mask)
                classes[name] = ClassPlay(
                    combos, _mean(self._equity, deals), _mean(self._ev, deals), frequencies
                )
        return classes

    def _hands(self) -> dict[str, HandPlay]:
        combos, actions = _GRID_ORDER[self._first[self._hero, _GRID_ORDER] > 0], self._node.actions
        columns = (
            self._shown[self._hero],
            self._equity,
            self._strategy.T,
            self._evs.T,
            self._ev,
            self._by_payoff[0].T,
        )
        rows = (np.where(np.isnan(column), np.array(None), column)[combos].tolist() for column in columns)
        return {
            COMBO_NAMES[combo]: HandPlay(
                weight,
                equity,
                dict(zip(actions, strategy, strict=True)),
                dict(zip(actions, evs, strict=True)),
                ev,
                dict(zip(actions, goal, strict=True)) if self._payoffs[0].in_prizes else None,
            )
            for combo, weight, equity, strategy, evs, ev, goal in zip(combos.tolist(), *rows, strict=True)
        }

    def _by_player(self, heros: float | None, villains: float | None) -> dict[str, float | None]:
        return dict(zip(PLAYERS, (villains, heros) if self._hero else (heros, villains), strict=True))


def _pairs(ranges: Numbers) -> float:
    return float(ranges[0] @ matchups(ranges[1]))


def _mean(figures: Numbers, weights: Numbers) -> float | None:
    known = ~np.isnan(figures)
    total = math.fsum(weights[known].tolist())
    return math.fsum((figures * weights)[known].tolist()) / total if total else None


def _follows(child: Node) -> Follows:
    if isinstance(child, Choice):
        return Follows.DECISION
    return Follows.CARD if isinstance(child, Exit) and isinstance(child.following, Choice) else Follows.END


def rarity(reach: float) -> list[str]:
    if reach >= RARE:
        return []
    how_often = f"in under {format_rate(RARE)} of hands" if reach else "with no pair of hands"
    return [f"The solver comes here {how_often}, so the play here is rough. Lock the way here to study it."]
