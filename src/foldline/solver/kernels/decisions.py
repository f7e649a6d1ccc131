"""Kernels for a street's decisions, eight hands at a time: reach goes down, and values come back up."""

from foldline.compiled.jit import lean_inline, lean_part
from foldline.compiled.lanes import LANES
from foldline.compiled.shortfloat import SMALLEST
from foldline.compiled.vector import Floats, Stored, Vector, larger, load, spread, store
from foldline.solver.kernels.records import NO_ROW, Program
from foldline.solver.kernels.state import BEST_RESPONSE, TRAIN, Game, Pass, Record

# Every hand arrives everywhere at least this often. So lines that nobody takes still get sensible
# answers, and no number sinks to the denormal range, where some processors are a hundred times slower.
TREMBLE = 1e-10

_Three = tuple[Vector, Vector, Vector]


@lean_part
def spread_reach(game: Game, program: Program, walk: Pass, board: Record, rows: Floats) -> None:
    """Carry the opponent's reach from the entries of a street to its exits."""
    betting, player = program.rounds[board.depth], 1 - program.hero
    width = board.width[player]
    played = game.regrets if walk.mode == TRAIN else game.averages
    for number in range(betting.first_step, betting.first_step + betting.steps):
        step = program.steps[number]
        if not step.is_heros:
            start = board.start[player] + step.row * width
            if step.actions == 2:
                _split_few(program, step, False, played, game.averages, start, width, walk.average_kept, rows)
            elif step.actions == 3:
                _split_few(program, step, True, played, game.averages, start, width, walk.average_kept, rows)
            else:
                _split(program, step, played, game.averages, start, width, walk.average_kept, rows)


@lean_part
def gather_values(game: Game, program: Program, walk: Pass, board: Record, rows: Floats) -> None:
    """Carry hero's values from the exits of a street to its entries."""
    betting, width = program.rounds[board.depth], board.width[program.hero]
    learning = walk.learning[board.is_river]
    rates = spread(learning.positive_kept), spread(learning.negative_kept), spread(learning.foresight)
    for number in range(betting.first_step + betting.steps - 1, betting.first_step - 1, -1):
        step = program.steps[number]
        start = board.start[program.hero] + step.row * width
        if not step.is_heros:
            _add_up(program, step, width, 0, rows)
            if step.sums_matchups:
                _add_up(program, step, width, betting.matchups, rows)
        elif walk.mode != TRAIN:
            _judge(program, step, game.averages, start, width, walk, betting.matchups, rows)
        elif step.actions == 2:
            _learn_few(program, step, False, game.regrets, start, width, rates, betting.matchups, rows)
        elif step.actions == 3:
            _learn_few(program, step, True, game.regrets, start, width, rates, betting.matchups, rows)
        else:
            _learn(program, step, game.regrets, start, width, rates, betting.matchups, rows)


@lean_inline
def _split(
    program: Program,
    step: Record,
    played: Stored,
    averages: Stored,
    start: int,
    width: int,
    kept: float,
    rows: Floats,
) -> None:
    """Divide the opponent's reach among their actions, and add it to their average strategy."""
    edges, actions = program.edges[step.first_edge :], step.actions
    source = step.source
    for hand in range(0, width, LANES):
        total = _weight(played, start + hand)
        for action in range(1, actions):
            total += _weight(played, start + action * width + hand)
        scale = larger(load(rows, source + hand), spread(TREMBLE)) / total
        for action in range(actions):
            place = start + action * width + hand
            _send(_weight(played, place) * scale, rows, edges[action].at, hand, averages, place, kept)


@lean_inline
def _split_few(
    program: Program,
    step: Record,
    three: bool,
    played: Stored,
    averages: Stored,
    start: int,
    width: int,
    kept: float,
    rows: Floats,
) -> None:
    """`_split` for two or three actions, as most decisions have. Written out, it stays in registers."""
    edges, source = program.edges[step.first_edge :], step.source
    first_row, second_row, third_row = edges[0].at, edges[1].at, edges[1 + three].at
    for hand in range(0, width, LANES):
        place = start + hand
        first, second = _weight(played, place), _weight(played, place + width)
        third = _weight(played, place + 2 * width) if three else spread(-0.0)
        scale = larger(load(rows, source + hand), spread(TREMBLE)) / (first + second + third)
        _send(first * scale, rows, first_row, hand, averages, place, kept)
        _send(second * scale, rows, second_row, hand, averages, place + width, kept)
        if three:
            _send(third * scale, rows, third_row, hand, averages, place + 2 * width, kept)


@lean_inline
def _send(
    reach: Vector, rows: Floats, row: int, hand: int, averages: Stored, place: int, kept: float
) -> None:
    if row != NO_ROW:
        store(rows, row + hand, reach)
    if kept:
        store(averages, place, load(averages, place) * spread(kept) + reach)


@lean_inline
def _add_up(program: Program, step: Record, width: int, offset: int, rows: Floats) -> None:
    """Hero's values at an opponent's decision: the reach in each branch already weighs it."""
    target = offset + program.edges[step.first_edge + step.passive].at
    for action in range(step.passive + 1, step.actions):
        source = offset + program.edges[step.first_edge + action].at
        for hand in range(0, width, LANES):
            store(rows, target + hand, load(rows, target + hand) + load(rows, source + hand))


