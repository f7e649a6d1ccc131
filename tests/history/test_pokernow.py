"""Model-written PokerNow logs, with pots added up from the actions."""

import csv
import io

import pytest

from foldline import import_hands
from foldline.core.cards import parse_cards
from foldline.history.pipeline import read_hand
from foldline.history.sites import _pokernow_log, pokernow
from foldline.history.sources import Skipped, find_hands
from foldline.history.store import Store

ANN, BOB, CY = "Ann @ a1", "Bob, Jr @ b2", "Cy @ c3"
BLINDS = f'"{BOB}" posts a small blind of 1\n"{CY}" posts a big blind of 2\n'
PREFLOP = f'{BLINDS}"{ANN}" raises to 6\n"{BOB}" folds\n"{CY}" calls 6\n'
SHOW = f'"{ANN}" shows a A♥, 10♦.\n'


def hand(number=1, preflop=PREFLOP, pot=13):
    return f"""-- starting hand #{number}  (No Limit Texas Hold'em) (dealer: "{ANN}") --
Player stacks: #1 "{ANN}" (200) | #2 "{BOB}" (200) | #10 "{CY}" (200)
Your hand is A♥, 10♦
{preflop}Flop:  [2♣, 7♦, J♠]
"{CY}" checks
"{ANN}" bets 8
"{CY}" folds
Uncalled bet of 8 returned to "{ANN}"
"{ANN}" collected {pot} from pot
-- ending hand #{number} --
"""


def log(entries, day=6, order=str, delimiter=","):
    rows = [
        (entry, f"2024-05-{day:02}T07:08:{at // 3:02}.000Z", order(171497928900000 + at))
        for at, entry in enumerate(entries.splitlines())
    ]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("entry", "at", "order"), *rows[::-1]])
    return text.getvalue()


def read(text):
    return [each if isinstance(each, Skipped) else read_hand(each) for each in find_hands((), text)]


@pytest.mark.parametrize(
    "saved", [{}, {"order": "{:.5E}".format}, {"order": "{:.5E}".format, "delimiter": ";"}]
)
def test_a_log_as_downloaded_or_as_a_spreadsheet_saves_it(saved):
    first, second = read(log(hand() + hand(2) + SHOW, **saved))
    assert (first.hand.id, second.hand.id, first.total_pot, first.notes) == ("1", "2", 13, ())
    assert first.won_by_seat == {"BTN": 7, "SB": -1, "BB": -6}
    assert (first.hand.hero, first.hand.cards) == (ANN, {ANN: parse_cards("AhTd")})
    assert str(first.hand.time) == "2024-05-06 07:08:00"


def test_columns_go_by_their_names():
    moved = io.StringIO()
    csv.writer(moved).writerows(["", *row[::-1]] for row in csv.reader(log(hand()).splitlines()))
    assert [played.total_pot for played in read(moved.getvalue())] == [13]


def test_a_log_with_no_hand_says_so():
    assert [skipped.reason for skipped in read(log("A notice"))] == ["No hand is in this PokerNow log."]


def test_hero_is_not_guessed():
    (played,) = read(log(hand()))
    assert (played.hand.hero, played.hand.cards) == (None, {})
    assert "which player you are" in played.notes[0]


def test_hero_is_the_one_player_who_never_shows_other_cards():
    (played,) = read(log(hand() + f'"{BOB}" shows a 3♥.\n"{CY}" shows a 4♥.\n"{CY}" shows a 5♥.'))
    assert played.hand.cards == {ANN: parse_cards("AhTd"), CY: parse_cards("4h5h")}


def test_a_bet_that_only_covers_the_others_leaves_the_stack_as_listed():
    (played,) = read(log(hand().replace("bets 8", "bets 8 and go all in")))
    assert played.line.setup.stacks == (200, 200, 200)


def test_a_missed_big_blind_is_live_and_a_missing_small_one_dead():
    posts = f'"{ANN}" posts a missing small blind of 1\n"{ANN}" posts a missed big blind of 2\n'
    (played,) = read(log(hand(preflop=PREFLOP.replace(BLINDS, BLINDS + posts), pot=14)))
    assert played.won_by_seat == {"BTN": 7, "SB": -1, "BB": -6}


def test_a_bomb_pot_is_antes_at_the_stakes_of_the_hand_before():
    bets = [(BOB, "posts a bet of"), (CY, "calls"), (ANN, "calls")]
    bomb = hand(2, "".join(f'"{name}" {verb} 10 (bomb pot bet)\n' for name, verb in bets), 30)
    found = pokernow.read(list(pokernow.split([log(hand() + bomb)]))[1])
    assert (found.sb, found.bb) == (1, 2)
    assert [(post.kind.name, post.amount) for post in found.posts] == [("ANTE", 10)] * 3
    assert all(act.street for act in found.acts)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("No Limit Texas Hold'em", "Pot Limit Omaha Hi", "Omaha"),
        ("♣", "?", "spreadsheet"),
        ("-- ending hand #1 --", "#NAME?", "spreadsheet"),
        ("-- ending hand #1 --", "", "cut off"),
        ("-- starting", "", "cut off"),
        ("collected 13", "collected 14", "does not add up"),
        ("Flop:", "Flop (second board):", "two boards"),
    ],
)
def test_skips(old, new, reason):
    (skipped,) = read(log(hand().replace(old, new)))
    assert reason in skipped.reason


def test_a_log_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(_pokernow_log, "MAX_LOG_CHARACTERS", 500)
    (skipped,) = read(log(hand()))
    assert "limit is 500" in skipped.reason


def test_a_later_download_adds_only_new_hands_and_another_game_adds_its_own(tmp_path):
    db, file = tmp_path / "store.db", tmp_path / "log.csv"
    for text, heroes in [
        (log(hand()), [None]),
        (log(hand() + SHOW + hand(2)), [ANN, ANN]),
        (log(hand()), [ANN, ANN]),
        (log(hand()) + log(hand(), day=7), [None, ANN, ANN]),
    ]:
        file.write_bytes(text.encode())
        import_hands(file, db=db)
        with Store.open(db) as store:
            assert [each.hero for each in store.hands()] == heroes
