"""What each player won, added up by hand."""

from decimal import Decimal

import pytest
from stars_hands import ALL_IN, RAKED, WALK

from foldline import read_hands
from foldline.history.raking import with_rake
from foldline.study.game.hand import find_hand
from foldline.study.playing.practice import Practice
from foldline.table import Line

TWICE = (
    ALL_IN.replace("*** FLOP", "*** FIRST FLOP")
    .replace("*** TURN", "*** FIRST TURN")
    .replace("*** RIVER", "*** FIRST RIVER")
    .replace(
        "*** SHOW DOWN ***\n",
        "*** SECOND FLOP *** [Qd 8d 4s]\n*** SECOND TURN *** [Qd 8d 4s] [5h]\n"
        "*** SECOND RIVER *** [Qd 8d 4s 5h] [6c]\n*** FIRST SHOW DOWN ***\n",
    )
    .replace(
        "Ann collected $98 from pot\n",
        "Ann collected $49 from pot\n*** SECOND SHOW DOWN ***\nCat collected $49 from pot\n",
    )
)
CASHED_OUT = ALL_IN.replace(
    "*** SUMMARY", "Cat cashed out the hand for $24.50 | Cash Out Fee $0.25\n*** SUMMARY"
)


def won(text):
    (hand,) = read_hands(text=text).hands
    return hand.won and {seat: float(amount) for seat, amount in hand.won.items() if amount}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (RAKED, {"BTN": 6.4, "SB": -1, "BB": -6}),
        (ALL_IN, {"BTN": 48, "SB": -1, "BB": -50}),
        (WALK, {"SB": -1, "BB": 1}),
        (TWICE, {"BTN": -1, "SB": -1, "BB": -1}),
        (CASHED_OUT, {"BTN": 48, "SB": -1, "BB": -25.5}),
    ],
)
def test_won_is_what_was_collected_less_what_was_put_in(text, expected):
    assert won(text) == expected


def test_winnings_that_hold_the_uncalled_bet_are_told_from_the_pot():
    text = RAKED.replace("Uncalled bet ($8) returned to Ann\n", "").replace("$12.40", "$20.40")
    assert won(text) == {"BTN": 6.4, "SB": -1, "BB": -6}


def test_a_replay_ends_as_the_hand_did():
    hand = find_hand(TWICE)
    seat = hand.line.setup.seat
    replay = Practice.replay(
        hand.line, {seat(name): held for name, held in hand.cards.items()}, 1, hand.result
    )
    while not replay.is_over:
        if not replay.step():
            replay.play_real_action()
    assert (replay.outcome.net, replay.outcome.rake) == ((0, -1, -1, -1), 3)


@pytest.mark.parametrize(
    ("taken", "pot", "rate", "cap"),
    [("0.5", 10, "0.05", 3), ("3", 200, "0.05", 3), ("0.4", 10, "0.04", 3), ("0.03", "0.04", "0.05", 3)],
)
def test_a_hands_rake_becomes_a_usual_rate_and_cap(taken, pot, rate, cap):
    setup = with_rake(Line.parse("2max 0.5/1:").setup, Decimal(taken), Decimal(pot), flop=True)
    assert (setup.rake.rate, setup.rake.cap, setup.nfnd) == (Decimal(rate), cap, True)
