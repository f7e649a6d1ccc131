"""Winamax hands, with pots added up by hand."""

import pytest

from foldline.core.errors import HandError
from foldline.history.replay import replay
from foldline.history.sites import winamax
from foldline.table import Line

HAND = """Winamax Poker - CashGame - HandId: #12-3-456 - Holdem no limit (5€/10€) - 2024/05/06 07:08:09 UTC
Table: 'Orme' 5-max (real money) Seat #1 is the button
Seat 1: Ann (2000€)
Seat 2: Bob (2000€)
Seat 3: Cat (2000€)
*** ANTE/BLINDS ***
Bob posts small blind 5€
Cat posts big blind 10€
Dealt to Ann [Qh Qd]
*** PRE-FLOP ***
Ann raises 20€ to 30€
Bob folds
Cat calls 20€
*** FLOP *** [2c 7d Js]
Cat checks
Ann checks
*** TURN *** [2c 7d Js][3h]
Cat bets 1200€
Ann folds
Cat collected 1262€ from pot
*** SUMMARY ***
Total pot 1262€ | Rake 3€
Board: [2c 7d Js 3h]
"""


def play(*changes):
    text = HAND
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    played = replay(winamax.read(text))
    assert Line.parse(str(played.line)) == played.line
    return played


def test_the_printed_pot_has_the_uncalled_bet_and_no_rake():
    played = play()
    assert (played.total_pot, played.rake) == (30 + 30 + 5, 3)
    assert (played.hand.id, played.hand.hero, played.hand.currency) == ("12-3-456", "Ann", "EUR")


@pytest.mark.parametrize("name", ["Ann Lee", "Ann calls", "Bob folds", "Big C (host)"])
def test_awkward_names(name):
    assert play(("Cat", name)).line == play().line


def test_play_money():
    played = play(("€", ""), ("real money", "play money"))
    assert (played.total_pot, played.hand.currency) == (65, "")


def test_a_tournament_with_bounties_and_a_rounded_total():
    played = play(
        ("CashGame", 'Tournament "Omaha" buyIn: 9€ + 1€ level: 1'),
        ("(2000€)", "(2000, 4.50€ bounty)"),
        ("5€/10€", "1/5/10"),
        ("pot 1262€ | Rake 3€", "pot 1.26k | No rake"),
        ("1262€", "1265"),
    )
    hand = played.hand
    assert (hand.tournament, hand.bb, hand.seats[0].stack, played.total_pot, played.rake) == (
        True,
        10,
        2000,
        65,
        0,
    )


def test_a_small_blind_out_of_position_is_dead():
    posts = "Ann posts small blind 5€ out of position\nAnn posts big blind 10€ out of position\nDealt"
    assert play(("Dealt", posts), ("1262", "1267")).total_pot == 65 + 5


def test_a_hold_up_is_house_money():
    assert play(("*** ANTE", "Hold-up to Pot: total 100€\n*** ANTE"), ("1262", "1362")).total_pot == 65 + 100


def test_chat_is_never_an_action():
    assert play(("Cat checks", "Bob: Cat bets 50€\nCat checks")).line == play().line


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (("Holdem no", "Omaha pot"), "not no-limit"),
        (("Holdem", "6+ Holdem"), "not no-limit"),
        (("Rake 3", "Rake 4"), "does not add up"),
        (("pot 1262€", "pot 1.24k"), "does not add up"),
        (("Cat collected 1262€ from pot\n", ""), "cut off"),
    ],
)
def test_refusals(change, reason):
    with pytest.raises(HandError, match=reason):
        play(change)
