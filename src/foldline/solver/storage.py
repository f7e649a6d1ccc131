"""Strategies to and from a solution file, in an order and a coding that owe nothing to the engine's."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from foldline.compiled.vector import Floats
from foldline.core.cards import Street
from foldline.core.errors import FileError
from foldline.core.files import PathLike
from foldline.core.memory import MEGABYTE, how_to_allow, room_megabytes
from foldline.core.work import thread_count
from foldline.solver import solution_file
from foldline.solver.boards import Board
from foldline.solver.engine import Engine
from foldline.solver.iteration import Outcome
from foldline.solver.layout import Layout, matchups
from foldline.solver.payoff import Payoff
from foldline.solver.solution_file import Archive, DamageError, Member
from foldline.solver.solution_header import Header, header_document, read_header
from foldline.solver.spot import SolverSpot
from foldline.solver.tree import Exit
from foldline.solver.walk import KeptStreets, Strategies, Walker, held_on
from foldline.table import Line

_STRATEGIES = "strategies"
# A frequency is 2 ** (-code / 2048). A rare action keeps its digits, and so does the range that takes it.
_CODES_TO_HALVE, _LAST_CODE = 2048, 0xFFFF
_COARSE_FROM = 20 * _CODES_TO_HALVE  # under one in a million the low byte is noise, which deflates badly
_FREQUENCIES = np.exp2(-np.arange(_LAST_CODE + 1) / _CODES_TO_HALVE).astype(np.float32)


class _Order:
    """Where the file's blocks, rows and exits lie in a layout."""

    def __init__(self, layout: Layout, *, small: bool) -> None:
        self.layout = layout
        self.blocks = [
            (board, player)
            for board in layout.boards
            if not (small and board.street is Street.RIVER) and not (layout.quick and board.parent)
            for player in range(2)
        ]
        streets = layout.tree.rounds
        self.rows: dict[Street, tuple[list[int], list[int]]] = {street: ([], []) for street in streets}
        self.actions: dict[Street, tuple[list[int], list[int]]] = {street: ([], []) for street in streets}
        self.exits: dict[Street, list[int]] = {street: [] for street in streets}
        for node in layout.tree.choices():
            street, count = node.situation.street, len(node.actions)
            if count > 1:
                self.rows[street][node.player].extend(range(node.row, node.row + count))
                self.actions[street][node.player].append(count)
            self.exits[street] += [child.number for child in node.children if isinstance(child, Exit)]

    def hands(self, board: Board, player: int) -> int:
        return int(self.layout.hand_counts[board.number, player])

    def frequency_count(self) -> int:
        return sum(
            len(self.rows[board.street][player]) * self.hands(board, player) for board, player in self.blocks
        )

    def ev_count(self) -> int:
        return sum(len(self.exits[board.street]) * self.hands(board, player) for board, player in self.blocks)


def save(
    path: PathLike,
    engine: Strategies,
    walker: Walker,
    outcome: Outcome,
    warnings: tuple[str, ...],
    line: Line | None,
    *,
    small: bool,
) -> None:
    order = _Order(engine.layout, small=small)
    compress = isinstance(engine, Engine) and engine.compress
    header = Header(engine.layout, outcome, warnings, small, compress, line)
    members = {_STRATEGIES: _strategy_blocks(engine, order)}
    if small:
        members |= {_evs_member(each): _ev_blocks(walker, order, each) for each in engine.layout.payoffs}
    solution_file.write(path, header_document(header), members)


def load(path: PathLike) -> tuple[Engine | KeptStreets, Header]:
    with solution_file.opened(path) as (document, archive):
        header = read_header(document)
        order = _Order(header.layout, small=header.small)
        strategies = archive.member(_STRATEGIES, 2 * order.frequency_count())
        engine = (
            _load_small(path, order, strategies, archive)
            if header.small
            else _load_whole(path, order, strategies, compress=header.compress)
        )
    return engine, header


def _strategy_blocks(engine: Strategies, order: _Order) -> Iterator[bytes]:
    for board, player in order.blocks:
        if counts := order.actions[board.street][player]:
            rows = engine.rows(board, player)[order.rows[board.street][player]]
            sums = engine.read(rows.take(np.argsort(engine.combos(board, player)), axis=1))
            totals = np.add.reduceat(sums, np.cumsum(counts) - counts).repeat(counts, axis=0)
            codes = np.rint(np.log2(totals / sums) * _CODES_TO_HALVE).clip(0, _LAST_CODE).astype(np.uint16)
            coarse = np.where(codes >= _COARSE_FROM, np.uint16(0xFF), np.uint16(0))
            yield _planes((codes | coarse).astype("<u2"))


