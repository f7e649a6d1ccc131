"""Showdowns between any number of ranges, by walking through every deal of hands on each board."""

from collections.abc import Callable
from math import comb

import numpy as np

from foldline.compiled.jit import inline, kernel
from foldline.showdown.evaluator import Table, evaluate, lookup_table
from foldline.showdown.seating import Numbers, Reals, Seating

_PROBES = 128
_NEXT, _GONE, _BEST, _WINNERS = range(4)  # what the walk holds on reaching each seat


def seconds_a_board(seating: Seating) -> float:
    """An estimate for one ordinary core. A few walks from a fixed seed gauge how the deals branch."""
    chance = np.random.default_rng(0)
    gone, deals = np.zeros(_PROBES, np.int64), np.ones(_PROBES)
    cards, nanoseconds = len(seating.deck), 5.0 * len(seating.keys)
    boards = comb(cards, seating.to_come)
    for seat in range(seating.players):
        masks = seating.masks[seating.hands_of(seat)]
        nanoseconds += deals.mean() * (15 + 1.5 * len(masks)) * comb(cards, seating.to_come) / boards
        free = (gone[:, None] & masks == 0).cumsum(axis=1)
        gone |= masks[(free > chance.random((_PROBES, 1)) * free[:, -1:]).argmax(axis=1)]
        deals *= free[:, -1]
        cards -= 2 - int(np.bitwise_and.reduce(masks)).bit_count()
    return 1e-9 * nanoseconds


def walker(seating: Seating) -> Callable[[Numbers, Numbers, Reals], Reals]:
    """A function from boards (keys, masks, copies) to the weight of pots that each seat takes on them."""
    table, hands = lookup_table(), (seating.starts, seating.keys, seating.masks, seating.weights)
    shares = pot_shares(seating.players)

    def walk(keys: Numbers, masks: Numbers, copies: Reals) -> Reals:
        won, strengths = np.zeros(len(shares)), np.zeros(len(seating.keys), np.int64)
        path, chances = np.zeros((seating.players, 4), np.int64), np.zeros(seating.players)
        _walk_boards(table, keys, masks, copies, *hands, strengths, path, chances, won)
        pots: Reals = (won[:, None] * shares).sum(axis=0)
        return pots

    return walk


def pot_shares(players: int) -> Reals:
    """Each seat's share of the pot, for each set of winners written as a bit for each seat."""
    wins = np.arange(1 << players)[:, None] >> np.arange(players) & 1
    shares: Reals = wins / np.maximum(wins.sum(axis=1, keepdims=True), 1)
    return shares


@inline
def winners_with(winners: int, best: int, strength: int, seat: int) -> int:
    """The set of winners once one more seat has shown its hand."""
    return winners * (strength <= best) | (strength >= best) << seat


@inline
def _last_seat(
    seat: int,
    starts: Numbers,
    masks: Numbers,
    weights: Reals,
    strengths: Numbers,
    path: Numbers,
    chance: float,
    won: Reals,
) -> None:
    gone, best, winners = path[seat, _GONE], path[seat, _BEST], path[seat, _WINNERS]
    behind = level = ahead = 0.0
    for hand in range(np.uint64(starts[seat]), np.uint64(starts[seat + 1])):
        weight = weights[hand] * (masks[hand] & gone == 0)
        behind += weight * (strengths[hand] < best)
        level += weight * (strengths[hand] == best)
        ahead += weight * (strengths[hand] > best)
    won[winners] += chance * behind
    won[winners | 1 << seat] += chance * level
    won[1 << seat] += chance * ahead


@kernel
def _walk_boards(
    table: Table,
    board_keys: Numbers,
    board_masks: Numbers,
    copies: Reals,
    starts: Numbers,
    keys: Numbers,
    masks: Numbers,
    weights: Reals,
    strengths: Numbers,
    path: Numbers,
    chances: Reals,
    won: Reals,
) -> None:
    for board in range(len(board_keys)):
        key, mask = board_keys[board], board_masks[board]
        for hand in range(len(keys)):
            if not mask & masks[hand]:
                strengths[hand] = evaluate(table, key + keys[hand], mask | masks[hand])
        path[0, _NEXT], path[0, _GONE], chances[0] = 0, mask, copies[board]
        seat = 0
        while seat >= 0:
            hand = path[seat, _NEXT]
            path[seat, _NEXT] += 1
            if seat == len(path) - 1:
                _last_seat(seat, starts, masks, weights, strengths, path, chances[seat], won)
                seat -= 1
            elif hand == starts[seat + 1]:
                seat -= 1
            elif not masks[hand] & path[seat, _GONE]:
                best, strength = path[seat, _BEST], strengths[hand]
                path[seat + 1, _NEXT] = starts[seat + 1]
                path[seat + 1, _GONE] = path[seat, _GONE] | masks[hand]
                path[seat + 1, _BEST] = max(best, strength)
                path[seat + 1, _WINNERS] = winners_with(path[seat, _WINNERS], best, strength, seat)
                chances[seat + 1] = chances[seat] * weights[hand]
                seat += 1
