"""Following a hand before the flop: by a chart while one fits, and by solving where none does."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Self

import numpy as np

from foldline.core.amounts import format_rate
from foldline.core.errors import TreeError
from foldline.preflop import charts
from foldline.preflop.charts import Chart, Play
from foldline.preflop.classes import CLASSES, COUNTS, Numbers
from foldline.preflop.decision import FORCED_SHARE, solve_decision
from foldline.preflop.nearest import NEAR_DEPTH, distance, first_in, is_same_game
from foldline.preflop.prizes import giving_up
from foldline.preflop.tree import Node, Rules, build_tree, effective_total, kind_of, options_at
from foldline.table import Action, Setup, Table

# The most that a seat may gain by a best response, in big blinds for each hand that reaches the root.
TARGET, PUSH_FOLD_TARGET, PART_TARGET = 0.004, 0.0001, 0.015
RARE = 0.005  # of a range: an action taken less often has no range worth the name
_SETTLED = 0.01  # play that is reached less often hardly counted in its solve, so it is solved again
_SAME_SIZE, _NEAR_SIZE = 0.005, 0.05
_CACHED_PLAYS = 400
MOST_PLAYERS = 9
USUAL = "u"  # the kind of the usual raise, where a quick walk offers it beside a played one that is far off
_FAR_SIZE = 2  # times the usual size, or that much smaller
_RARE_OF_PLAYED = 0.05  # of the hands that play on: a short solve leaves this much of a dying action
_RARE_CALL = 0.02
_DEEP_OPENS, _SHORT_OPENS = (0.8, 1.4), (0.9, 1.15)  # times a chart's size, to take its range
_TOLERANCE_BB, _TOLERANCE_POTS, _MOST_TOLERANCE_BB = 0.02, 0.01, 1.0  # by the pot after a call


@dataclass(frozen=True)
class Work:
    threads: int | None = None
    report: Callable[[float, str], None] | None = None  # it may raise, to stop


def solve_chart(
    table: Table,
    path: str,
    reach: Numbers,
    rules: Rules,
    played: Sequence[Action],
    target: float,
    most: int,
    work: Work,
) -> Chart:
    """It keeps the `most` commonest decisions, those of `played`, and those where everyone then folds."""
    from foldline.preflop.engine import solve  # a shipped chart does not wait for Numba

    nodes, setup = build_tree(table, path, rules, played), table.setup
    solved, bb = solve(nodes, setup, reach, table.folded, target, work.threads, work.report), float(setup.bb)
    chances, line = np.ones(len(nodes)), path + _kinds(table, played)
    for number, node in enumerate(nodes):
        chances[node.children] = (
            chances[number] * solved.frequencies[solved.edges[number] :][: len(node.children)]
        )
        chances[number] += line.startswith(node.path.rstrip("f"))
    plays = {}
    for number in [each for each in np.argsort(-chances, kind="stable") if nodes[each].children][:most]:
        node, rows = (
            nodes[number],
            slice(solved.edges[number], solved.edges[number] + len(nodes[number].children)),
        )
        kinds = "".join(nodes[child].path[-1] for child in node.children)
        evs, prize_evs = solved.evs[rows], None if solved.prize_evs is None else solved.prize_evs[rows]
        if kinds[0] == "f":
            evs, prize_evs = evs - evs[0], None if prize_evs is None else prize_evs - prize_evs[0]
        else:
            chips, prizes = giving_up(_table_at(table, nodes, node.path))
            evs, prize_evs = evs - chips, None if prize_evs is None else prize_evs - prizes
        values = solved.values[:, number].astype(float) / np.array([[bb], [1]])[: len(solved.values)]
        totals = [float(action[1:] or 0) / bb for action in node.actions]
        strategy, in_prizes = (
            solved.strategies[rows].astype(float),
            None if prize_evs is None else prize_evs.astype(float),
        )
        plays[node.path] = Play(
            kinds, totals, values.round(6).tolist(), strategy, evs.astype(float) / bb, in_prizes
        )
    return Chart(plays, solved.gains.tolist())


class Walk:
    """A table before the flop, with each seat's range as the actions so far have left it."""

    def __init__(
        self, setup: Setup, rules: Rules, work: Work, *, borrow: bool = False, quick: bool = False
    ) -> None:
        """With `borrow`, a table that is not shipped starts from the nearest that is.

        `quick` borrows too, and solves only the decisions that are asked for, one at a time. It has no
        `values` or `gains`, and a fold narrows a range only where a chart has it.
        """
        if quick and setup.players > MOST_PLAYERS:
            raise TreeError(f"The preflop solver takes up to {MOST_PLAYERS} players.")
        self.rare: list[tuple[int, Action]] = []  # the actions that a seat had to be made to take
        self.table, self.reach = Table(setup), np.ones((len(setup.seats), CLASSES))
        self.notes: list[str] = []
        self._rules, self._work, self._path, self._chance, self._since_solve = rules, work, "", 1.0, 1.0
        usual, scaled = rules == Rules(), charts.in_big_blinds(setup)
        shipped = charts.shipped_setups() if usual else {}
        same = next((name for name, other in shipped.items() if other == scaled), None)
        self.values: Numbers | None = None
        self.gains: Numbers | None = None
        self._quick, self._same, self._charted = quick, same, self.reach.copy()
        if quick:
            self.source = f"the shipped solution, {same}" if same else "quick solves of this table"
            return
        nearest = (
            min(shipped, key=lambda name: distance(scaled, shipped[name])) if shipped and borrow else None
        )
        self._borrowed = shipped[nearest] if nearest and not same else None
        if name := same or nearest:
            self._chart = charts.shipped_chart(name)
            self.source = f"the {'nearest ' * (not same)}shipped solution, {name}"
        else:
            self._chart = self._solved((), PUSH_FOLD_TARGET if rules.push_fold else TARGET)
            self.source = "a solve of this table"
        # By seat, for the whole hand at this very table. A borrowed chart has neither.
        self.values = None if self._borrowed else np.array(self._chart.plays[""].values)
        self.gains = None if self._borrowed else np.array(self._chart.gains)

    def copy(self) -> Self:
        twin = copy(self)
        twin.table, twin.reach, twin.notes = self.table.copy(), self.reach.copy(), self.notes.copy()
        twin.rare, twin._charted = self.rare.copy(), self._charted.copy()
        return twin

    def options(self, played: Sequence[Action] = ()) -> dict[str, Decimal | None]:
        options = options_at(self.table, self._rules, {}, played)
        if not self._quick:
            return options
        usual = options_at(self.table, self._rules, {}, ())
        options = {kind: (usual | options)[kind] for kind in "fxcra" if kind in usual | options}
        if (size := usual.get("r")) and not size / _FAR_SIZE <= (options["r"] or 0) <= size * _FAR_SIZE:
            options[USUAL] = size
        if (
            played
            and played[0].total == options.get("r")
            and 2 * played[0].total > effective_total(self.table)
        ):
            options.pop("a", None)  # the raise is all-in but for the name, so the two must share one range
        return options

    def play(self, played: Sequence[Action] = ()) -> Play:
        """The decision now. `played` is what follows, whose sizes a solve must hold."""
        if self._quick:
            return self._quick_play(played)[0]
        known, options = self._known(), self.options(played)
        needed = [kind_of(played[0], self.table)] if played else list(options)
        if known and needed == ["f"] and played and "f" in known.kinds and self._since_solve >= _SETTLED:
            return known
        if known and self._fits(known, options, needed, shown=not played):
            return known
        self._borrowed = None
        self._chart = self._solved(
            played, PART_TARGET if not self._rules.push_fold else 10 * PUSH_FOLD_TARGET
        )
        play, self._since_solve = self._chart.plays[self._path], 1.0
        if self.values is not None and self.gains is not None:
            self.gains = np.maximum(self.gains, self._chance * np.array(self._chart.gains))
            if known:
                self.values = self.values + self._chance * (np.array(play.values) - known.values)
        if "solved again" not in self.source:
            self.source += f", solved again from {self.table.setup.seats[self.table.hero]}'s decision"
        return play

    def take(self, played: Sequence[Action]) -> None:
        """Play the first of these actions."""
        action, seat, kind = played[0], self.table.hero, kind_of(played[0], self.table)
        if self._quick:
            self._quick_take(played, kind)
        elif (
            kind == "f"
            and (self._rules.push_fold or self._borrowed or not self.table.to_call)
            and not ((known := self._known()) and "f" in known.kinds)
        ):
            self._since_solve = (
                self._since_solve if self._borrowed else 0.0
            )  # the range of a fold matters little
        else:
            play = self.play(played)
            taking, held = play.strategy[play.kinds.index(kind)], self.reach[seat] * COUNTS
            share = float(held @ taking / held.sum())
            self._chance, self._since_solve = self._chance * share, self._since_solve * share
            if share < RARE:
                taking, self._since_solve = _least_loss(play, play.kinds.index(kind), held), 0.0
                if kind != "f":
                    self._note_rare(action)
            self.reach[seat] *= taking
        self.table.act(action.kind, action.total if action.is_wager else None)
        self._path += kind

    def _note_rare(self, action: Action) -> None:
        self.rare.append((action.seat, action))
        self.notes.append(
            f"The solver almost never plays {self.table.setup.seats[action.seat]}'s {action}, so the"
            f" {format_rate(FORCED_SHARE)} of hands that lose least by it are made to."
        )

    def _share(self, play: Play, kind: str) -> float:
        held = self.reach[self.table.hero] * COUNTS
        return float(held @ play.strategy[play.kinds.index(kind)] / held.sum())

    def _is_rare(self, play: Play, kind: str) -> bool:
        table, playing_on = self.table, 1 - self._share(play, "f") if "f" in play.kinds else 1
        least = float(np.clip(_RARE_OF_PLAYED * playing_on, RARE, _RARE_CALL))
        if kind == "c" and table.can_be_called:  # a hand or two is no range to play a flop against
            least = _RARE_CALL
        return kind != "f" and self._share(play, kind) < least

    def _quick_take(self, played: Sequence[Action], kind: str) -> None:
        # A fold's range needs none of the actions that a chart lacks.
        options = options_at(self.table, self._rules, {}, played) if kind == "f" else self.options(played)
        seat, (chart, is_exact) = self.table.hero, self._quick_chart(options)
        if kind != "f":
            play, forced = self._quick_play(played)
        elif chart and self._share(chart, kind) >= RARE:
            play, forced = chart, None
        else:
            self._since_solve = 0.0
            return
        if forced:
            self._note_rare(played[0])
        self._since_solve *= self._share(play, kind) if is_exact and not forced else 0.0
        taking = (forced or play).strategy[play.kinds.index(kind)]
        self.reach[seat] *= taking
        self._charted[seat] *= taking

    def _quick_play(self, played: Sequence[Action]) -> tuple[Play, Play | None]:
        """The decision, and if the played action is rare, the same with that action forced."""
        table, options = self.table, self.options(played)
        solve = partial(solve_decision, table, self.reach, self._rules, options, self._work.report)
        play, forced = self._quick_chart(options)[0], None
        if play and not self._same and "opens" not in self.source:
            self.source += ", with opens from the nearest shipped solution"
        if not play and self._same and "solved" not in self.source:
            self.source += f", solved quickly from {table.setup.seats[table.hero]}'s decision"
        kind = kind_of(played[0], table) if played else "f"
        if not play and kind == "c" and table.last_aggressor is None and table.hero < len(table.bets) - 2:
            play = solve(kind)  # a limp is so often rare that it is forced at once
            forced = play if self._share(play, kind) < 2 * FORCED_SHARE else None
        elif self._is_rare(play := play or solve(), kind):
            forced, row = solve(kind), play.kinds.index(kind)
            play = play._replace(evs=_with_row(play.evs, forced.evs, row))
            if play.prize_evs is not None and forced.prize_evs is not None:
                play = play._replace(prize_evs=_with_row(play.prize_evs, forced.prize_evs, row))
        pot = float((table.decision().call_pot or table.pot) / table.setup.bb)
        tolerance = min(_TOLERANCE_BB + _TOLERANCE_POTS * pot, _MOST_TOLERANCE_BB)
        totals = [float(total or 0) / float(table.setup.bb) for total in options.values()]
        return play._replace(totals=totals, tolerance=tolerance), forced

    def _quick_chart(self, options: dict[str, Decimal | None]) -> tuple[Play | None, bool]:
        """A shipped decision that will do for this one, and whether it is this very one."""
        table, kinds = self.table, "".join(options)
        size = float(options.get("r") or 0) / float(table.setup.bb)

        def fits(play: Play, least: float, most: float) -> bool:
            return play.kinds == kinds and (not size or least <= size / play.totals[kinds.index("r")] <= most)

        if self._same and self._since_solve >= _SETTLED and np.array_equal(self.reach, self._charted):
            play = charts.shipped_chart(self._same).plays.get(self._path)
            if play and fits(play, 1 - _SAME_SIZE, 1 + _SAME_SIZE):
                return play, True
        if self._rules == Rules() and not self._path.strip("f") and (found := first_in(table)):
            play, is_deep = found
            if fits(play, *(_DEEP_OPENS if is_deep else _SHORT_OPENS)):
                return play, False
        return None, False

    def _known(self) -> Play | None:
        if not self._borrowed:
            return self._chart.plays.get(self._path)
        # Seats are matched from the big blind back.
        extra = self.table.setup.players - self._borrowed.players
        if extra > 0 and not self._path.startswith("f" * extra):
            return None
        return self._chart.plays.get("f" * -extra + self._path[max(0, extra) :])

    def _fits(
        self, play: Play, options: dict[str, Decimal | None], needed: list[str], *, shown: bool
    ) -> bool:
        if self._since_solve < _SETTLED or not set(needed) <= set(play.kinds):
            return False
        if shown and (self._borrowed or play.kinds != "".join(options)):
            return False
        setup, near = self.table.setup, self._borrowed
        if near:
            depth = float(effective_total(self.table) / setup.bb / near.stacks[0])
            if not (
                is_same_game(charts.in_big_blinds(setup), near) and 1 / NEAR_DEPTH <= depth <= NEAR_DEPTH
            ):
                return False
        total = options.get("r") if "r" in needed else None
        gap = abs(float(total / setup.bb) / play.totals[play.kinds.index("r")] - 1) if total else 0
        return gap <= (_NEAR_SIZE if near else _SAME_SIZE)

    def _solved(self, played: Sequence[Action], target: float) -> Chart:
        table, rules = self.table, self._rules
        reach = (self.reach / self.reach.max(axis=1, keepdims=True)).round(4)
        question = (
            str(table.setup),
            tuple(table.actions),
            tuple(played),
            rules.push_fold,
            rules.script_name,
            reach.tobytes(),
        )
        if (chart := charts.cached_chart(question)) is None:
            chart = solve_chart(table, self._path, reach, rules, played, target, _CACHED_PLAYS, self._work)
            charts.keep_chart(question, chart)
            chart = chart.as_stored()
        return chart


