"""Equity from random deals, with its error.

Boards are cheaper to deal than hands, so each deal of hands sees several. Only the deals of hands are
independent, so the error comes from their spread.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, sqrt

import numpy as np

from foldline.compiled.jit import in_threads, inline, kernel
from foldline.core.errors import RangeError
from foldline.core.work import Progress
from foldline.showdown.dealing import dealer, draw, pick
from foldline.showdown.evaluator import CARD_KEYS, CARD_MASKS, Table, evaluate, lookup_table
from foldline.showdown.everydeal import pot_shares, winners_with
from foldline.showdown.seating import WIDEN, Numbers, Reals, Seating

MAX_PIECES = 100_000  # sampling ends here, and reports the error that it has reached

_DEALS_A_PIECE = 4096
_SEARCH_PIECES = 256  # how long to look for a first deal
_LEAST_DEALS = 2000  # of equal weight, before the spread is trusted
_Z = 1.959964  # standard errors in half of a 95% interval
_MARGIN = 1.1

# A pot is 2,520 chips, which any number of winners can split. A seat's chips from one deal take 16 bits.
_POT, _MOST_BOARDS, _WORDS = 2520, 24, 3
_BOARD_WORTH = (
    0,
    0.3,
    1.5,
    0,
    0,
    14,
)  # by cards to come: roughly, variance from the board to that from hands

# Rows of the sums for each seat, with w a deal's weight and x the seat's share of its pots.
_W, _WX, _WW, _WWX, _WWXX, _COUNT = range(6)


@dataclass(frozen=True)
class Sample:
    equities: tuple[float, ...]
    error: float  # half the width of the widest of the players' 95% intervals
    showdowns: int


def sample(
    seating: Seating, accuracy: float, seed: int | None, threads: int, progress: Progress | None = None
) -> Sample:
    """Deal until the error is at most `accuracy`. Each piece has its own seed, so threads change nothing."""
    play, boards = _player(seating, np.random.SeedSequence(seed).entropy)
    # The trial fixes the sample's size and is then dropped: stopping when a sample looks good biases it.
    trial = next((sums for sums in map(play, range(_SEARCH_PIECES)) if sums[_WW, 0]), None)
    if trial is None:
        raise RangeError(
            "These ranges can never, or almost never, be dealt together: "
            f"{_SEARCH_PIECES * _DEALS_A_PIECE:,} tries all gave two players the same card.",
            fix=WIDEN,
        )
    planned = min(ceil(_MARGIN * (_error(trial) / accuracy) ** 2), MAX_PIECES)
    total = np.zeros_like(trial)
    pieces = range(_SEARCH_PIECES, _SEARCH_PIECES + MAX_PIECES)
    for done, sums in enumerate(in_threads(play, pieces, threads), start=1):
        total += sums
        if progress:
            progress(min(done / planned, 1))
        if done >= planned and _worth(total) >= _LEAST_DEALS and _error(total) <= accuracy:
            break
    if _worth(total) < _LEAST_DEALS:
        raise RangeError("These ranges can be dealt together too rarely to sample them.", fix=WIDEN)
    return Sample(seating.as_given(total[_WX] / total[_W]), _error(total), int(total[_COUNT, 0]) * boards)


def _worth(sums: Reals) -> float:
    """How many deals of equal weight these are as good as."""
    return float(sums[_W, 0] ** 2 / sums[_WW, 0]) if sums[_WW, 0] else 0.0


def _error(sums: Reals) -> float:
    mean = sums[_WX] / sums[_W]
    spread = (sums[_WWXX] - 2 * mean * sums[_WWX] + mean**2 * sums[_WW]).max()
    unseen = 3 / _worth(sums)  # how likely an outcome may be, at 95%, that never came up
    return min(max(_Z * sqrt(max(spread, 0)) / float(sums[_W, 0]), unseen), 1.0)


def _player(seating: Seating, entropy: int | Sequence[int] | None) -> tuple[Callable[[int], Reals], int]:
    """A function that plays a numbered piece and returns its sums; and the boards that each deal sees."""
    deal, work = dealer(seating)
    boards = min(max(round(sqrt(_BOARD_WORTH[seating.to_come] * (4 + work))), 1), _MOST_BOARDS)
    chips = np.zeros((1 << seating.players, 4 * _WORDS), np.int64)
    chips[:, : seating.players] = np.rint(_POT * pot_shares(seating.players))
    payouts = (chips.reshape(-1, _WORDS, 4) << 16 * np.arange(4)).sum(axis=2)
    cards = np.column_stack((CARD_KEYS, CARD_MASKS))
    deck, (key, mask) = cards[list(seating.deck)], cards[list(seating.board)].sum(axis=0)
    table, hands = lookup_table(), (seating.keys, seating.masks)

    def play(piece: int) -> Reals:
        seeds = np.random.SeedSequence(entropy, spawn_key=(piece,)).generate_state(2, np.uint64)
        for_hands, for_boards = seeds.view(np.int64).tolist()
        deals, weights = deal(for_hands, _DEALS_A_PIECE)
        sums = np.zeros((6, seating.players))
        scratch = np.empty(len(deck) + 1, np.int64), np.empty((seating.players, 2), np.int64)
        board = key, mask, seating.to_come, boards
        _play(table, for_boards, deals, weights, *hands, deck, *board, payouts, *scratch, sums)
        sums[_W], sums[_WW], sums[_COUNT] = weights.sum(), (weights**2).sum(), len(weights)
        return sums

    return play, boards


@inline
def _take_hands(
    deal: int, deals: Numbers, keys: Numbers, masks: Numbers, deck: Numbers, held: Numbers, stub: Numbers
) -> int:
    """Put a deal's hands in `held` and the rest of the deck in `stub`, and count that rest."""
    gone = left = 0
    for seat in range(len(held)):
        hand = np.uint64(deals[deal, seat])
        held[seat, 0], held[seat, 1] = keys[hand], masks[hand]
        gone |= masks[hand]
    for card in range(len(deck)):
        stub[np.uint64(left)] = card
        left += deck[card, 1] & gone == 0
    return left