@lean_inline
def _learn(
    program: Program,
    step: Record,
    regrets: Stored,
    start: int,
    width: int,
    rates: _Three,
    to_matchups: int,
    rows: Floats,
) -> None:
    """Value hero's present strategy, and add each action's gain over it to that action's regret."""
    edges, actions = program.edges[step.first_edge :], step.actions
    target, baseline = edges[step.passive].at, spread(step.baseline)
    for hand in range(0, width, LANES):
        matchups = load(rows, to_matchups + target + hand)
        value = _mean_value(edges, actions, regrets, start, width, hand, matchups, rows)
        for action in range(actions):
            place = start + action * width + hand
            gain = _action_value(edges[action], hand, matchups, rows) - value
            store(regrets, place, _discounted(load(regrets, place), rates) + gain)
        improved = _mean_value(edges, actions, regrets, start, width, hand, matchups, rows)
        store(rows, target + hand, _between(value, improved, rates[2]) - baseline * matchups)


@lean_inline
def _learn_few(
    program: Program,
    step: Record,
    three: bool,
    regrets: Stored,
    start: int,
    width: int,
    rates: _Three,
    to_matchups: int,
    rows: Floats,
) -> None:
    """`_learn` for two or three actions."""
    edges = program.edges[step.first_edge :]
    target, baseline = edges[step.passive].at, spread(step.baseline)
    sources = edges[0].at, edges[1].at, edges[1 + three].at
    bonuses = spread(edges[0].bonus), spread(edges[1].bonus), spread(edges[1 + three].bonus)
    for hand in range(0, width, LANES):
        place, matchups = start + hand, load(rows, to_matchups + target + hand)
        values = (
            load(rows, sources[0] + hand) + bonuses[0] * matchups,
            load(rows, sources[1] + hand) + bonuses[1] * matchups,
            load(rows, sources[2] + hand) + bonuses[2] * matchups,
        )
        old = load(regrets, place), load(regrets, place + width), load(regrets, place + (1 + three) * width)
        value = _mean_of_few(old, values, three)
        new = (
            _discounted(old[0], rates) + (values[0] - value),
            _discounted(old[1], rates) + (values[1] - value),
            _discounted(old[2], rates) + (values[2] - value),
        )
        store(regrets, place, new[0])
        store(regrets, place + width, new[1])
        if three:
            store(regrets, place + 2 * width, new[2])
        store(
            rows,
            target + hand,
            _between(value, _mean_of_few(new, values, three), rates[2]) - baseline * matchups,
        )


@lean_inline
def _mean_of_few(regrets: _Three, values: _Three, three: bool) -> Vector:
    first, second = larger(regrets[0], spread(SMALLEST)), larger(regrets[1], spread(SMALLEST))
    total, weighted = first + second, first * values[0] + second * values[1]
    if three:
        third = larger(regrets[2], spread(SMALLEST))
        total, weighted = total + third, weighted + third * values[2]
    return weighted / total


@lean_inline
def _between(old: Vector, new: Vector, share: Vector) -> Vector:
    return old * (spread(1) - share) + new * share


@lean_inline
def _discounted(regret: Vector, rates: _Three) -> Vector:
    """The first share is the larger, so this takes it for positive regrets alone."""
    return larger(regret * rates[0], regret * rates[1])


@lean_inline
def _judge(
    program: Program,
    step: Record,
    averages: Stored,
    start: int,
    width: int,
    walk: Pass,
    to_matchups: int,
    rows: Floats,
) -> None:
    """Value hero's average strategy, or the best action for each hand that no lock holds."""
    edges, actions, mask = program.edges[step.first_edge :], step.actions, NO_ROW
    target, baseline = edges[step.passive].at, spread(step.baseline)
    for lock in range(len(walk.locks)):
        if walk.locks[lock].start == start:
            mask = walk.locks[lock].mask
    for hand in range(0, width, LANES):
        matchups = load(rows, to_matchups + target + hand)
        if walk.mode == BEST_RESPONSE:
            value = _action_value(edges[0], hand, matchups, rows)
            for action in range(1, actions):
                value = larger(value, _action_value(edges[action], hand, matchups, rows))
            if mask != NO_ROW:
                played = _mean_value(edges, actions, averages, start, width, hand, matchups, rows)
                value += load(walk.masks, mask + hand) * (played - value)
        else:
            value = _mean_value(edges, actions, averages, start, width, hand, matchups, rows)
        store(rows, target + hand, value - baseline * matchups)


@lean_inline
def _mean_value(
    edges: Record,
    actions: int,
    played: Stored,
    start: int,
    width: int,
    hand: int,
    matchups: Vector,
    rows: Floats,
) -> Vector:
    total = _weight(played, start + hand)
    weighted = total * _action_value(edges[0], hand, matchups, rows)
    for action in range(1, actions):
        weight = _weight(played, start + action * width + hand)
        total += weight
        weighted += weight * _action_value(edges[action], hand, matchups, rows)
    return weighted / total


@lean_inline
def _action_value(edge: Record, hand: int, matchups: Vector, rows: Floats) -> Vector:
    return load(rows, edge.at + hand) + spread(edge.bonus) * matchups


@lean_inline
def _weight(played: Stored, place: int) -> Vector:
    """An action is played in proportion to this. It is never zero, so neither is the sum over actions."""
    return larger(load(played, place), spread(SMALLEST))
