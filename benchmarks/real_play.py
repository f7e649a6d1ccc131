"""How well a stated equity predicts real play: the Pluribus hands, in which every player's cards are known.

    python benchmarks/real_play.py [FOLDER] [--every N]

At each first bet of a street, the next player's equity, as `spot` states it with no range typed, is set
beside their result against the real cards of those who are in: a win, a tie or a loss on the river, and
their equity before it. The peers are the named ranges cut to MDF, and a constant.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

import foldline
from foldline.core.cards import Street, format_cards
from foldline.study.game.street_game import before
from foldline.study.leaks.hands import RealHand
from foldline.table import Move

HISTORIES = Path(__file__).parents[2] / "shared" / "histories" / "phh"


def first_bets(hand: RealHand) -> Iterator[tuple[str, int]]:
    """Each one's kind, and its place among the actions."""
    for at, action in enumerate(hand.line.actions[:-1]):
        if action.kind is Move.BET and action.street:
            if len(before(hand.line, Street.FLOP).table().live) > 2:
                yield "multiway pots, any street", at
            elif action.street > Street.FLOP:
                yield f"{action.street} bets", at


def measure(hand: RealHand) -> list[tuple[str, float, float, float]]:
    """For each bet: its kind, the equity by the solve and by MDF, and the result."""
    rows = []
    for kind, at in first_bets(hand):
        line = hand.line.up_to(at + 1)
        cards = hand.cards[line.setup.seats[line.table().hero]]
        solved, named = (
            foldline.study_spot(line, hand=cards, narrow=each, threads=1).hand for each in ("solve", "mdf")
        )
        shown = [format_cards(each) for each in (cards, *(hand.cards[seat] for seat in solved.against))]
        rows.append(
            (kind, solved.equity, named.equity, foldline.equity(*shown, board=line.board).equities[0])
        )
    return rows


def main(folder: Path, every: int) -> None:
    if not (files := sorted(folder.glob("pluribus-*"))):
        print(f"There are no Pluribus hands in {folder}.")
        return
    hands = [hand for hand in foldline.read_hands(*files).hands if any(first_bets(hand))][::every]
    by_kind = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for done, rows in enumerate(pool.map(measure, hands), 1):
            print(f"{done} of {len(hands)} hands", end="\r", file=sys.stderr)
            for kind, *figures in rows:
                by_kind[kind].append(figures)
    for kind, rows in sorted(by_kind.items()):
        solved, named, real = np.array(rows).T
        print(f"{kind}: {len(real)}, with a mean result of {real.mean():.1%}")
        for name, stated in (
            ("solved", solved),
            ("by MDF", named),
            ("a constant", np.full_like(real, real.mean())),
        ):
            print(f"  {name:<11} mean {stated.mean():.1%}, squared error {np.mean((stated - real) ** 2):.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=HISTORIES)
    parser.add_argument("--every", type=int, default=1, help="take only each Nth hand")
    asked = parser.parse_args()
    main(asked.folder, asked.every)
