from decimal import Decimal
from random import Random

import numpy as np
import pytest

from foldline.core.cards import parse_hand
from foldline.ranges.combos import COMBO_CARDS
from foldline.study.playing.opponents import SimpleOpponents, assumed_range
from foldline.study.playing.practice import Practice
from foldline.table import Line, Move

FLOP = "6max 0.5/1 100bb: BTN r2.5, BB c | Ks8d3h"


def moves(text, count=1500):
    """What hands drawn from the seat's range do."""
    line, rng = Line.parse(text), Random(0)
    table = line.table()
    weights = assumed_range(line, table.hero).weights
    hands = rng.choices(COMBO_CARDS.tolist(), weights, k=count)
    return [SimpleOpponents().choose(table, parse_hand(hand), rng)[0] for hand in hands]


@pytest.mark.parametrize(
    ("text", "folds"),
    [
        ("6max 0.5/1 100bb: BTN r15, BB", 15 / 16.5),
        (f"{FLOP} x, b2", 2 / 7.5),
        (f"{FLOP} x, b11", 11 / 16.5),
        (f"{FLOP} x, b2, c | 2c x, b9.5", 1 / 2),
        ("6max 0.5/1 100bb: CO r3, BTN c, BB c | Ks8d3h BB b9.5", 0.5**0.5),
    ],
)
def test_they_fold_what_mdf_allows(text, folds):
    played = moves(text)
    assert np.mean([move is Move.FOLD for move in played]) == pytest.approx(folds, abs=0.04)
    assert Move.RAISE in played


def test_they_bet_the_top_and_the_bottom():
    table, rng = Line.parse(f"{FLOP} x, x | 2c x, x | Jd x").table(), Random(0)

    def played(hand):
        return {SimpleOpponents().choose(table, parse_hand(hand), rng)[0] for _ in range(20)}

    assert played("KhKd") == played("5s4s") == {Move.BET, Move.CHECK}
    assert played("Ah3s") == {Move.CHECK}


@pytest.mark.parametrize(
    ("text", "hand", "move"),
    [
        ("", "AsAh", (Move.RAISE, Decimal("2.5"))),
        ("", "7s2h", (Move.FOLD, None)),
        ("CO r2.5, BTN", "AsAh", (Move.RAISE, Decimal("7.5"))),
    ],
)
def test_preflop_follows_the_named_ranges(text, hand, move):
    table = Line.parse(f"6max 0.5/1 100bb: {text}").table()
    assert SimpleOpponents().choose(table, parse_hand(hand), Random(0)) == move


@pytest.mark.parametrize("game", ["2max 0.5/1 15bb", "9max 100/200 40bb BB=900 ante 25", "6max 1/2 200bb"])
def test_they_answer_any_play_legally(game):
    setup = Line.parse(game).setup
    for seed in range(5):
        practice, rng = Practice.deal(setup, hero=0, seed=seed), Random(seed)
        while practice.outcome is None:
            if not practice.step():
                table = practice.table
                if table.decision().can_wager and rng.random() < 0.5:
                    practice.act(table.wager_move, table.decision().legal(table.pot * rng.randint(1, 8) / 4))
                else:
                    practice.act("c" if table.to_call else "x")
        assert sum(practice.outcome.net) == 0
