"""Make preflop/data/threeway.npz: how three classes of hand finish at showdown. It takes about a minute.

For each three classes it samples deals, and splits a tie evenly among the orders that it could be. The
table of 169 x 169 x 169 chances is cut to its leading 32 directions, which also averages out the noise.
"""

from pathlib import Path

import numpy as np

from foldline.compiled.jit import in_threads, kernel
from foldline.preflop.classes import pairings
from foldline.ranges.combos import CELL_COMBOS
from foldline.showdown.evaluator import CARD_KEYS, CARD_MASKS, COMBO_KEYS, COMBO_MASKS, evaluate, lookup_table

OUT = Path(__file__).parents[1] / "src/foldline/preflop/data/threeway.npz"
RANK = 32
# By class. Three classes get the fewest of theirs: strong hands are the ones that get all-in three ways.
PLACES = np.argsort(np.argsort(-(pairings()[0] * pairings()[1]).sum(axis=1)))
DEALS = np.select([PLACES < 20, PLACES < 55], [30_000, 2000], 400)
COUNTS = np.array([len(combos) for combos in CELL_COMBOS])
COMBOS = np.array([np.resize(combos, 12) for combos in CELL_COMBOS])


@kernel
def fill(first: int, lookup: np.ndarray, table: np.ndarray) -> None:
    """Each entry: the chance that the three can be dealt together, and then finish in this order."""
    state, pairs = np.uint64(first + 1), np.empty((144, 2), np.int64)
    one = COMBOS[first, 0]
    for second in range(first, 169):
        for third in range(second, 169):
            count = 0
            for two in COMBOS[second, : COUNTS[second]]:
                for three in COMBOS[third, : COUNTS[third]]:
                    if not (
                        COMBO_MASKS[one] & COMBO_MASKS[two]
                        or (COMBO_MASKS[one] | COMBO_MASKS[two]) & COMBO_MASKS[three]
                    ):
                        pairs[count, 0], pairs[count, 1] = two, three
                        count += 1
            seen, deals = np.zeros((3, 3, 3)), min(DEALS[first], DEALS[second], DEALS[third])
            for deal in range(deals if count else 0):
                two, three = pairs[deal * count // deals]
                used, key, mask, dealt = COMBO_MASKS[one] | COMBO_MASKS[two] | COMBO_MASKS[three], 0, 0, 0
                while dealt < 5:
                    state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
                    card = (state >> np.uint64(32)) * np.uint64(52) >> np.uint64(32)
                    if not CARD_MASKS[card] & (used | mask):
                        key, mask, dealt = key + CARD_KEYS[card], mask | CARD_MASKS[card], dealt + 1
                a = evaluate(lookup, key + COMBO_KEYS[one], mask | COMBO_MASKS[one])
                b = evaluate(lookup, key + COMBO_KEYS[two], mask | COMBO_MASKS[two])
                c = evaluate(lookup, key + COMBO_KEYS[three], mask | COMBO_MASKS[three])
                seen[(a > b) + (a > c), (b > a) + (b > c), (c > a) + (c > b)] += 1
            classes, share = (first, second, third), count / (COUNTS[second] * COUNTS[third] * deals)
            for x, y, z in ((0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)):
                chance = seen[0, 0, 0] / 6
                for top, middle, part in ((2, 1, 1.0), (2, 0, 0.5), (1, 1, 0.5)):
                    beaten = np.zeros(3, np.int64)
                    beaten[x], beaten[y] = top, middle
                    chance += part * seen[beaten[0], beaten[1], beaten[2]]
                table[classes[x], classes[y], classes[z]] = chance * share


def main() -> None:
    table, lookup = np.zeros((169,) * 3, np.float32), lookup_table()
    list(in_threads(lambda first: fill(first, lookup, table), range(169)))
    # Strong hands' errors count for more.
    wins = table.sum(axis=(1, 2))
    scale = (wins / wins.max()) ** 2 + 0.1
    scaled = table * scale[:, None, None] * scale[:, None] * scale
    unfolded = [np.moveaxis(scaled, axis, 0).reshape(169, -1) for axis in range(3)]
    directions = np.linalg.eigh(sum(rows @ rows.T for rows in unfolded).astype(float))[1][:, -RANK:]
    core = np.einsum("xyz,xa,yb,zc->abc", scaled, directions, directions, directions, optimize=True)
    np.savez_compressed(
        OUT, basis=(directions / scale[:, None]).astype(np.float32), core=core.astype(np.float32)
    )


if __name__ == "__main__":
    main()
