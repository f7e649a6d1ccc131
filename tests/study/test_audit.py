from functools import partial
from itertools import product

import pytest

from foldline.commands.catalogue import COMMANDS
from foldline.commands.wording import in_shell
from foldline.core.cards import Street
from foldline.core.errors import FileError
from foldline.core.messages import worded
from foldline.profile.file import parse_profile
from foldline.profile.situation import Situation
from foldline.render.blocks import Heading, Paste
from foldline.render.views import blocks_of
from foldline.study.leaks.importing import import_hands
from foldline.study.playing.audit import audit
from foldline.study.playing.profiles import apply_profile
from foldline.study.playing.usual_spots import usual_spots
from foldline.table import Line

PLANTED = parse_profile("""
version = 1
rule = [
  {street = ["preflop"], size = "x1"},
  {street = ["preflop"], facing = ["limp"], size = "4bb"},
  {street = ["flop"], facing = ["limp"], size = "x1"},
  {street = ["turn"], facing = ["bet"], size = "raise*2"},
  {street = ["river"], facing = ["nothing"], size = "0.5bb"},
  {size = "x1"},
]
hotkey = [
  {key = "1", street = ["flop"], size = "x1"},
  {key = "1", relative = "ip", size = "x1"},
  {key = "2", street = ["flop"], size = "x1"},
  {key = "2", size = "x1"},
]
button = [{label = "Odd", size = "allin*call/call"}]
panel = [{text = "[preflop][postflop]never"}, {text = "waiting", when = "[heroAct] < 1"}]
highlight = [{when = "call > 0", color = "#d33"}, {when = "call > 1bb", color = "#33d"}]
""")

HAND = """PokerStars Hand #1:  Hold'em No Limit ($0.50/$1.00 USD) - 2024/01/01 12:00:00 ET
Table 'One' 2-max Seat #1 is the button
Seat 1: Ann ($100 in chips)
Seat 2: Bob ($100 in chips)
Ann: posts small blind $0.50
Bob: posts big blind $1
*** HOLE CARDS ***
Dealt to Ann [7c 2d]
Ann: raises $2 to $3
Bob: calls $2
*** FLOP *** [Ks 8d 3h]
Bob: checks
Ann: checks
*** TURN *** [Ks 8d 3h] [9h]
Bob: bets $1
Ann: folds
Uncalled bet ($1) returned to Bob
Bob collected $6 from pot
*** SUMMARY ***
Total pot $6 | Rake $0
"""


@pytest.fixture(scope="module")
def planted():
    return audit(PLANTED)


def finding(result, kind):
    return next(found for found in result.findings if found.kind == kind)


def test_the_planted_faults_are_found_and_nothing_else(planted):
    assert [(found.kind, found.entry) for found in planted.findings] == [
        ("fails", "button 1"),
        ("hidden", "rule 2"),
        ("hidden", "highlight 2"),
        ("never_holds", "rule 3"),
        ("never_holds", "panel 1"),
        ("hotkey_clash", "hotkey 2"),
        ("lifted", "rule 5"),
        ("draw_priced_in", "rule 4"),
    ]


def test_each_example_shows_its_fault(planted):
    def shown(kind):
        return apply_profile(PLANTED, finding(planted, kind).example).display

    assert "button 1" in shown("fails").errors
    assert shown("hidden").rule.entry.name == "rule 1"
    assert "rule 1" in finding(planted, "hidden").detail
    assert shown("hotkey_clash").hotkeys["1"].entry.name == "hotkey 1"
    assert shown("lifted").rule.size.lifted
    table = Line.parse(finding(planted, "draw_priced_in").example).table()
    assert table.to_call / (table.pot + 3 * table.to_call) < 9 / 46


def test_the_view_gives_each_kind_and_example(planted):
    blocks = blocks_of(planted)
    assert sum(isinstance(block, Heading) for block in blocks) == 6
    pastes = [
        worded(block.text, partial(in_shell, COMMANDS["profile"]))
        for block in blocks
        if isinstance(block, Paste)
    ]
    assert f'  --line "{planted.findings[0].example}"' in pastes
    assert planted.to_json()["findings"][0]["kind"] == "fails"


def test_the_spots_cover_every_seat_street_and_wager():
    situations = [Situation.of(line.table()) for line in usual_spots()]
    open_to_raise = [spot for spot in situations if spot.decision.can_wager]
    seen = {(seat, spot.decision.street, spot.facing) for spot in open_to_raise for seat in spot.positions}
    seats, streets = ("UTG", "HJ", "CO", "BTN", "SB", "BB"), list(Street)[1:]
    assert seen >= set(product(seats, streets, ("nothing", "bet", "raise", "3bet", "4bet+")))
    assert seen >= set(product(seats[1:], [Street.PREFLOP], ("limp", "raise", "3bet", "4bet+")))


def test_imported_hands_are_tried_at_heros_turns(tmp_path):
    db, shares = tmp_path / "hands.db", []
    with pytest.raises(FileError):
        audit(PLANTED, hands=True, db=db)
    import_hands(text=HAND, db=db, threads=1)
    result = audit(PLANTED, hands=True, db=db, progress=shares.append)
    assert (result.hands, result.turns, shares) == (1, 3, [1])
    cheap = finding(result, "draw_priced_in")
    assert (cheap.entry, cheap.count, cheap.out_of) == ("rule 4", 1, 1)
    assert "needs 10%" in cheap.detail  # 1 to call, for a pot of 6 + 2 + 2
