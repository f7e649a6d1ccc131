"""PokerStars hands, with pots added up by hand."""

from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stars_hands import ALL_IN, GAME, RAKED, START, WALK

from foldline.core.errors import FoldlineError, HandError
from foldline.history.replay import replay
from foldline.history.sites import pokerstars
from foldline.table import Line


def play(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    played = replay(pokerstars.read(text))
    assert Line.parse(str(played.line)) == played.line
    return played


def test_a_raked_hand_that_ends_on_a_returned_bet():
    played = play(RAKED)
    hand = played.hand
    assert played.line.actions == Line.parse("4max 1/2 200 BB=50: BTN r6, BB c | 2c7dJs x, b8, f").actions
    assert played.line.setup.rake.of(Decimal(13)) == Decimal("0.60")
    assert (played.total_pot, played.rake) == (6 + 6 + 1, Decimal("0.6"))
    assert (hand.id, hand.hero, hand.currency, hand.winners) == ("501", "Ann", "USD", {"Ann"})
    assert str(hand.time) == "2024-02-03 09:05:06"


def test_a_bet_called_all_in_for_less():
    played = play(ALL_IN)
    assert played.total_pot == 50 + 50 + 1
    assert [str(card) for card in played.hand.cards["Cat"]] == ["Ac", "Qc"]


def test_a_walk():
    assert play(WALK).total_pot == 2


@pytest.mark.parametrize(
    "name", ["Big C (host)", "a: b", "[x] (5)", "Ann Lee", "Ann: folds", "Bob collected", "Zoë", "*** me"]
)
def test_awkward_names(name):
    played = play(RAKED, ("Cat", name))
    assert (played.line, played.players[-1]) == (play(RAKED).line, name)


@pytest.mark.parametrize(
    "change",
    [
        ("\n", " \r\n "),
        ("$", ""),
        ("$", "Rs. "),
        ("$", "â‚¬"),
        (" CET [2024/02/03 3:05:06 ET]", ""),
        ("Hand #501: ", "Home Game Hand #501: {Our club}"),
        ("Hand #", "Zoom Hand #"),
        (GAME, "8-Game (Hold'em No Limit, $1/$2 USD)"),
        ("Cat: checks", "Eve: sits out\nCat has timed out\nCat: checks"),
        ("Uncalled bet ($8) returned to Ann\n", ""),
        ("Total pot $13", "Total pot $12.40"),
        ("Seat 3", "Eve will be allowed to play after the button\nSeat 3"),
    ],
)
def test_other_ways_to_print_the_same_hand(change):
    assert play(RAKED, change).line == play(RAKED).line


def test_upper_case():
    assert play(RAKED.upper()).line == play(RAKED).line


@pytest.mark.parametrize(("stack", "worth"), [("1 480", "1480"), ("368,55", "368.55"), ("1,480.5", "1480.5")])
def test_stacks(stack, worth):
    assert play(RAKED, ("Cat ($50", f"Cat (${stack}")).hand.seats[-1].stack == Decimal(worth)


def test_a_tournament_with_bounties():
    title = "Tournament #7, $4+$4+$1 USD Hold'em No Limit - Level I (1/2)"
    hand = play(RAKED, ("$", ""), (GAME.replace("$", ""), title), (" in chips", " in chips, $4 bounty")).hand
    assert (hand.tournament, hand.currency, hand.bb, hand.seats[-1].stack) == (True, "", 2, 50)


@pytest.mark.parametrize(
    "chat", ["Cat: bets $9", "*** SUMMARY ***", "Ann collected $5 from pot", START.splitlines()[0]]
)
def test_chat_is_never_an_action(chat):
    text = RAKED.replace("Cat: checks", f'Cat said, "{chat}"\nCat: checks')
    assert [play(hand).line for hand in pokerstars.split(text)] == [play(RAKED).line]


@pytest.mark.parametrize(("post", "pot"), [("small & big blinds $3", 13 + 3), ("small blind $1", 13 + 1)])
def test_a_missed_small_blind_is_dead(post, pot):
    changes = [("*** HOLE", f"Dee: posts {post}\n*** HOLE"), ("$13", f"${pot}"), ("$12.", f"${pot - 1}.")]
    played = play(RAKED, *changes)
    assert played.total_pot == pot
    assert "dead CO 1" in str(played.line)


def test_a_board_run_twice_keeps_the_first():
    second = "*** SECOND RIVER *** [2c 7d Js 3h] [Qs]\n*** SHOW"
    hand = play(ALL_IN, ("*** RIVER", "*** FIRST RIVER"), ("*** SHOW", second)).hand
    assert "".join(map(str, hand.board)) == "2c7dJs3h9s"


def test_a_cash_out_leaves_nothing_collected():
    played = play(ALL_IN, ("collected $98 from pot", "cashed out the hand for $70 | Cash Out Fee $0.70"))
    assert (played.total_pot, played.hand.winners) == (101, {"Ann"})


def test_a_cap_is_the_stack():
    changes = [
        ("$2 USD", "$2 - $50 Cap -  USD"),
        ("$78 to $80", "$48 to $50 and has reached the $50 cap"),
        ("Uncalled bet ($30) returned to Ann\n", ""),
    ]
    assert play(ALL_IN, *changes).line.setup.stacks == (50,) * 4


def test_a_player_missing_from_the_seats():
    played = play(RAKED, ("Seat 5: Cat ($50 in chips)\n", ""))
    assert played.total_pot == 13
    assert "'Cat' is not given" in played.notes[0]


def test_an_absent_player_is_folded_though_all_in():
    changes = [
        ("Cat ($50", "Cat ($1"),
        ("big blind $2", "big blind $1 and is all-in"),
        ("Bob: folds\nUncalled bet ($1) returned to Cat\nCat collected", "Cat: folds\nBob collected"),
    ]
    assert play(WALK, *changes).total_pot == 1 + 1


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (("Total pot $13", "Total pot $15"), "does not add up"),
        (("bets $8", "bets $9"), "does not add up"),
        (("collected $12.40", "collected $20"), "does not add up"),
        (("bets $8", "bets lots"), "cannot be read"),
        (("Board [2c", "Board [3c"), "different cards"),
        (("Dee: folds", "Hand cancelled"), "cancelled"),
        (("No Limit", "Pot Limit"), "not no-limit"),
        (("Hold'em", "6+ Hold'em"), "not no-limit"),
        (("Hold'em", "Split Hold'em"), "not no-limit"),
        (("No Limit", "Pot Limit Pre-Flop, No Limit Post-Flop"), "not no-limit"),
    ],
)
def test_refusals(change, reason):
    with pytest.raises(HandError, match=reason):
        play(RAKED, change)


def test_a_hand_cut_anywhere_before_its_summary_says_so():
    for end in range(RAKED.index("Total pot")):
        with pytest.raises(HandError, match="cut off"):
            pokerstars.read(RAKED[:end])


def test_a_hand_may_start_in_the_middle_of_a_line():
    text = RAKED[: RAKED.index("7d Js")] + WALK.replace("#501", "#502")
    assert [pokerstars.hand_id(hand) for hand in pokerstars.split(text)] == ["501", "502"]


@given(st.integers(0, len(ALL_IN)), st.integers(0, 30), st.text("0159$.,:[]() \nAk²", max_size=6))
def test_damage_is_refused_or_harmless(at, length, noise):
    with suppress(FoldlineError):
        assert replay(pokerstars.read(ALL_IN[:at] + noise + ALL_IN[at + length :])).total_pot == 101
