from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foldline.core.errors import FoldlineError, HandError
from foldline.history.replay import replay
from foldline.history.sites import wpn
from foldline.table import Line


def old(actions, pot, bets, table="Slate (JP) (Hold'em)"):
    """Events are parted by semicolons. Ann wins."""
    events = [line if line[0] == "*" else f"Player {line}" for line in actions.split("; ")]
    results = [
        f"Player {name} does not show cards.Bets: {bet}. Collects: {int(name == 'Ann')}. Wins: 0."
        for name, bet in zip(("Ann", "Big C (host)", "Cy"), bets, strict=True)
    ]
    return "\n".join(
        [
            f"Game started at: 2017/5/6 7:8:9\nGame ID: 41 1/2 {table}\nSeat 1 is the button",
            "Seat 1: Ann (200).\nSeat 2: Big C (host) (200).\nSeat 3: Cy (30).",
            "Player Big C (host) has small blind (1)\nPlayer Cy has big blind (2)",
            "Player Ann received card: [10s]\nPlayer Ann received card: [Ad]",
            *events,
            f"------ Summary ------\nPot: {pot}",
            *results,
            "Game ended at: 2017/5/6 7:9:0",
        ]
    )


def new(actions, pot):
    return "\n".join(
        [
            "Hand #42 - Holdem(No Limit) - $1.00/$2.00 - 2022/05/06 07:08:09 UTC",
            "Slate 6-max Seat #1 is the button",
            "Seat 1: Ann ($200.00)\nSeat 2: Big C (host) ($200.00)\nSeat 3: Cy ($30.00)",
            "Seat 4: Di ($50.00) is sitting out",
            "Big C (host) posts the small blind $1.00\nCy posts the big blind $2.00",
            *actions.split("; "),
            f"*** SUMMARY ***\nTotal pot {pot}",
        ]
    )


def play(text):
    played = replay(wpn.read(text))
    assert Line.parse(str(played.line)) == played.line
    return played


OLD = old(
    "Ann raises (6); Big C (host) folds; Cy calls (4); *** FLOP ***: [2c 7d Kh]; "
    "Cy checks; Ann bets (9); Cy folds",
    "12.15. Rake 0.60",
    (6, 1, 6),
)
NEW = new(
    "Ann raises $6.00 to $6.00; Big C (host) folds; Cy raises $16.00 to $18.00; Ann calls $12.00; "
    "*** FLOP *** [2c 7d Kh]; Cy checks; Ann bets $9.00; Cy folds; Uncalled bet ($9.00) returned to Ann",
    "$35.00 | Rake $1.60 | JP Fee $0.40",
)


def test_old_raked_hand_with_an_unprinted_jackpot_drop():
    played = play(OLD)
    assert (played.total_pot, played.rake, played.hand.hero) == (13, Decimal("0.6"), "Ann")
    assert "".join(map(str, played.hand.cards["Ann"])) == "TsAd"
    assert str(played.hand.time) == "2017-05-06 07:08:09"


def test_old_all_in_for_less_with_the_board_in_the_summary_alone():
    actions = "Ann raises (50); Big C (host) folds; Cy allin (28)"
    played = play(old(actions, "61. Rake 0\nBoard: [2c 7d Kh 10h 3s]", (30, 1, 30)))
    assert (played.total_pot, len(played.hand.board)) == (61, 5)


def test_old_dead_bet():
    posts = "Ann posts (1) as a dead bet; Ann posts (2)"
    assert (
        play(old(f"{posts}; Ann raises (6); Big C (host) folds; Cy folds", "6. Rake 0", (3, 1, 2))).total_pot
        == 6
    )


def test_old_blank_name_is_the_seat_that_is_never_mentioned():
    assert play(OLD.replace("Player Cy", "Player ")).players == ("Ann", "Big C (host)", "Cy")


def test_old_fixed_limit_is_told_by_its_bets():
    actions = (
        "Ann raises (4); Big C (host) folds; Cy calls (2); *** FLOP ***: [2c 7d Kh]; Cy bets (2); "
        "Ann raises (4); Cy calls (2); *** TURN ***: [2c 7d Kh] [3s]; Cy checks; Ann bets ({}); Cy folds"
    )
    assert play(old(actions.format(5), "17. Rake 0", (8, 1, 8))).total_pot == 17
    with pytest.raises(HandError, match="fixed limit"):
        play(old(actions.format(4), "17. Rake 0", (8, 1, 8)))


def test_new_raise_is_by_the_chips_added_and_fees_are_put_back():
    played = play(NEW)
    assert (played.total_pot, played.rake, played.hand.currency) == (37, Decimal("1.6"), "USD")


def test_new_play_money():
    assert play(NEW.replace("$", "")).hand.currency == ""


def test_new_walk_prints_the_whole_big_blind():
    assert play(new("Ann folds; Big C (host) folds", "$3.00")).total_pot == 2


def test_new_dead_post_is_partly_live():
    actions = "Ann posts dead $3.00; Ann raises $4.00 to $6.00; Big C (host) folds; Cy folds"
    assert play(new(actions + "; Uncalled bet ($4.00) returned to Ann", "$6.00")).total_pot == 6


def test_new_capped_pot_run_twice():
    runs = "*** FLOP *** [2c 7d Kh]; *** TURN *** [2c 7d Kh] [3s]; *** RIVER *** [2c 7d Kh 3s] [4s]"
    actions = f"Ann caps $20.00; Big C (host) calls $19.00; Cy folds; {runs}; {runs.replace('s]', 'h]')}"
    played = play(new(actions, "$42.00"))
    assert (played.total_pot, "".join(map(str, played.hand.board))) == (42, "2c7dKh3s4s")


def test_chat_is_no_action():
    assert (
        play(OLD.replace("Player Cy checks", "Player Cy says: Cy bets (5)\nPlayer Cy checks")).total_pot == 13
    )
    assert play(NEW.replace("Cy checks", "Cy said: Cy folds\nCy checks")).total_pot == 37


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (OLD.replace("(Hold'em)", "(Six Plus Hold'em)"), "not no-limit"),
        (OLD.replace("[Ad]", "[Ad]\nPlayer Ann received a card."), "more than two"),
        (OLD.partition("Game ended")[0], "cut off"),
        (OLD.replace("12.15", "11.15"), "add up"),
        (OLD.replace("Bets: 1.", "Bets: 2."), "add up"),
        (NEW.replace("No Limit", "Fixed Limit"), "not no-limit"),
        (NEW.partition("Total pot")[0], "cut off"),
        (NEW.replace("$35.00", "$44.00"), "add up"),
    ],
    ids=range(8),
)
def test_a_faulty_hand_gives_its_reason(text, reason):
    with pytest.raises(HandError, match=reason):
        play(text)


def test_both_formats_are_split_from_pieces_of_any_size():
    whole = f"{OLD}\n\n{NEW}\n\n{OLD}\n"
    hands = list(wpn.split(whole[at : at + 5] for at in range(0, len(whole), 5)))
    assert hands == [OLD, NEW, OLD]
    assert [wpn.hand_id(hand) for hand in hands] == ["41", "42", "41"]


@pytest.mark.parametrize(("whole", "pot"), [(OLD, 13), (NEW, 37)], ids=["old", "new"])
@given(st.integers(0, len(OLD)), st.integers(0, 9), st.text("()[]09.,\n $²", max_size=4))
def test_damage_never_gives_another_pot_or_another_error(whole, pot, at, lost, put):
    with suppress(FoldlineError):
        assert replay(wpn.read(whole[:at] + put + whole[at + lost :])).total_pot == pot
