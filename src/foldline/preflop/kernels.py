"""One walk of the preflop tree for one seat, over all 169 classes at once.

A hand meets each opponent with that opponent's card removal, folded ones included. Among those in a pot at
showdown, the equities count all their cards. A *row* is one figure for each class, in whole vectors.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.jit import kernel, lean_inline, lean_part
from foldline.compiled.lanes import LANES
from foldline.compiled.vector import Floats, larger, load, spread, store

Record: TypeAlias = Any

CLASSES, ROW, RANK, MOST_ACTIONS, OUTCOMES = 169, 176, 32, 5, 6
TRAIN, BEST_RESPONSE, PLAY = 0, 1, 2
# `out` has a bit for each seat that is sure to fold from here on, with no decision of its own.
NODE = np.dtype([(name, np.int32) for name in ("seat", "actions", "edge", "folds", "out")])
WINS, DEALT = OUTCOMES, OUTCOMES + 1  # the cores after the orders': hero's two wins summed, and all six
_TINY = 1e-12
_TREMBLE = 1e-6  # of own reach, so that a hand that never comes here still has an average strategy
# Rows of the scratch that a contest is worked in.
_SHARE, _TIES, _UNKEPT, _SURPLUS, _WEIGHT, _SMALL, WORK_ROWS = (ROW * row for row in (0, 1, 2, 3, 4, 5, 9))


class Tables(NamedTuple):
    counts: Floats  # combos of each class
    ranks: NDArray[np.int64]
    equities: Floats  # a row for each opposing class, times the chance of meeting it
    ties: Floats
    surpluses: Floats  # the same for the flop model, by depth, and in or out of position
    basis: Floats  # of the three-way table, by class
    basis_rows: Floats  # the same, a row for each direction
    cores: Floats  # by order of hero and two opponents, each opponent's direction, and hero's


class Game(NamedTuple):
    nodes: NDArray[np.void]
    children: NDArray[np.int32]  # by edge
    starts: NDArray[np.int32]
    contests: NDArray[np.void]
    first_reach: Floats  # by seat
    regrets: Floats  # a row for each edge
    averages: Floats
    frequencies: Floats  # by edge: how often it was taken, when last seen
    chances: Floats  # by contest and outcome, likewise


class Pass(NamedTuple):
    mode: int
    hero: int
    payoffs: Floats  # by contest, outcome and seat
    onlooker: Floats  # by node and seat: the value to a seat that has folded
    positive_kept: float
    negative_kept: float
    average_kept: float
    rarest: float  # lines that the opponents take less often are passed over
    keeps_chances: bool  # without them, the values of nodes hold only for a seat that has folded, in chips
    evs: Floats  # PLAY leaves each edge's EV here


@kernel
def walk_tree(game: Game, tables: Tables, walk: Pass, deepest: int) -> float:
    """Gives hero's value at the root."""
    seats, hero = len(game.first_reach), walk.hero
    # A seat's reach, and how much of it each of hero's hands meets: at the root, then by level.
    reach, met = np.zeros((2, (seats + deepest + 1) * ROW), np.float32)
    shares, values = np.zeros((2, (deepest + 2) * MOST_ACTIONS * ROW), np.float32)
    work, mass = np.zeros(WORK_ROWS, np.float32), np.zeros(seats + deepest + 1)
    rows, chance = np.zeros((deepest + 2, seats), np.int64), np.ones(deepest + 2)
    path, taken = np.zeros((2, deepest + 2), np.int64)
    for seat in range(seats):
        reach[seat * ROW : (seat + 1) * ROW], rows[0, seat] = game.first_reach[seat], seat
        mass[seat] = _meet(tables, reach[seat * ROW :], met[seat * ROW :], work)
    level = 0
    while level >= 0:
        number, action = path[level], taken[level]
        node, here = game.nodes[number], level * MOST_ACTIONS * ROW
        below = here + MOST_ACTIONS * ROW
        result = values[here + (taken[level - 1] - 1 if level else 0) * ROW :]
        if node.seat < 0:
            _weights(met, rows[level], hero, work)
            if chance[level] < walk.rarest:
                _pass_over(walk.onlooker[number, hero], work, result)
            else:
                _settle(game, tables, walk, number, reach, met, rows[level], work, result)
        elif action < node.actions:
            if not action:
                _strategy(game.regrets if walk.mode == TRAIN else game.averages, node, shares[here:])
            own, new, edge = rows[level, node.seat], seats + level, node.edge + action
            for place in range(0, ROW, LANES):
                store(
                    reach,
                    new * ROW + place,
                    load(reach, own * ROW + place) * load(shares, here + action * ROW + place),
                )
            mass[new] = _meet(tables, reach[new * ROW :], met[new * ROW :], work)
            rows[level + 1], taken[level], child = rows[level], action + 1, game.children[edge]
            rows[level + 1, node.seat], share = new, mass[new] / max(mass[own], 1e-30)
            chance[level + 1] = chance[level] * (1 if node.seat == hero else share)
            if node.seat == hero and mass[own] > 0 and walk.mode != BEST_RESPONSE:
                game.frequencies[edge] = share
            # Training goes on into rare lines: the answer that keeps a line rare must get into the average.
            rare = walk.mode != TRAIN and chance[level + 1] < walk.rarest
            if rare or (node.seat == hero and node.folds and not action) or game.nodes[child].out >> hero & 1:
                _weights(met, rows[level + 1], hero, work)
                _pass_over(walk.onlooker[child, hero], work, values[below + action * ROW :])
            else:
                level += 1
                path[level], taken[level] = child, 0
            continue
        elif node.seat == hero:
            _weights(met, rows[level], hero, work)
            _decide(
                game,
                walk,
                node,
                chance[level] >= walk.rarest,
                reach[rows[level, hero] * ROW :],
                shares[here:],
                values[below:],
                work,
                result,
            )
        else:
            for place in range(0, ROW, LANES):
                total = load(values, below + place)
                for other in range(1, node.actions):
                    total += load(values, below + other * ROW + place)
                store(result, place, total)
        level -= 1
    _weights(met, rows[0], hero, work)
    value = weight = 0.0
    for hand in range(CLASSES):
        value += values[hand] * game.first_reach[hero, hand] * tables.counts[hand]
        weight += work[_WEIGHT + hand] * game.first_reach[hero, hand] * tables.counts[hand]
    return value / max(weight, 1e-30)


