"""Following a hand before the flop: by a chart while one fits, and by solving where none does."""

import io
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

import numpy as np

from foldline.core.amounts import format_rate
from foldline.core.errors import TreeError
from foldline.preflop import charts
from foldline.preflop.charts import Chart, Play
from foldline.preflop.classes import CLASSES, COUNTS, Numbers
from foldline.preflop.prizes import seat_equities
from foldline.preflop.tree import Node, Rules, build_tree, effective_total, kind_of, options_at
from foldline.table import Action, Setup, Table

# The most that a seat may gain by a best response, in big blinds for each hand that reaches the root.
TARGET, PUSH_FOLD_TARGET, PART_TARGET = 0.004, 0.0001, 0.015
RARE = 0.005  # of a range: an action taken less often has no range worth the name
_FORCED_SHARE = 0.05  # of the range is then made to take it
_SETTLED = 0.01  # play that is reached less often hardly counted in its solve, so it is solved again
_SAME_SIZE, _NEAR_SIZE, _NEAR_DEPTH = 0.005, 0.05, 1.25
_CACHED_PLAYS = 400
MOST_PLAYERS = 9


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
            chips, prizes = _giving_up(_table_at(table, nodes, node.path))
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
    with io.BytesIO() as file:  # a file rounds its figures, and every answer must be the same
        Chart(plays, solved.gains.tolist()).write(file)
        file.seek(0)
        return Chart.read(file)


class Walk:
    """A table before the flop, with each seat's range as the actions so far have left it."""

    def __init__(
        self, setup: Setup, rules: Rules, work: Work, *, borrow: bool = False, quick: bool = False
    ) -> None:
        """With `borrow`, a table that is not shipped starts from the nearest that is. `quick` implies it."""
        if quick and setup.players > MOST_PLAYERS:
            raise TreeError(f"Preflop is solved for {MOST_PLAYERS} players at most, not {setup.players}.")
        borrow = borrow or quick
        self.rare: list[tuple[int, Action]] = []  # the actions that a seat had to be made to take
        self.table, self.reach = Table(setup), np.ones((len(setup.seats), CLASSES))
        self.notes: list[str] = []
        self._rules, self._work, self._path, self._chance, self._since_solve = rules, work, "", 1.0, 1.0
        usual, scaled = rules == Rules(), charts.in_big_blinds(setup)
        shipped = charts.shipped_setups() if usual else {}
        same = next((name for name, other in shipped.items() if other == scaled), None)
        nearest = (
            min(shipped, key=lambda name: _distance(scaled, shipped[name])) if shipped and borrow else None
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
        twin.rare = self.rare.copy()
        return twin

    def options(self, played: Sequence[Action] = ()) -> dict[str, Decimal | None]:
        return options_at(self.table, self._rules, {}, played)

    def play(self, played: Sequence[Action] = ()) -> Play:
        """The decision now. `played` is what follows, whose sizes a solve must hold."""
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
        if (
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
                    self.rare.append((seat, action))
                    self.notes.append(
                        f"The solver almost never plays {self.table.setup.seats[seat]}'s {action}, so the"
                        f" {format_rate(_FORCED_SHARE)} of hands that lose least by it are made to."
                    )
            self.reach[seat] *= taking
        self.table.act(action.kind, action.total if action.is_wager else None)
        self._path += kind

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
                _is_same_game(charts.in_big_blinds(setup), near) and 1 / _NEAR_DEPTH <= depth <= _NEAR_DEPTH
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
        return chart


def _least_loss(play: Play, action: int, held: Numbers) -> Numbers:
    evs = play.evs if play.prize_evs is None else play.prize_evs
    order = np.argsort(evs.max(axis=0) - evs[action], kind="stable")
    taking = np.zeros(CLASSES)
    room = _FORCED_SHARE * held.sum() - (np.cumsum(held[order]) - held[order])
    taking[order] = np.clip(room / np.maximum(held[order], 1e-12), 0, 1)
    return taking


def _antes(setup: Setup) -> float:
    return float(setup.ante * setup.players + setup.bb_ante)


def _distance(setup: Setup, other: Setup) -> tuple[bool, bool, bool, float]:
    depth = float(np.median([float(stack) for stack in setup.stacks if stack]) / float(other.stacks[0]))
    apart = (
        abs(np.log(depth))
        + 0.1 * (bool(setup.rake) != bool(other.rake))
        + 0.01 * abs(setup.players - other.players)
    )
    return (
        (setup.players == 2) != (other.players == 2),
        abs(_antes(setup) - _antes(other)) > 0.5,
        setup.players > other.players + 3,
        apart + (other.players < min(6, setup.players)),
    )


def _is_same_game(setup: Setup, other: Setup) -> bool:
    """Apart from the stacks, the number of seats and the size of the rake."""
    plain = not (setup.prizes or setup.straddle or setup.extras or setup.house) and all(setup.stacks[-2:])
    return (
        plain
        and abs(_antes(setup) - _antes(other)) <= 0.25
        and abs(setup.sb - other.sb) <= Decimal("0.1")
        and bool(setup.rake) == bool(other.rake)
    )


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


def _giving_up(table: Table) -> tuple[float, float]:
    """Where a check is free there is no fold, so this is the worth of leaving the pot to the opponent."""
    setup, hero = table.setup, table.hero
    stacks = np.array(table.stacks, float)
    stacks[table.opponent()] += float(table.pot)
    prizes = seat_equities(setup, stacks[None])[0, hero] if setup.prizes else 0
    return float(table.stacks[hero] - setup.stacks[hero]), float(prizes)
