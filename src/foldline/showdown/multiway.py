"""Equity between three to nine ranges: exact when that is quick, and otherwise sampled."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import comb, factorial, prod

import numpy as np
from numba.core import event

from foldline.compiled.jit import in_threads
from foldline.core.cards import Cards
from foldline.core.work import Progress, thread_count
from foldline.ranges import Range
from foldline.showdown import everydeal, threeway
from foldline.showdown.lookup import LANE, SUIT_SHIFT, lookup_table
from foldline.showdown.runouts import runouts
from foldline.showdown.sampling import sample
from foldline.showdown.seating import Numbers, Reals, Seating, never_dealt
from foldline.showdown.suits import twin_suits

EXACT_SECONDS = 5.0  # by estimate and for one core, so that neither the machine nor threads change an answer

_PIECE_SECONDS = 0.02
_MERGE_SECONDS = 3e-7  # for each board
_MERGE_HOPE = 30  # how many times fewer boards merging may leave, for ranges too wide to do without it


@dataclass(frozen=True)
class Multiway:
    equities: tuple[float, ...]
    error: float | None = None  # half the width of the 95% interval, when sampled
    showdowns: int | None = None  # how many were sampled


def multiway(
    ranges: Sequence[Range],
    board: Cards,
    dead: Cards,
    accuracy: float,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Multiway:
    """Wins plus shared ties, over all run-outs and all hands that can be dealt together."""
    seating, threads = Seating.of(ranges, board, dead), thread_count(threads)
    if equities := _exact(seating, threads, progress):
        return Multiway(equities)
    found = sample(seating, accuracy, seed, threads, progress)
    return Multiway(found.equities, found.error, found.showdowns)


def _exact(seating: Seating, threads: int, progress: Progress | None) -> tuple[float, ...] | None:
    """Nothing, when it would take too long."""
    each, method = _cheapest(seating)
    twins = twin_suits(seating.by_combo.view(np.int64), seating.board, seating.dead)
    fewest = comb(len(seating.deck), seating.to_come) / prod(factorial(len(group)) for group in twins)
    if fewest * each > EXACT_SECONDS * _MERGE_HOPE:
        return None
    keys, masks, alike = runouts(seating.board, seating.deck, twins)
    copies = alike.astype(np.float64)
    if each > 2 * _MERGE_SECONDS:
        keys, masks, copies = _merged(keys, masks, copies, seating.held)
    if len(keys) * each > EXACT_SECONDS:
        return None

    play, size = method(seating), max(int(_PIECE_SECONDS / each), 1)
    play(keys[:0], masks[:0], copies[:0])  # load the kernel once, before threads queue for it
    cuts = [slice(start, start + size) for start in range(0, len(keys), size)]
    pots = np.zeros(seating.players)
    answers = in_threads(lambda cut: play(keys[cut], masks[cut], copies[cut]), cuts, min(threads, len(cuts)))
    for done, answer in enumerate(answers, start=1):
        pots += answer
        if progress:
            progress(done / len(cuts))
    if not pots.any():
        raise never_dealt()
    pots = np.maximum(pots, 0)  # rounding can leave a player who never wins just under zero
    return seating.as_given(pots / pots.sum())


def _cheapest(
    seating: Seating,
) -> tuple[float, Callable[[Seating], Callable[[Numbers, Numbers, Reals], Reals]]]:
    """The seconds that a board takes by the quicker exact method, and that method."""
    walking = everydeal.seconds_a_board(seating)
    if seating.players == 3:
        sweeping = threeway.seconds_a_board(seating)
        if sweeping < walking and threeway.is_precise(seating):
            return sweeping, threeway.sweeper
    return walking, everydeal.walker


def _merged(keys: Numbers, masks: Numbers, copies: Reals, held: int) -> tuple[Numbers, Numbers, Reals]:
    """A card's suit matters only if it blocks a hand or can make a flush. Merge boards otherwise alike."""
    matters = np.full(len(keys), held)
    for suit in range(4):
        matters[keys >> SUIT_SHIFT + 4 * suit & 0xF >= 3] |= 0x1FFF << LANE * suit
    _, suited = np.unique(masks & matters, return_inverse=True)
    ranks = keys & (1 << SUIT_SHIFT) - 1
    kinds, kind = np.unique(suited << SUIT_SHIFT | ranks, return_inverse=True)
    example = np.empty(len(kinds), np.int64)
    example[kind] = np.arange(len(keys))
    return keys[example], masks[example], np.bincount(kind, copies).astype(np.float64)


@contextmanager
def loading_time() -> Iterator[Callable[[], float]]:
    """Gives the seconds spent so far on loading or compiling kernels, so that a timing can leave them out.

    Which kernels are needed shows only during the work, and compiling them all first would be slow.
    """
    lookup_table()
    listener = event.TimingListener()
    with event.install_listener("numba:compiler_lock", listener):
        yield lambda: listener.duration if listener.done else 0.0
