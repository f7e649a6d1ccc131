"""Exact equity of 45% against 45% on one thread, beside xiapl (`pip install xiapl`)."""

from timing import best_of, report
from xiapl.card import Card
from xiapl.range import Range as PeerRange
from xiapl.simulation import SimulationOptions, calculate_range_equity
from xiapl.utils import cards_to_mask

from foldline.ranges import Range
from foldline.showdown.headsup import matchup, warm_up

HERO = "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,86s+,75s+,65s,54s,A2o+,K7o+,Q8o+,J9o+,T8o+,98o"
VILLAIN = "22+,A2s+,K2s+,Q2s+,J2s+,T4s+,95s+,84s+,74s+,63s+,53s+,43s,A5o+,K9o+,Q9o+,J9o+,T8o+,98o,87o"
FLOP = "Ks 9h 4h"
ROUNDS = 5


def our_equity(board: str) -> float:
    return matchup(Range(HERO), Range(VILLAIN), board, threads=1).equities[0]


def peer_equity(board: str) -> float:
    options = SimulationOptions.exact()
    options.threads = 1
    ranges = PeerRange.from_string(HERO), PeerRange.from_string(VILLAIN)
    mask = cards_to_mask([Card.from_string(card) for card in board.split()])
    return calculate_range_equity(*ranges, mask, options).hero_aggregate_equity


def main() -> None:
    warm_up()
    warm_up(FLOP)
    if abs(our_equity(FLOP) - peer_equity(FLOP)) > 1e-9:
        raise SystemExit("Foldline and xiapl give different equities, so their times cannot be compared.")
    flop, peer, preflop = best_of(
        ROUNDS, lambda: our_equity(FLOP), lambda: peer_equity(FLOP), lambda: our_equity("")
    )
    measured = f"{flop * 1000:.1f} ms, xiapl {peer * 1000:.0f} ms: {peer / flop:.0f}x"
    report("Flop equity, 45% against 45%", measured, "10x", peer >= 10 * flop)
    report("Preflop equity, 45% against 45%", f"{preflop * 1000:.1f} ms", "20 ms", preflop < 0.02)


if __name__ == "__main__":
    main()
