from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foldline.ranges import Range
from foldline.ranges.names import as_name, shipped
from foldline.study.cards.named_ranges import save_range
from foldline.study.cards.preflop import preflop_choices, preflop_range
from foldline.study.spots.spot import Spot
from foldline.table import Line

SEATS = ["utg", "hj", "co", "btn", "sb", "bb"]
CALLED = "6max 0.5/1: BTN r2.5, BB c | Kh7h2c x"
TURN = f"{CALLED}, b2, c | 3d x, b6"
SPLITS = [
    *(
        (f"{seat}-3bet-{opener}", f"{seat}-call-{opener}", "random")
        for opener, seat in combinations(SEATS, 2)
    ),
    *((f"{seat}-4bet", f"{seat}-call-3bet-ip", f"{seat}-open") for seat in SEATS[:4]),
    *((f"{seat}-4bet", f"{seat}-call-3bet-oop", f"{seat}-open") for seat in ("utg", "hj", "co", "sb")),
    ("sb-open", "sb-limp", "random"),
    ("hu-sb-open", "hu-sb-limp", "random"),
    ("hu-bb-3bet", "hu-bb-call", "random"),
    ("hu-sb-4bet", "hu-sb-call-3bet", "hu-sb-open"),
    ("hu-bb-5bet", "hu-bb-call-4bet", "hu-bb-3bet"),
]


@pytest.mark.parametrize(("raises", "calls", "held"), SPLITS)
def test_raises_and_calls_fit_in_what_is_held(raises, calls, held):
    assert (Range(raises).weights + Range(calls).weights <= Range(held).weights + 1e-9).all()
    assert Range(raises)["AsAh"] + Range(calls)["AsAh"] == pytest.approx(Range(held)["AsAh"])


def test_every_shipped_range_reads_cleanly():
    for name in shipped():
        assert as_name(name) == name
        assert Range(name)
        assert not Range(name).warnings


@pytest.mark.parametrize(
    ("line", "seat", "name", "note"),
    [
        ("6max 0.5/1: CO r3, BTN", "BTN", "random", ""),
        ("6max 0.5/1: CO r3, SB r11, CO c", "CO", "co-call-3bet-ip", ""),
        ("6max 0.5/1: CO r3, BTN r9, CO c", "CO", "co-call-3bet-oop", ""),
        ("6max 0.5/1: CO r3, BTN r9, CO r22, BTN c", "BTN", "call-4bet", "btn-3bet-co"),
        ("6max 0.5/1: CO r3, BTN c, BB r14", "BB", "bb-3bet-co", "others had called"),
        ("6max 0.5/1: CO r3, BTN r9, BB c", "BB", "cold-call-3bet", ""),
        ("6max 0.5/1: CO c, BB x", "BB", "bb-check", ""),
        ("6max 0.5/1: CO a, BB c", "BB", "call-allin", ""),
        ("6max 0.5/1 40bb: CO r2", "CO", "co-open", "40bb"),
        ("9max 0.5/1: UTG r3, UTG1 c", "UTG1", "hj-call-utg", "nearest"),
        ("2max 0.5/1: SB r2.5, BB r10, SB c", "SB", "hu-sb-call-3bet", ""),
    ],
)
def test_the_range_of_a_line(line, seat, name, note):
    found = preflop_range(Line.parse(line), seat)
    assert found.name == name
    assert note in " ".join(found.notes) if note else found.range == Range(name) and not found.notes


@given(
    st.integers(2, 10),
    st.sampled_from(["", "12bb", "400bb", "straddle 2"]),
    st.lists(st.sampled_from("fccrra"), min_size=4, max_size=16),
)
def test_any_preflop_play_has_choices_within_what_is_held(players, game, moves):
    table = Line.parse(f"{players}max 0.5/1 {game if players > 2 else ''}:").table()
    for move in moves:
        if table.to_act is None:
            break
        choices = preflop_choices(table)
        played = sum(choice.range.weights for choice in (choices.raises, choices.calls) if choice)
        assert choices.held.range
        assert (played <= choices.held.range.weights + 1e-6).all()
        all_in = table.bets[table.hero] + table.stacks[table.hero]
        if move in "ra" and choices.raises:
            table.act("r", all_in if move == "a" else min(all_in, 2 * max(table.bets)))
        else:
            table.act("x" if not table.to_call else "f" if move == "f" else "c")


def test_from_preflop_picks_ranges_and_narrows_from_the_flop():
    spot = Spot.parse(TURN)
    report = spot.study(from_street="preflop", narrow="mdf")
    assert report.to_json()["picked_ranges"] == {"BB": "bb-call-btn", "BTN": "btn-open"}
    for street in ("preflop", "flop"):
        named = spot.study(
            hero_range="bb-call-btn", villain_range="btn-open", from_street=street, narrow="mdf"
        )
        assert (named.ranges, named.picked_ranges, named.warnings) == (report.ranges, {}, ())
    typed = spot.study(hero_range="22+,A2+", from_street="preflop", narrow="mdf")
    assert [str(step.street) for step in typed.narrowing] == ["preflop", "flop"]


@pytest.mark.parametrize(
    ("line", "name", "start", "warned"),
    [
        (TURN, "btn-open", None, True),
        (TURN, "btn-open", "turn", True),
        (TURN, "mine", None, True),
        (TURN, "on-flop", None, False),
        (TURN, "btn-open & top pair+", None, False),
        (CALLED, "btn-open", None, False),
    ],
)
def test_a_preflop_range_after_later_betting_is_flagged(line, name, start, warned):
    save_range("22+", "mine")
    save_range("22+ & set", "on-flop", board="Kh7h2c")
    report = Spot.parse(line).study(villain_range=name, from_street=start)
    assert any("is a preflop range" in warning for warning in report.warnings) == warned