@kernel
def value_nodes(game: Game, payoffs: Floats, values: Floats) -> None:
    """Each node's value to each seat, by the frequencies and chances last seen, whatever the seat holds."""
    for number in range(len(game.nodes) - 1, -1, -1):
        node = game.nodes[number]
        for seat in range(values.shape[1]):
            value = 0.0
            for edge in range(node.edge, node.edge + node.actions):
                value += game.frequencies[edge] * values[game.children[edge], seat]
            for contest in range(game.starts[number], game.starts[number + 1]):
                value += game.contests[contest].share * _mean_payoff(game, payoffs, contest, seat)
            values[number, seat] = value


@lean_inline
def _mean_payoff(game: Game, payoffs: Floats, contest: int, seat: int) -> float:
    value = 0.0
    for outcome in range(OUTCOMES):
        value += game.chances[contest, outcome] * payoffs[contest, outcome, seat]
    return value


@lean_part
def _meet(tables: Tables, reach: Floats, met: Floats, work: Floats) -> float:
    """The chance, given each of hero's hands, that an opponent holds this reach. Gives its combos."""
    by_card, total = work[_SMALL:], np.float32(0)
    for rank in range(13):
        by_card[rank] = 0
    for hand in range(CLASSES):
        if reach[hand] > 0:
            combos = reach[hand] * tables.counts[hand]
            total += combos
            by_card[np.uint64(tables.ranks[hand, 0])] += combos
            by_card[np.uint64(tables.ranks[hand, 1])] += combos
    for hand in range(CLASSES):
        blocked = by_card[np.uint64(tables.ranks[hand, 0])] + by_card[np.uint64(tables.ranks[hand, 1])]
        met[hand] = (total - blocked * np.float32(1 / 4) + reach[hand]) * np.float32(1 / 1225)
    return float(total)


@lean_part
def _weights(met: Floats, rows: NDArray[np.int64], hero: int, work: Floats) -> None:
    for place in range(0, ROW, LANES):
        weight = spread(1)
        for seat in range(len(rows)):
            if seat != hero:
                weight = weight * load(met, rows[seat] * ROW + place)
        store(work, _WEIGHT + place, weight)


@lean_inline
def _pass_over(value: float, work: Floats, result: Floats) -> None:
    for place in range(0, ROW, LANES):
        store(result, place, load(work, _WEIGHT + place) * spread(value))


@lean_inline
def _strategy(stored: Floats, node: Record, shares: Floats) -> None:
    """With no positive regret, a hand takes the first action."""
    for place in range(0, ROW, LANES):
        total = spread(0)
        for action in range(node.actions):
            weight = larger(load(stored, (node.edge + action) * ROW + place), spread(0 if action else 1e-25))
            store(shares, action * ROW + place, weight)
            total += weight
        for action in range(node.actions):
            store(shares, action * ROW + place, load(shares, action * ROW + place) / total)


