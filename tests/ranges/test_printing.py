import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from foldline.core.errors import RangeError
from foldline.ranges import Range
from foldline.ranges.combos import CELL_OF, COMBOS
from foldline.ranges.printing import DIALECTS

WEIGHTS = st.sampled_from([0, 0.5, 1]) | st.floats(0, 1)
BOARDS = st.lists(st.integers(0, 51), min_size=3, max_size=5, unique=True)


@st.composite
def ranges(draw):
    cells = np.zeros(169)
    for start, length, weight in draw(st.lists(st.tuples(st.integers(0, 168), st.integers(1, 169), WEIGHTS))):
        cells[start : start + length] = weight
    weights = cells[CELL_OF]
    for combo, weight in draw(st.lists(st.tuples(st.integers(0, COMBOS - 1), WEIGHTS))):
        weights[combo] = weight
    return Range.from_weights(weights)


@given(ranges(), BOARDS)
def test_print_then_parse_gives_the_same_weights(hands, board):
    assert Range(hands.text) == hands
    assert Range(hands.text).warnings == ()
    assert Range(hands.text_on(board), board) == hands.without(board)


@given(ranges(), st.sampled_from([dialect for dialect in DIALECTS if dialect != "equilab"]))
def test_exports_read_back(hands, dialect):
    assert Range(hands.export(dialect)) == hands


def test_the_longest_text_is_within_the_limit():
    hands = Range.from_weights(np.arange(1, COMBOS + 1) * 5e-324)
    assert Range(hands.export("gto-wizard")) == hands


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("AA,KK,QQ,99,88,AKs,AKo,AQs,AQo", "QQ+,99-88,AQ+"),
        ("A2s,A3s,A4s,KQo,7h6h", "A4s-A2s,KQo,7h6h"),
        ("AA:1e-7,KK:50%", "AA:0.0000001,KK:0.5"),
        ("any:0.5", "random:0.5"),
        ("AA:0", ""),
    ],
)
def test_compact_text(typed, printed):
    assert str(Range(typed)) == printed


def test_blocked_combos_do_not_break_up_text_on_a_board():
    assert Range("77,AK", "Kh7h2c").text_on("Kh7h2c") == "77,AK"
    assert Range("77", "Kh7h2c").text == "7s7d,7s7c,7d7c"
    assert Range("22+", "7s7d7c").text_on("7s7d7c") == "22+"


@pytest.mark.parametrize(
    ("typed", "dialect", "text"),
    [
        ("KK+,AK:0.5", "pio", "AA,KK,AKs:0.5,AKo:0.5"),
        ("KK+,QQ:0.255,AKs:0.255", "GTO+", "KK+,[25.5]QQ,AKs[/25.5]"),
        ("AcKc:0.35,2d2c", "gto-wizard", "2d2c: 1,AcKc: 0.35"),
        ("KK+,AK", "equilab", "KK+, AKs, AKo"),
    ],
)
def test_dialects(typed, dialect, text):
    assert Range(typed).export(dialect) == text


@pytest.mark.parametrize(("dialect", "said"), [("equilab", "no weights"), ("flopzila", "mean flopzilla")])
def test_an_export_that_cannot_be_made_is_refused(dialect, said):
    with pytest.raises(RangeError, match=said):
        Range("AA:0.5").export(dialect)
