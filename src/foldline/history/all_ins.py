"""What all-ins were worth by equity. Each is worked out when first asked for, which keeps imports fast."""

import sqlite3
from contextlib import closing, suppress
from decimal import Decimal

import numpy as np

from foldline.core.amounts import ZERO
from foldline.core.work import Progress
from foldline.history.backlog import stored_texts
from foldline.history.database import is_read_only, transaction
from foldline.history.filters import SEATS
from foldline.history.pipeline import PlayedText, process
from foldline.history.play_arrays import Column, Plays, play_id
from foldline.history.plays import ALL_IN
from foldline.history.seals import sealed, sealed_rows
from foldline.history.splitting import Skipped

_KEPT_AT_ONCE = 500  # rows

_Row = tuple[int, int, float | None]  # the hand, a place in SEATS, and the worth in big blinds


def all_in_worth(connection: sqlite3.Connection, plays: Plays, progress: Progress | None = None) -> Column:
    """For each play, its result in big blinds with the pots paid by equity. NaN where there is none."""
    places = np.flatnonzero((plays["marks"] & ALL_IN > 0) & ~np.isnan(plays["won_bb"]))
    all_ins = plays.only(places)
    known = {play_id(hand, seat): worth for hand, seat, worth in sealed_rows(connection, "all_ins")}
    ids = all_ins.ids().tolist()
    due = sorted(
        {hand for hand, each in zip(all_ins["hand"].tolist(), ids, strict=True) if each not in known}
    )
    for hand in due:  # a damaged text would pass for one that no longer reads
        sealed_rows(connection, "hands", "number = ?", (hand,))
    rows: list[_Row] = []
    found = zip(due, process(stored_texts(connection, due), worth_by_seat), strict=True)
    for done, (hand, by_seat) in enumerate(found, 1):
        if not isinstance(by_seat, Skipped):
            rows += [(hand, seat, worth) for seat, worth in by_seat.items()]
        if len(rows) >= _KEPT_AT_ONCE or done == len(due):
            known |= {play_id(number, seat): worth for number, seat, worth in rows}
            _keep(connection, rows)
            rows = []
        if progress:
            progress(done / len(due))
    column = np.full(len(plays), np.nan)
    column[places] = [known.get(each) for each in ids]
    return column


def worth_by_seat(played: PlayedText) -> dict[int, float]:
    """By place in SEATS, for those at the showdown. What the house took comes from each pot in proportion."""
    from foldline.history.pot_shares import pot_shares

    line, table = played.line, played.line.table()
    setup, pots = line.setup, table.pots()
    hands = {seat: played.hand.cards[played.players[seat] or ""] for seat in table.live}
    board = line.board[: line.actions[-1].street.board_size] if line.actions else ()
    worth = {seat: float(table.stacks[seat] - setup.stacks[seat]) for seat in hands}
    paid_out = float(1 - _taken(played) / table.pot)
    for pot, shares in zip(pots, pot_shares(hands, board, [pot.eligible for pot in pots]), strict=True):
        for seat, share in shares.items():
            worth[seat] += share * float(pot.amount) * paid_out
    return {SEATS.index(setup.seats[seat]): chips / float(setup.bb) for seat, chips in worth.items()}


def _taken(played: PlayedText) -> Decimal:
    if played.won is None or played.hand.cash_outs:  # a cash-out is not paid from the pot
        return played.hand.fees or played.rake or ZERO
    return played.line.setup.house - sum(played.won)


def _keep(reading: sqlite3.Connection, rows: list[_Row]) -> None:
    """Only to save time later, so a store that is read-only, full or busy goes without."""
    if is_read_only(reading):
        return
    path = reading.execute("PRAGMA database_list").fetchone()[2]
    with (
        suppress(sqlite3.OperationalError),
        closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection,
        transaction(connection),
    ):
        connection.executemany("REPLACE INTO all_ins VALUES (?, ?, ?, ?)", [sealed(*row) for row in rows])