@lean_part
def _decide(
    game: Game,
    walk: Pass,
    node: Record,
    learning: bool,
    reach: Floats,
    shares: Floats,
    values: Floats,
    work: Floats,
    result: Floats,
) -> None:
    for place in range(0, ROW, LANES):
        value, best = spread(0), load(values, place)
        for action in range(node.actions):
            value += load(shares, action * ROW + place) * load(values, action * ROW + place)
            best = larger(best, load(values, action * ROW + place))
        for action in range(node.actions):
            at, own = (node.edge + action) * ROW + place, load(values, action * ROW + place)
            if walk.mode == TRAIN:
                if learning:
                    regret = load(game.regrets, at)
                    kept = larger(regret * spread(walk.positive_kept), regret * spread(walk.negative_kept))
                    store(game.regrets, at, kept + (own - value))
                played = larger(load(reach, place), spread(_TREMBLE)) * load(shares, action * ROW + place)
                store(game.averages, at, load(game.averages, at) * spread(walk.average_kept) + played)
            elif walk.mode == PLAY:
                store(walk.evs, at, own / larger(load(work, _WEIGHT + place), spread(1e-30)))
        store(result, place, best if walk.mode == BEST_RESPONSE else value)


@lean_part
def _against(matrix: Floats, reach: Floats, met: Floats, into: Floats) -> None:
    """Each hand's mean of a figure over the opposing reach. Most classes are absent, and are passed over."""
    for place in range(0, ROW, LANES):
        store(into, place, spread(0))
    for hand in range(CLASSES):
        if reach[hand] > 0:
            held = spread(reach[hand])
            for place in range(0, ROW, LANES):
                store(into, place, load(into, place) + held * load(matrix, hand * ROW + place))
    for place in range(0, ROW, LANES):
        store(into, place, load(into, place) / larger(load(met, place), spread(1e-30)))


@lean_part
def _settle(
    game: Game,
    tables: Tables,
    walk: Pass,
    number: int,
    reach: Floats,
    met: Floats,
    rows: NDArray[np.int64],
    work: Floats,
    result: Floats,
) -> None:
    hero = walk.hero
    for place in range(0, ROW, LANES):
        store(result, place, spread(0))
    for index in range(game.starts[number], game.starts[number + 1]):
        contest, pays, own = game.contests[index], walk.payoffs[index], -1
        for player in range(contest.players):
            own = player if contest.seats[player] == hero else own
        # Best responses run side by side, so they must leave the game as it is.
        chances = work[_UNKEPT : _UNKEPT + OUTCOMES] if walk.mode == BEST_RESPONSE else game.chances[index]
        if own < 0 or contest.players == 1:
            for place in range(0, ROW, LANES):
                store(work, _SHARE + place, spread(_mean_payoff(game, walk.payoffs, index, hero)))
        else:
            if contest.players == 2:
                swing = _two_way(tables, contest, own, pays, chances, reach, met, rows, work)
            else:
                swing = _three_way(tables, contest, own, pays, chances, walk.keeps_chances, reach, rows, work)
            for other in range(contest.players):
                if contest.depth >= 0 and other != own and contest.flop[own] and contest.flop[other]:
                    theirs = rows[contest.seats[other]] * ROW
                    matrix = tables.surpluses[(2 * contest.depth + (other < own)) * CLASSES * ROW :]
                    _against(matrix, reach[theirs:], met[theirs:], work[_SURPLUS:])
                    for place in range(0, ROW, LANES):
                        gain = load(work, _SURPLUS + place) * spread(swing / (contest.players - 1))
                        store(work, _SHARE + place, load(work, _SHARE + place) + gain)
        for place in range(0, ROW, LANES):
            value = load(work, _SHARE + place) * load(work, _WEIGHT + place) * spread(contest.share)
            store(result, place, load(result, place) + value)


@lean_part
def _two_way(
    tables: Tables,
    contest: Record,
    own: int,
    pays: Floats,
    chances: Floats,
    reach: Floats,
    met: Floats,
    rows: NDArray[np.int64],
    work: Floats,
) -> float:
    """Leaves each hand's payoff in its row. Gives what a win is worth over a loss."""
    hero = contest.seats[own]
    mine, theirs = rows[hero] * ROW, rows[contest.seats[1 - own]] * ROW
    win, loss = pays[own, hero], pays[1 - own, hero]
    bonus = pays[2, hero] - (win + loss) / 2
    values_ties = abs(bonus) > 1e-5 * abs(win - loss)
    _against(tables.equities, reach[theirs:], met[theirs:], work[_SHARE:])
    if values_ties:
        _against(tables.ties, reach[theirs:], met[theirs:], work[_TIES:])
    deals = equity = ties = 0.0
    for hand in range(CLASSES):
        if reach[mine + hand] > 0:
            held = reach[mine + hand] * tables.counts[hand] * met[theirs + hand]
            deals, equity, ties = (
                deals + held,
                equity + held * work[_SHARE + hand],
                ties + held * work[_TIES + hand],
            )
    if deals > 0:
        ties = ties / deals if values_ties else 0.0
        chances[own], chances[1 - own], chances[2] = (
            equity / deals - ties / 2,
            1 - equity / deals - ties / 2,
            ties,
        )
    for place in range(0, ROW, LANES):
        value = spread(loss) + load(work, _SHARE + place) * spread(win - loss)
        store(work, _SHARE + place, value + load(work, _TIES + place) * spread(bonus if values_ties else 0))
    return float(win - loss)


