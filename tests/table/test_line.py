from contextlib import suppress
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foldline.core.errors import FoldlineError, LineError
from foldline.table import Line
from foldline.table.line import MAX_LINE_CHARACTERS

HAND = "6max 0.5/1 100bb: BTN r2.5, BB c | 6s4d2h x, b1.5, c | 2c x, b4.5, c | 7h x, b13.5"
FLOP = "2max 0.5/1 100bb: SB r5, BB c | Kh7h2c"


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("6MAX $0.50/$1.00", "6max 0.5/1 100bb"),
        ("6-max 0,5/1 55 bb", "6max 0.5/1 55bb"),
        ("6max 0,50 € / 1 € 80 €", "6max 0.5/1 80bb"),
        ("6max 0.5/1 100", "6max 0.5/1 100bb"),
        ("6max 0.5/1 200 BB=55bb bu=7", "6max 0.5/1 200bb BTN=7 BB=55"),
        ("6max 750/1 500 30 000", "6max 750/1500 20bb"),
        ("6max 500/1,000 25k ante 125 BB=1.5k", "6max 500/1000 25bb BB=1500 ante 125"),
        ("6max 100/200 BB=12 500", "6max 100/200 100bb BB=12500"),
        ("9max 1/2 UTG+1=50 MP=60, bb ante 2", "9max 1/2 100bb UTG1=50 LJ=60 bbante 2"),
        (
            "6max 1/2 rake 4,5% cap 3bb chip 1 straddle 2bb",
            "6max 1/2 100bb straddle 4 chip 1 rake 4.5% cap 6",
        ),
        ("hu 1/2 BTN=35 BB=55", "2max 1/2 SB=35 BB=55"),
    ],
)
def test_setups_as_people_type_them(typed, canonical):
    assert str(Line.parse(f"{typed}:").setup) == canonical


@pytest.mark.parametrize(("blinds", "chip"), [("10/20", "1"), ("5/10", "0.01"), ("12.5/25", "0.01")])
def test_the_usual_chip(blinds, chip):
    assert Line.parse(f"6max {blinds}:").setup.chip == Decimal(chip)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("bu raise 2,5, bb call | 6♠ 4♦ 2♥ check, bet 50%", "BTN r2.5, BB c | 6s4d2h x, b2.75"),
        ("CO Raises to $3, btn r3x, co ALL-IN", "CO r3, BTN r9, CO a, BTN"),
        (
            "c, CO c,c,f,x | [Kh, 7h, 2c] BTN b bb*2",
            "UTG c, CO c, BTN c, BB x | Kh7h2c BB x, UTG x, CO x, BTN b2",
        ),
        ("COr2.2bb, bb c | Kh7h2c b x1", "CO r2.2, BB c | Kh7h2c b4.9"),
        (
            "BTN r min(3,4), SB c | Kh7h2c bpot/3, c | 10s | 2d",
            "BTN r3, SB c | Kh7h2c b2.33, c | Ts x, x | 2d",
        ),
        ("UTG+1 r3 |", "HJ r3, BB f"),
        ("f, f", "CO"),
    ],
)
def test_actions_as_people_type_them(typed, canonical):
    line = Line.parse(f"6max 0.5/1: {typed}")
    assert (str(line), line.warnings) == (f"6max 0.5/1 100bb: {canonical}", ())


@pytest.mark.parametrize(
    ("typed", "last", "warning"),
    [
        (f"{FLOP} b500", "b95", "has only 95"),
        (f"{FLOP} b5, b15", "r15", "SB raises"),
        (f"{FLOP} f", "f", "nothing to call"),
        ("2max 0.5/1: r50, c | Kh7h2c b1", "b1", "under 5%"),
        ("2max 0.5/1 BB=4: r5, r20", "c", "has only 4"),
    ],
)
def test_a_doubtful_action_is_played_with_a_warning(typed, last, warning):
    line = Line.parse(typed)
    assert str(line.actions[-1]) == last
    assert warning in line.warnings[0]


