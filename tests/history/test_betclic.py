"""Model-written hands."""

from decimal import Decimal

import pytest

from foldline import read_hands
from foldline.history.pipeline import hand_from_text

CASH = """\
*** HEADER ***
Site: Betclic.fr
Game Mode: Cash Game
Game Type: NL Texas Hold'em
Hand ID: 01AB
Date & Time: 2026-05-06 07:08:09 (UTC)
Blinds: €1.00/€2.00
Total Pot: €16.00
Rake: €0.80
*** PLAYERS ***
Seat 1: wren (€200.00) [BTN Hero]
Seat 2: otter (€200.00) [SB]
Seat 3: lynx (€200.00) [BB]
Seat 4: Big C (host) (€200.00)
*** HOLE CARDS ***
wren: [Ah Qd]
*** PRE-FLOP ***
07:08:09 - Big C (host): Posts SB €1.00
07:08:09 - Big C (host): Posts BB €2.00
07:08:09 - otter: Posts SB €1.00
07:08:09 - lynx: Posts BB €2.00
07:08:10 - Big C (host): Folds
07:08:11 - wren: Raises to €6.00
07:08:12 - otter: Disconnected
07:08:13 - otter: Folds
07:08:14 - lynx: Calls €4.00
*** FLOP *** [Qs 8c 3h]
07:08:15 - lynx: Checks
07:08:16 - wren: Bets €8.00
07:08:17 - lynx: Folds
*** SUMMARY ***
wren wins main pot of €15.20
------------
"""
SPIN = """\
*** HEADER ***
Site: Betclic.fr
Game Mode: Spin
Game Type: NL Texas Hold'em
Buy In: 2.00€
Hand ID: 01AC
Date & Time: 2026-05-06 07:08:09 (UTC)
Blinds: 10/20
Total Pot: 706
*** PLAYERS ***
Seat 1: wren (102) [BTN]
Seat 2: otter (602) [SB Hero]
Seat 3: lynx (302) [BB]
*** HOLE CARDS ***
otter: [Kh Kd]
*** PRE-FLOP ***
07:08:09 - wren: Posts Ante 2
07:08:09 - otter: Posts Ante 2
07:08:09 - lynx: Posts Ante 2
07:08:09 - otter: Posts SB 10
07:08:09 - lynx: Posts BB 20
07:08:10 - wren: Raises to 100 and is all-in
07:08:11 - otter: Raises to 600 and is all-in
07:08:12 - lynx: Calls 280 and is all-in
*** FLOP *** [2s 8c 3h]
*** TURN *** [2s 8c 3h 9d]
*** RIVER *** [2s 8c 3h 9d Js]
*** SHOWDOWN ***
wren shows [Ah Ad] (One Pair) [Ah Ad Js 9d 8c]
lynx shows [Qh Qd] (One Pair) [Qh Qd Js 9d 8c]
*** SUMMARY ***
wren wins main pot of 306
otter wins 1st side pot of 400
lynx finished 3rd and wins 1.00 EUR
"""


@pytest.mark.parametrize("text", [CASH, CASH.replace("€16.00", "€24.00").replace("€15.20", "€23.20")])
def test_a_cash_hand_whose_pot_may_hold_the_uncalled_bet(text):
    [hand] = read_hands(text=text).hands
    assert (hand.site, hand.id, hand.currency, hand.hero) == ("betclic", "01AB", "EUR", "BTN")
    assert (hand.total_pot, hand.rake, hand.notes) == (6 + 6 + 1 + 3, Decimal("0.8"), ())
    assert str(hand.time) == "2026-05-06 07:08:09"
    assert hand.players["CO"] == "Big C (host)"
    assert hand.won == {"CO": -3, "BTN": Decimal("9.2"), "SB": -1, "BB": -6}


def test_a_tournament_with_antes_a_side_pot_and_a_prize():
    _, hand = read_hands(text=CASH + SPIN).hands
    assert (hand.total_pot, hand.currency, hand.hero, len(hand.cards)) == (102 + 2 * 302, "", "SB", 3)
    assert hand.won == {"BTN": 306 - 102, "SB": 400 - 302, "BB": -302}
    assert hand_from_text(SPIN).hand.tournament


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("NL Texas Hold'em", "PL Omaha", "other_game"),
        ("Total Pot: 706", "Total Pot: 716", "unsound"),
        ("[2s 8c 3h 9d]", "[2s 8c 4h 9d]", "garbled"),
        ("Blinds: 10/20", "", "garbled"),
        (SPIN[SPIN.index("*** SUMMARY") :], "", "cut_off"),
    ],
)
def test_a_bad_hand_is_skipped(old, new, kind):
    [skip] = read_hands(text=SPIN.replace(old, new)).skipped
    assert (skip.id, skip.kind) == ("01AC", kind)
