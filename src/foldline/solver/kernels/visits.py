"""Kernels that visit boards. All the betting lines of one board are done together, while it is in cache."""

import numpy as np
from numpy.typing import NDArray

from foldline.compiled.jit import lean
from foldline.compiled.vector import Floats, take_ticket
from foldline.solver.kernels.buckets import play_in_buckets
from foldline.solver.kernels.decisions import gather_values, spread_reach
from foldline.solver.kernels.exits import (
    clear,
    give_values,
    prepare_deal,
    settle_deal,
    settle_showdowns,
    take_reach,
)
from foldline.solver.kernels.records import Program
from foldline.solver.kernels.state import Game, Pass, Scratch


@lean
def open_board(
    game: Game, program: Program, walk: Pass, number: int, reach_above: Floats, scratch: Scratch
) -> None:
    board = game.boards[number]
    take_reach(game, program, board, reach_above, scratch.rows, scratch.tile)
    spread_reach(game, program, walk, board, scratch.rows)
    if not board.is_river:
        prepare_deal(game, program, board, scratch)


@lean
def close_board(
    game: Game, program: Program, walk: Pass, number: int, scratch: Scratch, values_above: Floats
) -> None:
    board = game.boards[number]
    if board.is_river:
        settle_showdowns(game, program, walk, board, scratch)
    else:
        settle_deal(game, program, board, scratch)
    gather_values(game, program, walk, board, scratch.rows)
    give_values(game, program, board, scratch.rows, values_above)


@lean
def visit_children(
    game: Game,
    program: Program,
    walk: Pass,
    parent: int,
    reach: Floats,
    totals: Floats,
    tickets: NDArray[np.int64],
    scratch: Scratch,
    river_scratch: Scratch,
) -> None:
    """Take pieces of a board's children until none is left. Each piece sums into its own row of `totals`."""
    first, children, pieces = game.boards[parent].first_child, game.boards[parent].children, len(totals)
    piece = take_ticket(tickets)
    while piece < pieces:
        clear(totals[piece], totals.shape[1])
        for number in range(first + piece * children // pieces, first + (piece + 1) * children // pieces):
            board = game.boards[number]
            if board.groups:
                play_in_buckets(game, program, walk, game.boards[parent], reach, scratch, totals[piece])
                continue
            open_board(game, program, walk, number, reach, scratch)
            for river in range(board.first_child, board.first_child + board.children):
                if game.boards[river].groups:
                    play_in_buckets(game, program, walk, board, scratch.reach, river_scratch, scratch.values)
                else:
                    open_board(game, program, walk, river, scratch.reach, river_scratch)
                    close_board(game, program, walk, river, river_scratch, scratch.values)
            close_board(game, program, walk, number, scratch, totals[piece])
        piece = take_ticket(tickets)
