"""A best response at push/fold, from real deals. It imports nothing of Foldline's.

Seats are in order of action, and each chooses once: to fold, or to put in its stack. A strategy maps the
choices made so far (a tuple of booleans) to how often each hand, by name, goes in.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement, product

import numpy as np
from phevaluator import evaluate_cards

RANKS = "23456789TJQKA"  # a card is 4 * rank + suit, as in phevaluator
NAMES = [
    RANKS[max(a, b)] + RANKS[min(a, b)] + ("s" if a > b else "o" if a < b else "")
    for a, b in product(range(13), repeat=2)
]
NO_FLUSH = 9999
DECKS_AT_ONCE = 25_000


@cache
def _strengths():
    """phevaluator's verdict on every seven ranks, and on every flush. Lower is better."""
    plain = {
        sum(5**rank for rank in ranks): evaluate_cards(*(4 * rank + at % 4 for at, rank in enumerate(ranks)))
        for ranks in combinations_with_replacement(range(13), 7)
        if all(ranks[at] != ranks[at + 4] for at in range(3))
    }
    flushes = np.full(2**13, NO_FLUSH)
    for size in (5, 6, 7):
        for ranks in combinations(range(13), size):
            flushes[sum(2**rank for rank in ranks)] = evaluate_cards(*(4 * rank for rank in ranks))
    keys = sorted(plain)
    return np.array(keys), np.array([plain[key] for key in keys]), flushes


def strength(cards):
    """Of each column of seven cards."""
    keys, plain, flushes = _strengths()
    ranks, suits = np.divmod(np.arange(52), 4)
    best = plain[np.searchsorted(keys, (5**ranks)[cards].sum(axis=0))]
    held = (2 ** (13 * suits + ranks))[cards].sum(axis=0)
    for suit in range(4):
        best = np.minimum(best, flushes[(held >> 13 * suit) % 2**13])
    return best


@cache
def deals(count):
    """By seat and deal, for three seats: the hand's number in NAMES, and how many of the others beat it."""
    rng, hands, places = np.random.default_rng(0), [], []
    for _ in range(count // (4 * DECKS_AT_ONCE)):
        decks = rng.permuted(np.tile(np.arange(52), (DECKS_AT_ONCE, 1)), axis=1)
        cards = decks[:, :44].reshape(-1, 11).T.copy()  # four deals from a deck
        holes, board = cards[:6].reshape(3, 2, -1), cards[6:]
        high, low = holes.max(axis=1) // 4, holes.min(axis=1) // 4
        suited = holes[:, 0] % 4 == holes[:, 1] % 4
        hands.append(np.where(suited, 13 * high + low, 13 * low + high).astype(np.uint8))
        shown = np.array([strength(np.vstack([hole, board])) for hole in holes])
        places.append((shown[:, None] > shown).sum(axis=1).astype(np.uint8))
    return np.hstack(hands), np.hstack(places)


def winnings(stacks, blinds, went_in, places):
    """By seat. Each layer of the pot goes to the best hands that paid for it."""
    seats = range(len(stacks))
    paid = [stacks[seat] if went_in[seat] else blinds[seat] for seat in seats]
    won, floor = [-amount for amount in paid], 0
    for level in sorted(set(paid) - {0}):
        payers = [seat for seat in seats if paid[seat] >= level]
        live = [seat for seat in payers if went_in[seat]]
        winners = [seat for seat in live if places[seat] == min(places[each] for each in live)]
        for seat in winners:
            won[seat] += (level - floor) * len(payers) / len(winners)
        floor = level
    return won


def judge(stacks, blinds, strategy, count):
    """By seat: the EV of the strategy, and what the best reply to it gains.

    The reply is chosen on the deals that it is scored on, so on average the noise only adds to a gain.
    """
    seats = len(stacks)
    hands, places = (each[:seats] for each in deals(count))
    order = np.ravel_multi_index(places, (3,) * seats)
    shares = {before: np.array([play[name] for name in NAMES]) for before, play in strategy.items()}
    worth = {before: np.zeros((2, len(NAMES))) for before in strategy}  # of folding and of going in

    def value(before):
        """By seat and deal, from here on, and with the chance that each deal comes here left out."""
        if before not in strategy:
            went_in = (*before, True)[:seats]  # the big blind wins when all fold to it
            table = [winnings(stacks, blinds, went_in, each) for each in product(range(3), repeat=seats)]
            return np.array(table, np.float32).T[:, order]
        seat, reach = len(before), np.ones(len(order), np.float32)
        for earlier, went in enumerate(before):
            share = shares[before[:earlier]].astype(np.float32)[hands[earlier]]
            reach *= share if went else 1 - share
        out, inside = value((*before, False)), value((*before, True))
        for row, after in enumerate((out, inside)):
            worth[before][row] = np.bincount(hands[seat], reach * after[seat], len(NAMES)) / len(order)
        return out + shares[before].astype(np.float32)[hands[seat]] * (inside - out)

    evs, gains = value(()).mean(axis=1, dtype=float), np.zeros(seats)
    for before, (out, inside) in worth.items():
        gains[len(before)] += (np.maximum(out, inside) - out - shares[before] * (inside - out)).sum()
    return evs, gains
