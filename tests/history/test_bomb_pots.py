import json
from decimal import Decimal
from struct import unpack

import pytest

from foldline.core.errors import FoldlineError, HandError
from foldline.history.facts import POT_TYPES, facts_of
from foldline.history.pipeline import hand_from_text
from foldline.history.plays import BITS, plays_of
from foldline.study.game.line_ranges import LineRanges
from foldline.study.game.solver import line_solver
from foldline.study.preflop.preflop import solve_preflop
from foldline.table import Line

LINE = "3max 0.5/1 100bb bomb 5: | Qs8c3h SB x, BB b4, BTN f, SB f"
WPN = """Hand #71 - Holdem (No Limit) - $0.50/$1.00 - 2026/03/02 19:04:11 UTC
Elm 6-max Seat #4 is the button
Seat 1: bo ($100.00)
Seat 4: cy ($100.00)
Seat 6: al ($100.00)
bo posts ante $5.00
cy posts ante $5.00
al posts ante $5.00
*** HOLE CARDS ***
*** FLOP *** [Qs 8c 3h]
al checks
bo bets $4.00
cy folds
al folds
Uncalled bet ($4.00) returned to bo
*** SUMMARY ***
Total pot $15.00 | Rake $0.00
Board [Qs 8c 3h]
Seat 1: bo did not show and won $15.00
"""
IPOKER = """<session sessioncode="1"><general><gametype>Holdem NL $0.50/$1</gametype></general>
<game gamecode="71"><general><startdate>2024-05-06 07:08:09</startdate><players>
<player seat="1" name="bo" chips="$100" dealer="0" win="$19" bet="$9"/>
<player seat="4" name="cy" chips="$100" dealer="1" win="$0" bet="$5"/>
<player seat="6" name="al" chips="$100" dealer="0" win="$0" bet="$5"/></players></general>
<round no="0"><action no="1" player="al" type="15" sum="$5"/><action no="2" player="bo" type="15" sum="$5"/>
<action no="3" player="cy" type="15" sum="$5"/></round><round no="1"></round>
<round no="2"><cards type="Flop">SQ C8 H3</cards>
<action no="4" player="al" type="4" sum="$0"/><action no="5" player="bo" type="5" sum="$4"/>
<action no="6" player="cy" type="0" sum="$0"/><action no="7" player="al" type="0" sum="$0"/></round>
</game></session>"""
PHH = """variant = 'NT'
antes = [5, 5, 5]
blinds_or_straddles = [0, 0, 0]
min_bet = 1
starting_stacks = [100, 100, 100]
players = ['al', 'bo', 'cy']
actions = ['p1 cc', 'p2 cc', 'p3 cc', 'd db Qs8c3h', 'p1 cc', 'p2 cbr 4', 'p3 f', 'p1 f']
"""


def ohh(*boards, **changes):
    def actions(*rows):
        return [{"player_id": name, "action": action, "amount": amount} for name, action, amount in rows]

    seats = {"bo": 1, "cy": 4, "al": 6}
    flop = actions(("al", "Check", 0), ("bo", "Bet", 4), ("cy", "Fold", 0), ("al", "Fold", 0))
    fields = {
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL"},
        "small_blind_amount": 0.5,
        "big_blind_amount": 1,
        "dealer_seat": 4,
        "players": [
            {"id": name, "name": name, "seat": at, "starting_stack": 100} for name, at in seats.items()
        ],
        "rounds": [
            {"street": "Preflop", "actions": actions(*((name, "Post Ante", 5) for name in seats))},
            {"street": "Flop", "cards": ["Qs", "8c", "3h"], "actions": flop},
            *({"street": "Flop", "cards": board} for board in boards),
        ],
    }
    return json.dumps({"ohh": fields | changes})


@pytest.mark.parametrize(
    "text",
    [WPN, IPOKER, PHH, PHH.replace("'p1 cc', 'p2 cc', 'p3 cc', ", ""), ohh(), ohh(dealer_seat=None)],
    ids=["wpn", "ipoker", "phh-checks", "phh", "ohh", "no-button"],
)
def test_each_format_gives_the_same_hand(text):
    played = hand_from_text(text)
    assert (str(played.line), played.players) == (LINE, ("cy", "al", "bo"))
    assert (played.total_pot, played.won, played.notes) == (15, (-5, -5, 10), ())
    assert Line.parse(LINE) == played.line


def test_with_no_stakes_the_unit_is_assumed_and_said():
    played = hand_from_text(ohh(small_blind_amount=None, big_blind_amount=None))
    assert (played.line.setup.bb, played.total_pot) == (4, 15)
    assert "No blinds are given" in played.notes[0]


def test_two_boards_are_another_game():
    with pytest.raises(HandError, match="double-board"):
        hand_from_text(ohh(["Ks", "9d", "2h"]))


def test_the_pot_type_and_the_chances():
    played = hand_from_text(WPN)
    assert [POT_TYPES[fact.pot_type] for fact in facts_of(played)] == ["bomb", "bomb"]
    for _, play in plays_of(played.line, played.players, ()):
        _, chances, _, _, pot_type, _ = unpack("<dIIBBB", play)
        had = {name for name, bit in BITS.items() if chances & bit}
        assert (had - {"check_raise"}, POT_TYPES[pot_type]) == (
            {"aggression", "aggression_flop", "wtsd"},
            "bomb",
        )


@pytest.mark.parametrize("text", ["bomb 5: | Kh7h2c", "Bomb pot 5bb: Kh7h2c", "ante 5 bomb: K♥ 7♥ 2♣"])
def test_the_line_starts_on_the_flop(text):
    line = Line.parse(f"6max 0.5/1 {text}")
    table = line.table()
    assert str(line) == "6max 0.5/1 100bb bomb 5: | Kh7h2c"
    assert (table.pot, table.stacks, table.decision().min_wager) == (30, [95] * 6, 1)
    assert line.setup.seats[table.hero] == "SB"


def test_a_short_ante_wins_only_its_share():
    table = Line.parse("3max 0.5/1 BTN=2 bomb 5:").table()
    assert table.needs_cards
    assert [pot.amount for pot in table.pots()] == [Decimal(6), Decimal(6)]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("bomb:", "needs antes"),
        ("bomb 5 straddle 2:", "no blinds"),
        ("bomb 5: BTN r3", "no betting before the flop"),
        ("bomb 5: Kh7h2c b0.5", "minimum of 1"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(FoldlineError, match=reason):
        Line.parse(f"6max 0.5/1 {text}")


def test_every_hand_sees_the_flop_and_there_is_no_preflop_to_solve():
    line = Line.parse(LINE)
    held = LineRanges(line, line_solver()).at_start(line.table().street)
    assert [hands.combos for hands in held.values()] == [49 * 48 / 2] * 3
    with pytest.raises(FoldlineError, match="bomb pot has no betting"):
        solve_preflop(line)