def _evs_member(payoff: Payoff) -> str:
    return "prize_evs" if payoff.in_prizes else "evs"


def _ev_bounds(spot: SolverSpot, payoff: Payoff) -> tuple[float, float]:
    if payoff.in_prizes and spot.icm:
        return -float(spot.icm.prizes[0]), float(spot.icm.prizes[0])
    return -float(spot.stack), float(spot.pot + spot.stack)


def _ev_blocks(walker: Walker, order: _Order, payoff: Payoff) -> Iterator[bytes]:
    for board, player in order.blocks:
        exits, combos = order.exits[board.street], held_on(order.layout, board, player)
        deals = np.array([matchups(reach) for reach in walker.exit_reach(board)[:, 1 - player]])
        evs = (walker.exit_values(board, player, payoff) / np.where(deals > 0, deals, np.inf))[exits][
            :, combos
        ]
        evs = evs.clip(*_ev_bounds(order.layout.tree.spot, payoff))
        # Sixteen bits of an EV are finer than any solve, and a byte of zeros deflates to nothing.
        yield _planes(((evs.astype(np.float32).view(np.uint32) + 0x80) & 0xFFFFFF00).astype("<u4"))


def _load_whole(path: PathLike, order: _Order, strategies: Member, *, compress: bool) -> Engine:
    layout = order.layout
    compress = compress or _megabytes(layout, compress=False) > room_megabytes()
    _require_room(path, _megabytes(layout, compress=compress))
    engine = Engine(layout, compress=compress, learning=False)
    for board, player in order.blocks:
        rows, combos = order.rows[board.street][player], engine.combos(board, player)
        frequencies = _FREQUENCIES.take(_block(strategies, len(rows), len(combos), "<u2"))
        columns = np.argsort(np.argsort(combos))
        engine.rows(board, player)[rows, : len(combos)] = engine.write(frequencies.take(columns, axis=1))
    return engine


def _load_small(path: PathLike, order: _Order, strategies: Member, archive: Archive) -> KeptStreets:
    layout = order.layout
    evs = {each: archive.member(_evs_member(each), 4 * order.ev_count()) for each in layout.payoffs}
    _require_room(path, 4 * (order.frequency_count() + len(evs) * order.ev_count()) / MEGABYTE)
    kept, spot = KeptStreets(layout), layout.tree.spot
    for board, player in order.blocks:
        rows, exits, hands = (
            order.rows[board.street][player],
            order.exits[board.street],
            order.hands(board, player),
        )
        frequencies = _FREQUENCIES.take(_block(strategies, len(rows), hands, "<u2"))
        kept.strategies[board, player] = _placed(frequencies, rows, len(rows))
        for payoff, member in evs.items():
            block = _block(member, len(exits), hands, "<f4")
            if not (np.abs(block) <= 2 * _ev_bounds(spot, payoff)[1]).all():
                raise DamageError("it has an EV that no hand can have")
            kept.evs[payoff, board, player] = _placed(
                block, exits, len(layout.tree.rounds[board.street].exits)
            )
    return kept


def _placed(block: Floats, rows: list[int], count: int) -> Floats:
    whole = np.zeros((count, block.shape[1]), np.float32)
    whole[rows] = block
    return whole


def _megabytes(layout: Layout, *, compress: bool) -> float:
    regrets = layout.entries * (2 if compress else 4) / MEGABYTE
    return layout.megabytes(compress=compress, threads=thread_count(None)) - regrets


def _require_room(path: PathLike, needed: float) -> None:
    if needed > (room := room_megabytes()):
        cause = f"{path} needs {needed:,.0f} MB of memory, and there is room for {room:,.0f} MB."
        raise FileError(
            cause, fix=f"Close other programs, or save the solve in the small form. {how_to_allow(needed)}"
        )


def _planes(numbers: NDArray[Any]) -> bytes:
    """Every number's first byte, then every second byte, and so on: like bytes deflate better together."""
    return numbers.ravel().view(np.uint8).reshape(-1, numbers.itemsize).T.tobytes()


def _block(member: Member, rows: int, columns: int, kind: DTypeLike) -> NDArray[Any]:
    size = np.dtype(kind).itemsize
    planes = np.frombuffer(member.take(rows * columns * size), np.uint8).reshape(size, rows * columns)
    return np.stack(list(planes), axis=1).view(kind).reshape(rows, columns)