@lean_part
def _three_way(
    tables: Tables,
    contest: Record,
    own: int,
    pays: Floats,
    chances: Floats,
    keeps_chances: bool,
    reach: Floats,
    rows: NDArray[np.int64],
    work: Floats,
) -> float:
    """As `_two_way`, through the table's few directions."""
    hero, small = contest.seats[own], work[_SMALL:]
    one, two = (1 if own == 0 else 0), (1 if own == 2 else 2)
    paid, total, order_at, combos = 3 * RANK, 4 * RANK, 5 * RANK, 1.0
    for place in range(0, 5 * RANK, LANES):
        store(small, place, spread(0))
    for player in range(3):
        held, combos = reach[rows[contest.seats[player]] * ROW :], 1e-30
        for hand in range(CLASSES):
            combos += held[hand] * tables.counts[hand]
        for hand in range(CLASSES):
            if held[hand] > 0:
                share = spread(held[hand] * tables.counts[hand] / combos)
                for place in range(0, RANK, LANES):
                    at = player * RANK + place
                    store(small, at, load(small, at) + share * load(tables.basis, hand * RANK + place))
    least, most, seen, swing = pays[0, hero], pays[0, hero], 0.0, 0.0
    win, loss, all_or_nothing = pays[2 * own, hero], pays[2 * one, hero], not keeps_chances
    for outcome in range(OUTCOMES):
        all_or_nothing &= pays[outcome, hero] == (win if outcome // 2 == own else loss)
    if all_or_nothing:  # two cores then do for six
        least, most, swing = min(win, loss), max(win, loss), win - loss
        _contract(tables.cores[WINS * RANK**3 :], small[one * RANK :], small[two * RANK :], small[paid:])
        _contract(tables.cores[DEALT * RANK**3 :], small[one * RANK :], small[two * RANK :], small[total:])
        for place in range(RANK):
            small[paid + place] = swing * small[paid + place] + loss * small[total + place]
    for order in range(0 if all_or_nothing else OUTCOMES):
        # A core is an order of hero and the two others. `outcome` is that order of the contest's players.
        first, second = order // 2, (1, 2, 0, 2, 0, 1)[order]
        winner, runner_up = (own, one, two)[first], (own, one, two)[second]
        outcome = 2 * winner + runner_up - (runner_up > winner)
        pay = pays[outcome, hero]
        least, most, swing = min(least, pay), max(most, pay), swing + pay * (0.5 if first == 0 else -0.25)
        _contract(tables.cores[order * RANK**3 :], small[one * RANK :], small[two * RANK :], small[order_at:])
        chance = 0.0
        for place in range(RANK):
            small[paid + place] += pay * small[order_at + place]
            small[total + place] += small[order_at + place]
            chance += small[own * RANK + place] * small[order_at + place]
        small[order_at + RANK + outcome] = max(chance, 0)
        seen += max(chance, 0)
    for outcome in range(OUTCOMES if seen > _TINY else 0):
        chances[outcome] = small[order_at + RANK + outcome] / seen
    for place in range(0, ROW, LANES):
        value, dealt = spread(0), spread(0)
        for direction in range(RANK):
            row = load(tables.basis_rows, direction * ROW + place)
            value, dealt = (
                value + row * spread(small[paid + direction]),
                dealt + row * spread(small[total + direction]),
            )
        value = larger(value / larger(dealt, spread(_TINY)), spread(least))
        store(work, _SHARE + place, spread(0) - larger(spread(0) - value, spread(-most)))
    return swing


@lean_inline
def _contract(core: Floats, one: Floats, two: Floats, into: Floats) -> None:
    """Written out for a rank of four vectors, the sums stay in registers."""
    a, b, c, d = spread(0), spread(0), spread(0), spread(0)
    for first in range(RANK):
        for second in range(RANK):
            both, at = spread(one[first] * two[second]), (first * RANK + second) * RANK
            a, b = a + both * load(core, at), b + both * load(core, at + LANES)
            c, d = c + both * load(core, at + 2 * LANES), d + both * load(core, at + 3 * LANES)
    store(into, 0, a)
    store(into, LANES, b)
    store(into, 2 * LANES, c)
    store(into, 3 * LANES, d)
