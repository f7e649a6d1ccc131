"""Kernels for a street's decisions, eight hands at a time: reach goes down, and values come back up."""

from foldline.showdown.jit import lean, lean_inline
from foldline.solver.kernels.records import LANES, NO_ROW, Program
from foldline.solver.kernels.shortfloat import SMALLEST
from foldline.solver.kernels.state import BEST_RESPONSE, TRAIN, Game, Pass, Record
from foldline.solver.kernels.vector import Floats, Stored, Vector, larger, load, spread, store

# Every hand arrives everywhere at least this often. So lines that nobody takes still get sensible
# answers, and no number sinks to the denormal range, where some processors are a hundred times slower.
TREMBLE = 1e-10


@lean
def spread_reach(game: Game, program: Program, walk: Pass, board: Record, rows: Floats) -> None:
    """Carry the opponent's reach from the entries of a street to its exits."""
    betting, player = program.rounds[board.depth], 1 - program.hero
    width = board.width[player]
    played = game.regrets if walk.mode == TRAIN else game.averages
    for number in range(betting.first_step, betting.first_step + betting.steps):
        step = program.steps[number]
        if not step.is_heros:
            start = board.start[player] + step.row * width
            # A constant count lets the compiler unroll the loops over actions.
            if step.actions == 2:
                _split(program, step, 2, played, game.averages, start, width, walk.average_kept, rows)
            elif step.actions == 3:
                _split(program, step, 3, played, game.averages, start, width, walk.average_kept, rows)
            else:
                _split(
                    program, step, step.actions, played, game.averages, start, width, walk.average_kept, rows
                )


@lean
def gather_values(game: Game, program: Program, walk: Pass, board: Record, rows: Floats) -> None:
    """Carry hero's values from the exits of a street to its entries."""
    betting, width = program.rounds[board.depth], board.width[program.hero]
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
            _learn(program, step, 2, game.regrets, start, width, walk.regrets_kept, betting.matchups, rows)
        elif step.actions == 3:
            _learn(program, step, 3, game.regrets, start, width, walk.regrets_kept, betting.matchups, rows)
        else:
            _learn(
                program,
                step,
                step.actions,
                game.regrets,
                start,
                width,
                walk.regrets_kept,
                betting.matchups,
                rows,
            )


@lean_inline
def _split(
    program: Program,
    step: Record,
    actions: int,
    played: Stored,
    averages: Stored,
    start: int,
    width: int,
    kept: float,
    rows: Floats,
) -> None:
    """Divide the opponent's reach among their actions, and add it to their average strategy."""
    edges = program.edges[step.first_edge :]
    source = step.source
    for hand in range(0, width, LANES):
        total = load(played, start + hand)
        for action in range(1, actions):
            total += load(played, start + action * width + hand)
        scale = larger(load(rows, source + hand), spread(TREMBLE)) / total
        for action in range(actions):
            place, target = start + action * width + hand, edges[action].at
            reach = load(played, place) * scale
            if target != NO_ROW:
                store(rows, target + hand, reach)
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
    actions: int,
    regrets: Stored,
    start: int,
    width: int,
    kept: float,
    to_matchups: int,
    rows: Floats,
) -> None:
    """Value hero's present strategy, and add each action's gain over it to that action's regret."""
    edges = program.edges[step.first_edge :]
    target, baseline = edges[step.passive].at, spread(step.baseline)
    for hand in range(0, width, LANES):
        matchups = load(rows, to_matchups + target + hand)
        value = _mean_value(edges, actions, regrets, start, width, hand, matchups, rows)
        for action in range(actions):
            place = start + action * width + hand
            gain = _action_value(edges[action], hand, matchups, rows) - value
            # The floor drops negative regrets, and keeps their sum from ever being zero.
            store(regrets, place, larger(load(regrets, place) * spread(kept) + gain, spread(SMALLEST)))
        store(rows, target + hand, value - baseline * matchups)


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
    total = load(played, start + hand)
    weighted = total * _action_value(edges[0], hand, matchups, rows)
    for action in range(1, actions):
        weight = load(played, start + action * width + hand)
        total += weight
        weighted += weight * _action_value(edges[action], hand, matchups, rows)
    return weighted / total


@lean_inline
def _action_value(edge: Record, hand: int, matchups: Vector, rows: Floats) -> Vector:
    return load(rows, edge.at + hand) + spread(edge.bonus) * matchups