@pytest.mark.parametrize("typed", ["2max 1/2 BB=10: r20, a", "2max 1/2 SB=10: a, a"])
def test_an_all_in_that_cannot_be_a_raise_is_a_call(typed):
    assert str(Line.parse(typed).actions[-1]) == "c"


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("^BTN r3", "number of seats"),
        ("^11max 1/2:", "2 to 10 seats"),
        ("6max 1^:", "slash"),
        ("6max ^2/1:", "small blind is more"),
        ("6max ^0/0:", "more than zero"),
        ("6max ^1/2 straddle 2:", "straddle must be more"),
        ("6max 1/2 ^antee 1:", "Did you mean ante"),
        ("6max 1/2 ante ^:", "missing"),
        ("6max 1/2 50 ^60:", "twice"),
        ("6max 1/2 ^BB=0:", "more than zero"),
        ("6max 1/2 ^chip 0:", "more than zero"),
        ("6max 1/2 chip ^0.000000001:", "8 decimals"),
        ("6max 10/20 ^ante 5 500:", "one amount or two"),
        ("6max 10/20 ^500 bb ante 5:", "amount or to the ante"),
        ("3max 1/2: ^CO r6", "not a seat at 3max"),
        ("6max 1/2: ^BTM r6", "Did you mean BTN"),
        ("6max 1/2: CO ^chek", "Did you mean check"),
        ("6max 1/2: CO r^", "needs a size"),
        ("6max 1/2: CO r^0", "more than zero"),
        ("6max 1/2: CO r6, BTN ^r8", "minimum of 10"),
        ("6max 1/2: CO r6, BTN r 2*^poot", "Did you mean pot"),
        ("6max 1/2: ^CO, BTN r6", "needs an action"),
        ("6max 1/2: CO r6, ^UTG c", "UTG has folded"),
        ("6max 1/2: ^BB", "folded to BB"),
        ("6max 1/2 CO=9: CO a, BTN c, ^CO x", "all-in"),
        ("6max 1/2: CO r6 | ^Kh7h2c", "hand is over"),
        ("2max 1/2: c, x | ^x", "start with its cards"),
        ("2max 1/2: c, x | ^Kh7h", "3 cards, not 2"),
        ("2max 1/2: c, x | Kh^Kh2c", "Kh is there twice"),
        ("2max 1/2: c, x | Kh7h2c | ^7h", "7h"),
    ],
)
def test_an_error_points_into_the_whole_line(marked, cause):
    text = marked.replace("^", "")
    with pytest.raises(FoldlineError, match=cause) as caught:
        Line.parse(text)
    assert (caught.value.text, caught.value.at) == (text, marked.index("^"))


def test_a_line_has_a_length_limit():
    with pytest.raises(LineError, match="too long"):
        Line.parse(HAND.ljust(MAX_LINE_CHARACTERS + 1))


def test_a_random_size_follows_the_seed():
    first, second = (Line.parse(f"{FLOP} b5#9", Random(4)) for _ in range(2))
    assert first == second
    assert 5 <= first.actions[-1].total <= 9


def test_replay_and_up_to_stop_before_each_action():
    line = Line.parse(HAND)
    assert (str(line), len(line.actions)) == (HAND, 14)
    for index, (table, action) in enumerate(line.replay()):
        assert table.to_act == action.seat
        assert vars(line.up_to(index).table()) == vars(table)


PIECES = [
    *"|,:=/()$%afxcbr0 9.İſ",
    "BB",
    "UTG+",
    "bb",
    "1e9",
    "9" * 30,
    "ante ",
    "rake ",
    "cap",
    "Ks",
    "pot",
    "k",
]


@settings(max_examples=400)
@given(st.integers(0, len(HAND)), st.integers(0, 5), st.lists(st.sampled_from(PIECES), max_size=5))
def test_a_damaged_line_is_refused_or_prints_back(start, cut, pieces):
    line = None
    with suppress(FoldlineError):
        line = Line.parse(HAND[:start] + "".join(pieces) + HAND[start + cut :])
    assert line is None or Line.parse(str(line)) == line
