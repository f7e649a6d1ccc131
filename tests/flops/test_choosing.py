from collections import Counter
from math import comb

import pytest

from foldline.core.cards import format_cards, parse_board
from foldline.core.errors import CardError
from foldline.flops.choosing import distinct_flops, listed_flops, subset
from foldline.flops.texture import texture_of
from foldline.showdown.suits import RENAMINGS


@pytest.fixture(scope="module")
def every():
    return distinct_flops(RENAMINGS)


def weights(flops, by):
    counts = Counter()
    for flop in flops:
        counts[getattr(texture_of(flop.board), by)] += flop.weight
    return counts


def test_the_distinct_flops_weigh_as_much_as_all(every):
    assert len(every) == 1755
    assert sum(flop.weight for flop in every) == comb(52, 3)


def test_textures_are_as_common_as_counting_says(every):
    assert weights(every, "paired") == {"trips": 13 * 4, "paired": 13 * 6 * 48, "unpaired": comb(13, 3) * 64}
    suits = {"monotone": 4 * comb(13, 3), "two-tone": 4 * comb(13, 2) * 39, "rainbow": 4 * 13**3}
    assert weights(every, "suits") == suits
    high = {rank: comb(4 * n + 4, 3) - comb(4 * n, 3) for n, rank in enumerate("23456789TJQKA")}
    assert weights(every, "high_card") == high
    # Ten straights of ten triples each; the nine neighbouring pairs share four triples.
    assert weights(every, "connected")["connected"] == (10 * 10 - 9 * 4) * 64


@pytest.mark.parametrize(
    ("board", "kind"),
    [("As4d2c", "connected"), ("Kh8h7c", "draws"), ("AsKd2c", "disconnected"), ("Ks7d2c", "disconnected")],
)
def test_connectedness(board, kind):
    assert texture_of(parse_board(board)).connected == kind


@pytest.mark.parametrize("count", [1, 2, 10, 25, 100, 1000, 1754, 1755])
def test_a_subset_is_distinct_and_weighs_as_much_as_all(every, count):
    chosen = subset(every, count)
    assert len({flop.board for flop in chosen}) == count
    assert min(flop.weight for flop in chosen) > 0
    assert sum(flop.weight for flop in chosen) == pytest.approx(22_100)


@pytest.mark.parametrize("count", [0, -1, 1756])
def test_a_subset_has_limits(every, count):
    with pytest.raises(CardError, match="from 1 to 1,755"):
        subset(every, count)


def test_a_list_keeps_its_order():
    assert [format_cards(flop.board) for flop in listed_flops("Jh8h4h, Ks7d2c")] == ["Jh8h4h", "Ks7d2c"]


@pytest.mark.parametrize(
    ("text", "cause"), [("Ks7d", "not a flop"), ("Ks7d2c,2c7dKs", "twice"), (",", "empty")]
)
def test_a_bad_list_is_refused(text, cause):
    with pytest.raises(CardError, match=cause):
        listed_flops(text)