@inline
def _winners(table: Table, key: int, mask: int, held: Numbers) -> np.uint64:
    best = winners = 0
    for seat in range(len(held)):
        strength = evaluate(table, key + held[seat, 0], mask | held[seat, 1])
        winners = winners_with(winners, best, strength, seat)
        best = max(best, strength)
    return np.uint64(winners)


@kernel
def _play(
    table: Table,
    seed: int,
    deals: Numbers,
    weights: Reals,
    keys: Numbers,
    masks: Numbers,
    deck: Numbers,
    board_key: int,
    board_mask: int,
    to_come: int,
    boards: int,
    payouts: Numbers,
    stub: Numbers,
    held: Numbers,
    sums: Reals,
) -> None:
    state = np.uint64(seed)
    for deal in range(len(deals)):
        left = size = _take_hands(deal, deals, keys, masks, deck, held, stub)
        first = second = third = 0
        for _ in range(boards):
            if left < to_come:  # until then boards share no card, which evens out their luck
                left = size
            state, fraction = draw(state)
            key, mask = board_key, board_mask
            for _ in range(to_come):
                place, fraction = pick(fraction, left)
                left -= 1
                card = np.uint64(stub[np.uint64(place)])
                stub[np.uint64(place)] = stub[np.uint64(left)]
                stub[np.uint64(left)] = card
                key += deck[card, 0]
                mask |= deck[card, 1]
            winners = _winners(table, key, mask, held)
            first += payouts[winners, 0]
            second += payouts[winners, 1]
            third += payouts[winners, 2]
        weight = weights[deal]
        for seat in range(len(held)):
            word = first if seat < 4 else second if seat < 8 else third
            won = weight * (word >> 16 * (seat & 3) & 0xFFFF) / (_POT * boards)
            sums[_WX, seat] += won
            sums[_WWX, seat] += weight * won
            sums[_WWXX, seat] += won * won
