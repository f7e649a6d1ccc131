"""Model-written Ignition hands, with pots added up from the actions."""

from decimal import Decimal

import pytest

from foldline import import_hands, report, stats
from foldline.core.cards import parse_cards
from foldline.core.errors import FoldlineError, HandError
from foldline.history.filters import Filters
from foldline.history.pipeline import hand_from_text
from foldline.history.store import Store

CASH = "Ignition Hand #41 TBL#9 HOLDEM No Limit - 2024-05-06 07:08:09"
TOURNAMENT = "Bovada Hand #41: HOLDEM Tournament #5 TBL#1, Turbo- Level 2 (1/2) - 2024-05-06 07:08:09"
HAND = f"""{CASH}
Seat 1: Dealer [ME] ($200 in chips)
Seat 2: Small Blind ($200 in chips)
Seat 3: Big Blind ($200 in chips)
Dealer  [ME] : Set dealer [1]
Small Blind : Small Blind $1
Big Blind : Big blind $2
*** HOLE CARDS ***
Dealer  [ME] : Card dealt to a spot [Ah Kd]
Small Blind : Card dealt to a spot [9c 3d]
Big Blind : Card dealt to a spot [Tc 8c]
Dealer  [ME] : Raises $6 to $6
Table enter user
Small Blind : Folds (timeout)
Big Blind : Raises $18 to $20
Dealer  [ME] : Calls $14
*** FLOP *** [2c 7d Js]
Big Blind : Checks
Dealer  [ME] : Bets $8
Big Blind : Folds
Dealer  [ME] : Return uncalled portion of bet $8
Dealer  [ME] : Hand result $39
*** SUMMARY ***
Total Pot($41)
Board [2c 7d Js  ]
Seat+1: Dealer $39 [Does not show]
"""


def play(*changes, text=HAND):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return hand_from_text(text)


@pytest.mark.parametrize(
    "header",
    [
        CASH,
        CASH.replace("Ignition", "Bodog.eu"),
        CASH.replace("Limit", "Limit [MVS]"),
        CASH.replace("TBL#9 HOLDEM", " Zone Poker ID#3 HOLDEMZonePoker"),
    ],
)
def test_a_cash_hand(header):
    played = play((CASH, header))
    assert (played.total_pot, played.rake, played.hand.currency, played.notes) == (41, 2, "USD", ())
    assert played.won_by_seat == {"BTN": 19, "SB": -1, "BB": -20}
    assert played.hand.hero == "Hero"
    assert [played.hand.cards[name] for name in played.players] == [
        parse_cards(held) for held in ("AhKd", "9c3d", "Tc8c")
    ]


def test_tournament_seats_go_by_position():
    played = play((CASH, TOURNAMENT), ("$", ""), ("39", "41"), ("Seat 2", "Seat 214"), ("Calls", "Call"))
    assert played.hand.tournament
    assert played.won_by_seat == {"BTN": 21, "SB": -1, "BB": -20}


def test_a_returning_player_posts_a_dead_blind_and_a_live_one():
    played = play(
        ("*** HOLE", "Dealer  [ME] : Posts dead chip $3\n*** HOLE"), ("$6 to", "$4 to"), ("($41)", "($42)")
    )
    assert (played.total_pot, played.won_by_seat["BTN"]) == (42, 39 - 21)


def test_a_big_blind_that_is_all_in_for_less_keeps_the_stakes():
    played = hand_from_text(f"""{CASH}
Seat 1: Dealer [ME] ($25 in chips)
Seat 2: Big Blind ($0.15 in chips)
Dealer [ME] : Small Blind $0.10
Big Blind : All-in $0.15
*** HOLE CARDS ***
Dealer [ME] : Folds
Big Blind : Hand result $0.20
*** SUMMARY ***
""")
    assert (played.hand.bb, played.total_pot) == (Decimal("0.25"), Decimal("0.20"))


def test_an_unknown_line_with_a_sum_is_noted():
    assert "Wins a gift" in play(("Table enter user", "Small Blind : Wins a gift $3")).notes[0]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("HOLDEM No", "OMAHA Pot", "not no-limit hold'em"),
        ("No Limit", "Fixed Limit", "not no-limit hold'em"),
        (CASH, TOURNAMENT.replace("Turbo", "Pot Limit"), "not no-limit hold'em"),
        ("*** SUMMARY ***", "", "cut off"),
        ("($41)", "($45)", "does not add up"),
        ("Seat 3: Big Blind", "Seat 3: UTG+0", "has no seat"),
        ("Board [2c", "Board [3c", "board changes"),
    ],
)
def test_refusals(old, new, reason):
    with pytest.raises(HandError, match=reason):
        play((old, new))


def test_positions_are_not_players_but_count_in_the_pool(tmp_path):
    db, file = tmp_path / "store.db", tmp_path / "hands.txt"
    other = HAND.replace("#41", "#42").replace("  [ME]", "").replace(" [ME]", "")
    file.write_text(HAND + other.replace("3: Big Blind", "3: Big Blind [ME]"))
    import_hands(file, db=db)
    with Store.open(db) as store:
        assert store.known("player") == ["Hero"]
        # Each hand has four decisions against a wager. Hero has one on the button, and two in the big blind.
        assert [(each.keys["who"], each.count) for each in store.tally(["who"])] == [("hero", 3), ("pool", 5)]
        assert sorted(store.plays(Filters(who="pool"))["won_bb"]) == [-10, -0.5, -0.5, 9.5]
        last = store.decisions(Filters(who="pool", street=("flop",)))[0]
        assert (last.cards, last.won_bb) == (parse_cards("Tc8c"), -10)
    assert [row.keys["player"] for row in report(by="player", minimum=1, db=db).rows] == ["Hero"]
    with pytest.raises(FoldlineError, match="No stored hand has the player"):
        stats(player="Big Blind (anonymous)", db=db)
