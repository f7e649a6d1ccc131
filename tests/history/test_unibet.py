"""Model-written hands."""

from decimal import Decimal

import pytest

from foldline import read_hands
from foldline.history.pipeline import hand_from_text

CASH = """\
Unibet Hand #31 - 1.00/2.00 - No Limit Hold'Em - UTC 07:08:09 2026/05/06
Table "9" 6-max
*** Seated players ***
Seat 1: wren[Unibet_00aa] (€200)
Seat 2: otter (€200)
Seat 3: lynx (€200)
Seat 4: vole (€200)
Seat 5: hare (€0) (sitting out)
*** Blinds and button ***
wren[Unibet_00aa] has the button
vole posts missed small blind €1
vole posts new player's blind €2
otter posts small blind €1
lynx posts big blind €2
*** Hole cards ***
Dealt to wren[Unibet_00aa] [Ah Qd]
Dealt in otter
*** Preflop ***
vole folds  (timed out)
wren[Unibet_00aa] raises €6 to €6
otter folds
lynx calls €4
*** Flop *** [Qs 8c 3h]
lynx checks
wren[Unibet_00aa] bets €8
lynx folds
Uncalled bet returned to wren[Unibet_00aa]: €8
wren[Unibet_00aa] wins €15.20
*** Summary ***
Total pot €16 Rake €0.80
Seat 1: wren[Unibet_00aa]: bet €14 and won €23.20, net result: €9.20
"""
SIDE_POT = """\
Unibet Hand #32, Tournament #7, €1.86 + €0.14 - 10.00/20.00 - No Limit Hold'Em - UTC 07:08:09 2026/05/06
Table "7" 3-max
*** Seated players ***
Seat 1: wren (102)
Seat 3: otter[Unibet_00aa] (602)
Seat 5: lynx (302)
*** Blinds and button ***
wren has the button
wren posts ante 2
otter[Unibet_00aa] posts ante 2
lynx posts ante 2
otter[Unibet_00aa] posts small blind 10
lynx posts big blind 20
*** Hole cards ***
Dealt to wren [Ah Ad]
Dealt to otter[Unibet_00aa] [Kh Kd]
*** Preflop ***
wren raises 100 to 100, and is all-in
otter[Unibet_00aa] raises 590 to 600, and is all-in
lynx calls 280, and is all-in
Uncalled bet returned to otter[Unibet_00aa]: 300
*** Flop *** [2s 8c 3h]
*** Turn *** [2s 8c 3h] [9d]
*** River *** [2s 8c 3h] [9d] [Js]
*** Showdown ***
lynx shows [Qh Qd], A Pair of Queens
wren wins 306 from main pot
otter[Unibet_00aa] wins side pot #1, 400
*** Summary ***
Total pot 706
"""


def test_a_cash_hand_with_a_newcomer():
    [hand] = read_hands(text=f"=== HAND HISTORIES ===\n\n{CASH}").hands
    assert (hand.site, hand.id, hand.currency, hand.hero) == ("unibet", "31", "EUR", "BTN")
    assert (hand.total_pot, hand.rake, hand.notes) == (6 + 6 + 1 + 3, Decimal("0.8"), ())
    assert str(hand.time) == "2026-05-06 07:08:09"
    assert hand.players == {"CO": "vole", "BTN": "wren", "SB": "otter", "BB": "lynx"}
    assert hand.won == {"CO": -3, "BTN": Decimal("9.2"), "SB": -1, "BB": -6}


def test_the_old_form_leaves_the_uncalled_bet_in_the_pot():
    text = CASH.replace("Unibet Hand #31", "Game #31: Table €200 NL").replace('Table "9" 6-max\n', "")
    text = text.replace("[Unibet_00aa]", "").replace("Uncalled bet returned to wren: €8\n", "")
    [hand] = read_hands(text=text.replace("€15.20", "€23.20").replace("€16", "€24")).hands
    assert (hand.site, hand.total_pot, hand.hero, hand.won["BTN"]) == ("unibet", 16, "BTN", Decimal("9.2"))


def test_a_tournament_with_antes_and_a_side_pot():
    [hand] = read_hands(text=SIDE_POT + "\n=== TOURNAMENT SUMMARIES ===\nwren wins €4\n").hands
    assert (hand.total_pot, hand.currency, hand.hero, len(hand.cards)) == (102 + 2 * 302, "", "SB", 3)
    assert hand.won == {"BTN": 306 - 102, "SB": 400 - 302, "BB": -302}
    assert hand_from_text(SIDE_POT).hand.tournament


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("No Limit Hold'Em", "Pot Limit Omaha", "other_game"),
        ("Total pot €16", "Total pot €17", "unsound"),
        ("bets €8", "bets €9", "unsound"),
        ("missed small blind", "kill", "garbled"),
        ("Total pot €16 Rake €0.80", "", "cut_off"),
    ],
)
def test_a_bad_hand_is_skipped(old, new, kind):
    [skip] = read_hands(text=CASH.replace(old, new)).skipped
    assert (skip.id, skip.kind) == ("31", kind)