def _least_loss(play: Play, action: int, held: Numbers) -> Numbers:
    evs = play.evs if play.prize_evs is None else play.prize_evs
    order = np.argsort(evs.max(axis=0) - evs[action], kind="stable")
    taking = np.zeros(CLASSES)
    room = FORCED_SHARE * held.sum() - (np.cumsum(held[order]) - held[order])
    taking[order] = np.clip(room / np.maximum(held[order], 1e-12), 0, 1)
    return taking


def _with_row(evs: Numbers, forced: Numbers, row: int) -> Numbers:
    """A rare action gets the worse of two answers: that to its forced range, and that which keeps it rare."""
    settled = evs.copy()
    settled[row] = np.minimum(forced[row], evs[row])
    return settled


def _kinds(table: Table, played: Sequence[Action]) -> str:
    table, kinds = table.copy(), ""
    for action in played:
        kinds += kind_of(action, table)
        table.act(action.kind, action.total if action.is_wager else None)
    return kinds


def _table_at(table: Table, nodes: list[Node], path: str) -> Table:
    table, node = table.copy(), nodes[0]
    while node.path != path:
        action, node = next(
            (action, nodes[child])
            for action, child in zip(node.actions, node.children, strict=True)
            if path.startswith(nodes[child].path)
        )
        table.act(action[0], action[1:] or None)
    return table
