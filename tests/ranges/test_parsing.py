import pytest
from hypothesis import given
from hypothesis import strategies as st

from foldline.core.errors import RangeError
from foldline.ranges import Range
from foldline.ranges.range import MAX_RANGE_CHARACTERS


@pytest.mark.parametrize(
    ("text", "combos"),
    [
        ("", 0),
        ("88+", 7 * 6),
        ("A8s+,KJo+", 6 * 4 + 2 * 12),
        ("JJ-77,A5s-A2s", 5 * 6 + 4 * 4),
        ("{ QQ+, AKs, AKo }", 34),
        ("TT+,QQ+,AK,AKs", 46),
        ("jj+ aqs+; kqo", 44),
        ("T9s-65s", 20),
        ("J9s+", 8),
        ("99,88,77,66,55,98", 46),
        ("99-66:0.5,ATs+:.25", 16),
        ("QQ+,KK:0.5", 15),
        ("AA,[50]KK,AKs[/50]", 11),
        ("[25.5]JJ-99[/25.5],[80]AQo[/80]", 14.19),
        ("2d2c: 1,AcKc: 0.35,AsAh: 0.905", 2.255),
        ("Jd9d: 1.004,KhQh: 0.5", 1.5),
        ("KK+,0.5(QQ,AKs),25%(AQo)", 20),
        ("AA,JJ@50", 9),
        ("AA@1", 0.06),
        ("random,22:0", 1320),
        ("Ax", 12 * 16),
        ("AhXh", 12),
    ],
)
def test_plain_forms_count_right_and_do_not_warn(text, combos):
    assert Range(text).combos == pytest.approx(combos)
    assert Range(text).warnings == ()


@pytest.mark.parametrize(
    ("usual", "others"),
    [
        ("Kh4h", ["kh 4h", "K♥ 4♥", "K ♥4 ♥", "[Kh, 4h]", "Kh, 4h", "4hKh", "K♥️4♥️", "K4hh", "KH4H"]),
        ("AhKd", ["KdAh", "AKhd", "KAdh"]),
        ("ATs,TT,Th9h", ["A10s,1010,10h9h", "TAs\r\nTT\n\n9hTh", ",,ATs;;TT, Th9h,", "\ufeff'ATs TT Th9h'"]),
        ("33,44,55,66", ["33-66", "66-33", "66 – 33"]),
        ("AhQh,AhKh", ["AhQh+", "AhKh-AhQh"]),
        ("random", ["any", "100%", "Any two", "XX", "0-100%"]),
        ("A2s+", ["Axs", "AXs", "A2s-AKs"]),
        ("AA:0.5", ["AA:0,5", "AA:50%", "AA : .5", "AA@50%", "0,5(AA)", "AA:5e-1", "[50%]AA[/50.0]"]),
        ("AA:0.255", ["[25,5]AA[/25,5]", "AA:25,5%", "AA@25,5", "AA:0,255", "25.5%(AA)"]),
        ("AA,55", ["AA:1,55", "AA:100%,55", "55 (AA)"]),
        ("55+", ["AA:0,55+"]),
        ("AA:0.5,KK:0.25,QQ:0.5", ["[50]AA,[25]KK[/25],QQ[/50]", "AA:0,5,KK:0,25,QQ:0,5"]),
        ("22,KK:0.5", ["22,50%(KK)", "22:1,0.5(KK)"]),
    ],
)
def test_spellings_agree(usual, others):
    assert Range(usual)
    assert [Range(other) for other in others] == [Range(usual)] * len(others)


@pytest.mark.parametrize(
    ("text", "reading", "said"),
    [
        ("87s+", "87s", "AKs-87s"),
        ("AKs:50,AQs:25", "AKs:0.5,AQs:0.25", "50%"),
        ("AA:1.5", "AA:0.015", "1.5%"),
        ("[0.5]AA[/0.5]", "AA:0.005", "0.5%"),
        ("AKs:0,75", "AKs:0.75", "0.75"),
        ("AA:1,15%", "AA:0.0115", "1.15%"),
        ("QQ+,KK:0,75", "AA,QQ,75", "taken out"),
        ("[50]AA:0.25[/50]", "AA:0.25", "own weight"),
    ],
)
def test_ambiguous_forms_warn_once(text, reading, said):
    assert Range(text) == Range(reading)
    (warning,) = Range(text).warnings
    assert said in warning


@pytest.mark.parametrize(
    ("text", "at", "said"),
    [
        ("AA,KQs-J9s", 3, "KQs-J9s is not a span"),
        ("AKs-AQo", 0, "suits"),
        ("AA-A5", 0, "not a span"),
        ("AhAh", 0, "Ah is there twice"),
        ("KK,AAs", 3, "never suited"),
        ("[50]AA,KK[/60]", 9, "[/50]"),
        ("QQ,[50]AA", 3, "never closed"),
        ("AA)", 2, "closes nothing"),
        ("AA:150", 3, "0% to 100%"),
        ("AA:-0.5", 3, "0% to 100%"),
        ("AA:-0,5", 3, "0% to 100%"),
        ("[120]AA[/120]", 0, "0% to 100%"),
        ("AA:", 3, "needs a weight"),
        ("AA:nan", 3, "needs a weight"),
        ("101%", 0, "100% or less"),
        ("QQ+, AKx", 5, "'AKx'"),
        ("AhKhQh", 0, "'AhKhQh'"),
        ("Ah,Kh,Qh,Jh", 0, "'Ah'"),
        ("randon", 0, "Did you mean random?"),
        ("AA & set", 3, "need a board"),
        ("0 " * 1325, 2648, "1,325"),
        ("0 " * 1325 + "50", 2650, "'50' is not a weight"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_point_at_the_place(text, at, said):
    with pytest.raises(RangeError) as caught:
        Range(text)
    assert (caught.value.text, caught.value.at) == (text, at)
    assert said in str(caught.value)


@pytest.mark.parametrize(
    ("between", "quarter"), [(" ", "0.25"), (",", "0.25"), (", ", ".25"), ("\n", "0,25")]
)
def test_pio_numbers_are_in_pio_order(between, quarter):
    numbers = ["0", "0", quarter, *["0"] * 1322, "1"]
    assert Range(between.join(numbers)).by_combo() == {"AsAh": 1, "2h2d": 0.25}


def test_length_is_limited():
    with pytest.raises(RangeError, match="500,000"):
        Range(" " * (MAX_RANGE_CHARACTERS + 1))


PIECES = [
    *"AK9520shox+-:@,.%[]()/& e♥",
    "10",
    "AA",
    "AKs",
    "AhKh",
    "0.5",
    "[50]",
    "[/50]",
    "top",
    "set",
    "1e999",
]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_weights_or_a_range_error(text):
    try:
        weights = Range(text, "Kh7h2c").weights
    except RangeError:
        return
    assert ((weights >= 0) & (weights <= 1)).all()
