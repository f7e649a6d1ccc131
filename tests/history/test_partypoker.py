from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foldline import read_hands
from foldline.core.errors import FoldlineError, HandError
from foldline.history.replay import replay
from foldline.history.sites import partypoker
from foldline.table import Line

# Before the flop 3 + 3 + 0.50. The flop's 4 is not called, yet is inside `wins`.
OLD = """\
#Game No : 11
***** Hand History for Game 8001 *****
$100 USD NL Texas Hold'em - Saturday, March 09, 21:05:44 CET 2024
Table Quarry (Real Money)
Seat 2 is the button
Total number of players : 3/6
Seat 5: otter ( $60 USD )
Seat 2: Big C (host) ( $368,55 USD )
Seat 4: wren ( $1,480 USD )
wren posts small blind [$0.50 USD].
otter posts big blind [$1 USD].
** Dealing down cards **
Dealt to otter [  Ah Qd ]
Big C (host) raises [$3 USD]
wren folds
otter calls [$2 USD]
** Dealing Flop ** [ Qs, 7c, 2d ]
otter bets [$4 USD]
Big C (host) folds
otter does not show cards.
otter wins $10.20 USD
"""

TOURNAMENT = """\
***** Hand History for Game 8002 *****
NL Texas Hold'em $5 USD Buy-in Trny: 77 Level: 2  Blinds(25/50) - Saturday, March 09, 21:05:44 CET 2024
Table Turbo (Real Money)
Seat 1 is the button
Seat 1: wren ( 9,000 )
Seat 3: otter ( 9,000 )
Seat 4: vole ( 9,000 )
Trny: 77 Level: 3
{level}
** Dealing down cards **
{play}
"""

# Antes of 30, a small blind of 50, and 470 from each of two. 530 goes back to the raiser.
NEW = """\
***** Hand History For Game 17100abc9xyz *****
50/100 Tourney Texas Holdem Game Table (NL) (MTT Tournament #9) - Sat Mar 09 21:05:44 EST 2024
Table (9) Table #1 (Real Money) -- Seat 1 is the button
Seat 1: wren (5000)
Seat 2: vole (3000)
Seat 3: otter (480)
wren posts ante (10)
vole posts ante (10)
otter posts ante (10)
vole posts small blind (50)
otter posts big blind (100)
** Dealing down cards **
wren raises 1000 to 1000
vole folds
otter calls (370)
otter is all-In.
** Dealing Flop ** : [ 2c, 7d, 9h ]
** Dealing Turn ** : [ Js ]
** Dealing River ** : [ 3c ]
Creating Main Pot with 1020 with otter
** Summary **
Main Pot: 1020
Board: [ 2c, 7d, 9h, Js, 3c ]
wren balance 5540, bet 1010, collected 1550, net +540[ Ac, Ad ] [ a pair of aces -- Ac,Ad,Js,9h,7d ]
vole balance 2940, lost 60 (folded)
otter balance 0, lost 480[ Kc, Kd ] [ a pair of kings -- Kc,Kd,Js,9h,7d ]
"""


def played(text):
    result = replay(partypoker.read(text))
    assert Line.parse(str(result.line)) == result.line
    return result


def test_a_raked_hand_that_ends_on_a_returned_bet():
    result = played(OLD)
    hand = result.hand
    assert (result.total_pot, result.rake) == (Decimal("6.5"), Decimal("0.3"))
    assert result.players == ("Big C (host)", "wren", "otter")
    assert result.line.setup.stacks == (Decimal("368.55"), 1480, 60)
    assert (hand.id, hand.sb, hand.bb, hand.currency, hand.hero) == ("8001", 0.5, 1, "USD", "otter")
    assert hand.time == datetime.fromisoformat("2024-03-09 21:05:44")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("otter posts big", "vole is sitting outotter posts big"),
        ("Seat 5: otter ( $60 USD )\n", ""),
        ("wren folds", "wren: otter raises [$9 USD]\nwren: wren wins $5 USD\nwren folds."),
        ("wren folds", "wren: I am out, he is sitting outotter folds\nwren folds"),
        ("( $60 USD )", "( $60  USD ) - VPIP: 20, PFR: 15"),
        ("$100 USD NL", "$0.50/$1 USD fastforward NL"),
        ("\n", " \n "),
    ],
)
def test_variations_leave_the_pot_alone(old, new):
    assert played(OLD.replace(old, new)).total_pot == Decimal("6.5")


def test_a_big_blind_and_dead_are_one_sum():
    text = OLD.replace("** Dealing down", "Big C (host) posts big blind + dead [$1.50].\n** Dealing down")
    assert played(text.replace("raises [$3", "raises [$2")).total_pot == 7


def test_a_newcomer_who_checks_has_posted():
    text = OLD.replace("raises [$3 USD]", "checks").replace("calls [$2 USD]", "checks")
    assert played(text.replace("$10.20", "$6.40")).total_pot == Decimal("2.5")


@pytest.mark.parametrize(
    ("level", "play", "players", "pot"),
    [
        ("Blinds(50/100)", "wren folds\notter folds\nvole wins 150 chips", ("wren", "otter", "vole"), 100),
        ("Blinds(1K/2K)", "wren folds\notter folds\nvole wins 3,000 chips", ("wren", "otter", "vole"), 2000),
        (
            "Blinds-Antes(1.200/2.400 -100)",
            "wren is all-In  [8,900]\notter folds\nvole folds\nwren wins 12,800 chips",
            ("wren", "otter", "vole"),
            300 + 1200 + 2400 + 2400,
        ),
        (
            "Blinds(50/100)",
            "vole raises [300]\nwren folds\notter folds\nvole wins 400 chips",
            ("vole", "wren", None, "otter"),
            200,
        ),
    ],
)
def test_unprinted_blinds_come_from_the_level_and_the_button(level, play, players, pot):
    result = played(TOURNAMENT.format(level=level, play=play))
    assert (result.players, result.total_pot) == (players, pot)


