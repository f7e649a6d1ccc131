"""One preflop decision, solved quickly: the ranges that reach it are fixed, and the tree after it is cut."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from math import comb
from typing import TypeAlias

import numpy as np

from foldline.preflop import charts
from foldline.preflop.charts import Chart, Play
from foldline.preflop.classes import Numbers
from foldline.preflop.prizes import giving_up
from foldline.preflop.tree import MOST_IN_A_POT, Node, Rules, options_at
from foldline.table import Move, Table

Options: TypeAlias = Mapping[str, Decimal | None]

FORCED_SHARE = 0.05  # of a range is made to take a rare action
_THREE_WAY_COST = 3  # in nodes
_VISITS, _FEWEST_ITERATIONS, _MOST_ITERATIONS = 8000, 50, 120


def solve_decision(
    table: Table,
    reach: Numbers,
    rules: Rules,
    options: Options,
    report: Callable[[float, str], None] | None = None,
    forced: str = "",
) -> Play:
    """At least `FORCED_SHARE` of the range takes the kind `forced`, with the hands that lose least by it."""
    reach = (reach / reach.max(axis=1, keepdims=True)).round(4)
    asked = (tuple(options.items()), forced, rules.push_fold, rules.script_name, reach.tobytes())
    question = (str(table.setup), tuple(map(str, table.actions)), *asked)
    if (chart := charts.cached_chart(question, charts.DECISIONS)) is None:
        chart = Chart({"": _solved(table, reach, rules, options, report, forced)}, [])
        charts.keep_chart(question, chart, charts.DECISIONS)
        chart = chart.as_stored()
    return chart.plays[""]


def _solved(
    table: Table,
    reach: Numbers,
    rules: Rules,
    options: Options,
    report: Callable[[float, str], None] | None,
    forced: str,
) -> Play:
    from foldline.preflop.engine import solve_briefly  # a kept answer does not wait for Numba

    setup, kinds, bb = table.setup, "".join(options), float(table.setup.bb)
    nodes = _cut_tree(table, rules, options)
    cost = len(nodes) + _THREE_WAY_COST * sum(comb(len(node.table.live), 3) for node in nodes if node.table)
    iterations = int(np.clip(_VISITS / cost, _FEWEST_ITERATIONS, _MOST_ITERATIONS))
    floor = (kinds.index(forced), FORCED_SHARE) if forced else None
    solved = solve_briefly(nodes, setup, reach, table.folded, iterations, floor, report)
    evs = solved.evs[: len(kinds)].astype(float)
    prize_evs = None if solved.prize_evs is None else solved.prize_evs[: len(kinds)].astype(float)
    if kinds[0] == "f":
        evs, prize_evs = evs - evs[0], None if prize_evs is None else prize_evs - prize_evs[0]
    else:
        chips, prizes = giving_up(table)
        evs, prize_evs = evs - chips, None if prize_evs is None else prize_evs - prizes
    totals = [float(total or 0) / bb for total in options.values()]
    return Play(kinds, totals, [], solved.strategies[: len(kinds)].astype(float), evs / bb, prize_evs)


def _cut_tree(root: Table, rules: Rules, options: Options) -> list[Node]:
    """Once three players have raised or played on, the rest give up. A seat with no choice has no node."""
    nodes: list[Node] = []
    sizes: dict[object, Decimal] = {}
    hero, raisers = root.hero, {action.seat for action in root.actions if action.is_wager}

    def add(table: Table, path: str, playing: frozenset[int], room: int) -> int:
        choices = options
        while path and table.to_act is not None:
            if table.to_act in playing or len(playing) < room:
                choices = _fewer(options_at(table, rules, sizes, None), table, playing, root)
                if len(choices) > 1:
                    break
            table.act(Move.FOLD if table.to_call else Move.CHECK)
        number = len(nodes)
        if table.to_act is None:
            nodes.append(Node(-1, path, table=table))
            return number
        nodes.append(node := Node(table.to_act, path))
        for kind, total in choices.items():
            after = table.copy()
            node.actions.append(str(after.act(Move.RAISE if total else kind, total)))
            if kind != "f":
                child = add(after, path + kind, playing if kind == "x" else playing | {node.seat}, room)
            elif path:
                child = add(after, path + kind, playing, room)
            elif table.setup.prizes:  # a fold gains when two others clash
                child = add(after, kind, playing - {hero}, 2)
            else:  # in chips, it is worth the same whatever follows
                child = add(after, kind, frozenset(), 0)
            node.children.append(child)
        return number

    add(root, "", frozenset({hero, *raisers.intersection(root.live)}), MOST_IN_A_POT)
    return nodes


def _fewer(options: Options, table: Table, playing: frozenset[int], root: Table) -> Options:
    """Cuts that hardly move the root's EVs. Squeezes do when it faces a raise, so they then stay."""
    seat, raisers = table.hero, [action.seat for action in table.actions if action.is_wager]
    is_third = len(playing | {seat}) >= MOST_IN_A_POT
    cut = "a" if is_third and "r" in options else ""
    if not raisers:
        if seat < len(table.bets) - 2 and options.keys() & {"r", "a"}:
            cut += "c"
    elif root.last_aggressor is None and is_third:
        has_limped = any(action.seat == seat for action in root.actions)
        if seat not in playing:
            cut = "ra" if has_limped or raisers[0] == root.hero else "cra"
        elif len(raisers) > 1 and len(playing.intersection(table.live)) >= MOST_IN_A_POT:
            cut = "ra"
    return {kind: total for kind, total in options.items() if kind not in cut}
