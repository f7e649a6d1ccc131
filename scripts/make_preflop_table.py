"""Make src/foldline/showdown/preflop.npz by playing every pair of hands on every board."""

from pathlib import Path

import numpy as np

from foldline.compiled.jit import in_threads, kernel
from foldline.core.cards import DECK
from foldline.core.files import replacing
from foldline.showdown.evaluator import COMBO_KEYS, COMBO_MASKS, STRONGEST, evaluate, lookup_table
from foldline.showdown.preflop import TABLE_FILE, table_layout
from foldline.showdown.runouts import runouts
from foldline.showdown.suits import ALL_ALIKE, RENAMINGS, renamed_combos

TARGET = Path(__file__).resolve().parents[1] / "src" / "foldline" / "showdown" / TABLE_FILE
COMBOS = len(COMBO_KEYS)
BOARDS_A_PIECE = 1024  # each stands for at most 24, so a piece's counts fit in 16 bits


@kernel
def count_wins(table, keys, masks, copies):
    """On how many of these boards each combo beats each other. A blocked combo neither wins nor loses."""
    as_winner = np.zeros((COMBOS, len(keys)), np.int16)
    as_loser = np.full((COMBOS, len(keys)), STRONGEST, np.int16)
    for combo in range(COMBOS):
        for board in range(len(keys)):
            if not masks[board] & COMBO_MASKS[combo]:
                strength = evaluate(table, keys[board] + COMBO_KEYS[combo], masks[board] | COMBO_MASKS[combo])
                as_winner[combo, board] = as_loser[combo, board] = strength
    wins = np.zeros((COMBOS, COMBOS), np.int16)
    for hero in range(COMBOS):
        for villain in range(COMBOS):
            if not COMBO_MASKS[hero] & COMBO_MASKS[villain]:
                won = np.int16(0)
                for board in range(len(keys)):
                    won = np.int16(won + copies[board] * (as_winner[hero, board] > as_loser[villain, board]))
                wins[hero, villain] = won
    return wins


def main() -> None:
    table, pieces = lookup_table(), runouts((), DECK, ALL_ALIKE).pieces(BOARDS_A_PIECE)
    wins = np.zeros((COMBOS, COMBOS), np.int64)
    for counted in in_threads(lambda piece: count_wins(table, *piece), pieces):
        wins += counted
    # One board was played for all that are like it, so a matchup's count is the mean over its renamings.
    leaders, _, _ = table_layout()
    total = sum(wins[np.ix_(combos[leaders], combos)] for combos in map(renamed_combos, RENAMINGS))
    with replacing(TARGET) as file:
        np.savez_compressed(file, wins=(total // len(RENAMINGS)).astype("<u4"))
    print(f"Wrote {TARGET} ({TARGET.stat().st_size:,} bytes)")


if __name__ == "__main__":
    main()