def test_a_tournament_has_no_rake_to_hide_a_fault():
    with pytest.raises(HandError, match="does not add up"):
        played(TOURNAMENT.format(level="Blinds(50/100)", play="wren folds\notter folds\nvole wins 140 chips"))


def test_the_new_form():
    result = played(NEW)
    assert (result.hand.id, result.total_pot, result.hand.winners) == ("17100abc9xyz", 1020, {"wren"})
    assert "".join(map(str, result.hand.cards["otter"])) == "KcKd"


def test_rake_is_added_back_to_the_pot():
    text = NEW.replace("Main Pot: 1020", "Main Pot: 1000 Rake: 20").replace(
        "collected 1550", "collected 1530"
    )
    result = played(text)
    assert (result.total_pot, result.rake) == (1020, 20)


def test_a_cash_out_moves_no_chips_in_the_pot():
    text = NEW.replace("** Summary", "wren opted for cash-out\n** Summary")
    assert played(text.replace("collected 1550", "collected 1333")).total_pot == 1020


def test_only_stacks_in_the_millions_excuse_a_few_chips():
    text = NEW.replace("Main Pot: 1020", "Main Pot: 1022")
    assert played(text.replace("(5000)", "(17000000)")).total_pot == 1020
    with pytest.raises(HandError, match="does not add up"):
        played(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (OLD.replace("NL Texas", "PL Texas"), "not no-limit"),
        (OLD.replace("NL Texas", "Texas"), "not no-limit"),
        (OLD.replace("Texas", "Double"), "not no-limit"),
        (NEW.replace("Texas Holdem", "Short Deck Holdem"), "not no-limit"),
        (OLD.replace("otter wins $10.20 USD", ""), "cut off"),
        (NEW.partition("wren balance")[0], "cut off"),
        (NEW.replace("lost 60", "lost 70"), "does not add up"),
        (NEW.replace("collected 1550", "collected 1500"), "does not add up"),
    ],
    ids=lambda value: value[:16],
)
def test_a_hand_is_skipped_with_its_reason(text, reason):
    with pytest.raises(HandError, match=reason):
        played(text)


def test_both_forms_are_recognised_and_split():
    assert partypoker.recognises(OLD)
    assert partypoker.recognises(NEW)
    assert not partypoker.recognises(OLD.replace("* Hand", "* 888poker Hand"))
    assert [partypoker.hand_id(text) for text in partypoker.split([OLD, NEW])] == ["8001", "17100abc9xyz"]


@given(st.sampled_from([(OLD, Decimal("6.5")), (NEW, 1020)]), st.data())
def test_a_cut_never_changes_the_pot(case, data):
    text, pot = case
    end = data.draw(st.integers(0, len(text)))
    try:
        result = played(text[:end])
    except FoldlineError:
        assert end < len(text) - 1
    else:
        assert result.total_pot == pot


CASHED_OUT = """\
***** Hand History For Game 1777000000071qq7x2mbe1k *****
0.10/0.25 Texas Holdem Game Table (NL) - Tue Mar 03 10:20:30 EST 2026
Table Table 7100071 (Real Money) -- Seat 1 is the button
Total number of players : 3/6
Seat 1: Hero ($25)
Seat 2: Player1 ($25)
Seat 3: Player2 ($20)
Player1 posts small blind (0.10)
Player2 posts big blind (0.25)
** Dealing down cards **
Dealt to Hero [ Ah, Qd ]
Hero raises 0.75 to 0.75
Player1 folds
Player2 calls (0.50)
** Dealing Flop ** :  [ Qs, 8c, 3h ]
Player2 bets (1)
Hero raises 22 to 22
Player2 calls (18.25)
Player2 is all-In.
Creating Main Pot with $ 38.10 with Player2, Hero
Player2 Cash-out Premium % is 1.0
Player2 opted for cash-out
Player2 probabilty is 80.0
Player2 Cashout Amount is 30.18
** Dealing Turn ** :  [ 2d ]
** Dealing River ** :  [ As ]
** Summary **
Main Pot: $38.10 Rake: $2.0
Board: [ Qs, 8c, 3h, 2d, As ]
Hero balance $43.10, bet $22.75, collected $40.85, net +$18.10[ Ah, Qd ] [ two pairs, aces and queens ]
Player1 balance $24.90, lost $0.10 (folded)
Player2 Cashed out  balance $30.18, bet $20, collected $30.18, net +$10.18[ Kc, Kd ] [ a pair of kings ]
"""


def test_a_player_who_cashed_out_keeps_cards_and_winnings():
    [hand] = read_hands(text=CASHED_OUT).hands
    assert (hand.total_pot, hand.notes) == (Decimal("40.1"), ())
    assert "".join(map(str, hand.cards["BB"])) == "KcKd"
    assert hand.won == {"BTN": Decimal("18.1"), "SB": Decimal("-0.1"), "BB": Decimal("10.18")}


def test_the_house_keeps_the_pot_of_a_winner_who_cashed_out():
    text = CASHED_OUT.replace("As", "Ks").replace("collected $40.85, net +$18.10", "collected $2.75")
    [hand] = read_hands(text=text).hands
    assert hand.won == {"BTN": -20, "SB": Decimal("-0.1"), "BB": Decimal("10.18")}
