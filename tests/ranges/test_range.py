import pickle

import numpy as np
import pytest

from foldline.core.errors import RangeError
from foldline.ranges import Range
from foldline.ranges.combos import CELL_NAMES, CELL_OF, COMBO_CARDS, COMBO_NAMES, blocked_by, combo_index


def test_combos_are_in_pio_order():
    assert COMBO_NAMES[:4] == ("2d2c", "2h2c", "2h2d", "2s2c")
    assert combo_index("AhAs") == 51 * 50 // 2 + 50
    assert COMBO_CARDS[combo_index("4hKh")].tolist() == [46, 10]
    assert blocked_by("Kh7h2c").sum() == 1326 - 49 * 48 // 2


def test_the_grid_has_suited_hands_above_the_diagonal():
    assert [CELL_NAMES[cell] for cell in (0, 1, 12, 13, 168)] == ["AA", "AKs", "A2s", "AKo", "22"]
    assert [CELL_NAMES[CELL_OF[combo_index(hand)]] for hand in ("Kh4h", "Kh4s", "4h4s")] == [
        "K4s",
        "K4o",
        "44",
    ]


def test_a_range_is_a_value():
    hands = Range("AA,AKs:50")
    copy = pickle.loads(pickle.dumps(hands))
    assert {hands, copy, Range("AKs:0.5,AA")} == {hands}
    assert copy.warnings == hands.warnings != ()
    assert hash(Range.from_weights(-np.zeros(1326))) == hash(Range())
    with pytest.raises(ValueError, match="read-only"):
        copy.weights[0] = 1


def test_weights_are_copied_in():
    weights = np.ones(1326)
    hands = Range.from_weights(weights)
    weights[:] = 0
    assert hands.combos == 1326


@pytest.mark.parametrize("weights", [[1] * 169, [2] * 1326, [-0.1] * 1326, [np.nan] * 1326, "AA", None])
def test_bad_weights_are_refused(weights):
    with pytest.raises(RangeError):
        Range.from_weights(weights)


def test_looking_up_hands():
    hands = Range("AKs:0.126")
    assert (hands["Kh Ah"], hands.rounded(2)["AhKh"]) == (0.126, 0.13)
    assert "AhKh" in hands
    assert "AhKd" not in hands


@pytest.mark.parametrize("hands", ["AK,77", Range("AK,77")])
def test_a_board_removes_blocked_combos(hands):
    assert Range.of(hands, "Kh7h2c").combos == 12 + 3


def test_an_empty_range_is_refused_with_the_reason():
    Range("KK").require_hands("Hero's range", "Kh7h2c")
    with pytest.raises(RangeError, match=r"Hero's range is empty\."):
        Range().require_hands("Hero's range")
    with pytest.raises(RangeError, match=r"blocked by Kh\."):
        Range("KhKs").require_hands("Hero's range", "Kh7h2c")
