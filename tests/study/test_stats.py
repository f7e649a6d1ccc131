import csv
import io
import json
from itertools import combinations
from math import sqrt

import pytest

from foldline import import_hands, report, stats
from foldline.core.cards import DECK, parse_cards
from foldline.core.errors import FoldlineError
from foldline.history.filters import Filters
from foldline.history.pot_shares import pot_shares
from foldline.history.store import Store
from foldline.showdown.evaluator import strength
from foldline.study.leaks.stakes import stakes_meant

EVIL = "=1+1"
BOARD = ("d db Kh7d2c", "d db 3s", "d db 9h")
FLOP, TURN, RIVER = BOARD


def hand(actions, won, *, stacks=(200, 200, 200), month=3, more="currency = 'USD'"):
    """Blinds of 1/2: Sam is the small blind, Bea the big blind, and EVIL has the button."""
    ends = f"finishing_stacks = {[had + gain for had, gain in zip(stacks, won, strict=True)]}" if won else ""
    return (
        f"variant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [1, 2, 0]\nmin_bet = 2\n{more}\n"
        f"starting_stacks = {list(stacks)}\nplayers = {['Sam', 'Bea', EVIL]}\nactions = {actions}\n{ends}\n"
        f"year = 2024\nmonth = {month}\nday = 1\n"
    )


def store_of(db, *hands):
    text = "".join(f"[{number}]\nhand = {number}\n{each}" for number, each in enumerate(hands, 1))
    done = import_hands(text=text, db=db, hero="Bea", threads=1)
    assert done.imported == len(hands), done.skips
    return db


WALK = hand(["p3 f", "p1 f"], (-1, 1, 0), month=4)
STOLEN = hand(["p3 cbr 6", "p1 f", "p2 f"], (-1, -2, 3))
THREE_BET = hand(["p3 cbr 6", "p1 f", "p2 cbr 20", "p3 f"], (-1, 7, -6))
FOUR_BET = hand(["p3 cbr 6", "p1 f", "p2 cbr 20", "p3 cbr 50", "p2 f"], (-1, -20, 21))
CALLED = ["d dh p2 KsQs", "d dh p3 AcJc", "p3 cbr 6", "p1 f", "p2 cc", FLOP, "p2 cc", "p3 cbr 4"]
BARRELLED = hand([*CALLED, "p2 cc", TURN, "p2 cc", "p3 cbr 10", "p2 f"], (-1, -10, 11))
CHECKED_DOWN = [TURN, "p2 cc", "p3 cc", RIVER, "p2 cc", "p3 cc", "p2 sm KsQs", "p3 sm AcJc"]
CHECK_RAISED = hand([*CALLED, "p2 cbr 12", "p3 cc", *CHECKED_DOWN], (-1, 19, -18))
SESSION = (WALK, STOLEN, THREE_BET, FOUR_BET, BARRELLED, CHECK_RAISED)
BEA_WON = (0.5, -1, 3.5, -10, -5, 9.5)


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    return store_of(tmp_path_factory.mktemp("stats") / "hands.db", *SESSION)


def counts(found):
    return {name: (each.count, each.chances) for name, each in found.stats.items() if each.chances}


def test_results_and_their_interval(db):
    found = stats(db=db)
    assert (found.hands, found.won_bb, found.all_in_bb, found.money) == (6, -2.5, -2.5, {"USD": -5})
    mean = -2.5 / 6
    reach = 1.959964 * sqrt(sum((won - mean) ** 2 for won in BEA_WON) / 5 / 6)
    assert found.bb_per_100 == pytest.approx(100 * mean)
    assert found.interval == pytest.approx((100 * (mean - reach), 100 * (mean + reach)))
    # The walk was imported first and played last.
    assert [point.won_bb for point in found.graph] == [0, -1, 2.5, -7.5, -12.5, -3, -2.5]


def test_the_big_blinds_statistics(db):
    assert counts(stats(db=db)) == {
        "vpip": (4, 5),
        "pfr": (2, 5),
        "three_bet": (2, 5),
        "fold_to_steal": (1, 5),
        "fold_to_cbet_flop": (0, 2),
        "fold_to_cbet_turn": (1, 1),
        "check_raise": (1, 2),
        "aggression": (1, 2),
        "aggression_flop": (1, 2),
        "aggression_turn": (0, 2),
        "aggression_river": (0, 1),
        "wtsd": (1, 2),
        "won_at_showdown": (1, 1),
        "won_when_saw_flop": (1, 2),
    }


def test_the_buttons_statistics_and_showdowns(db):
    found = stats(db=db, player=EVIL)
    assert counts(found) == {
        "vpip": (5, 6),
        "pfr": (5, 6),
        "steal": (5, 6),
        "fold_to_three_bet": (1, 2),
        "four_bet": (1, 2),
        "cbet": (2, 2),
        "cbet_turn": (1, 1),  # a c-bet that was raised gives no chance on the turn
        "aggression": (2, 2),
        "aggression_flop": (2, 2),
        "aggression_turn": (1, 2),
        "aggression_river": (0, 1),
        "wtsd": (1, 2),
        "won_at_showdown": (0, 1),
        "won_when_saw_flop": (1, 2),
    }
    assert [(each.cards, each.seat, each.won_bb) for each in found.shown] == [
        (parse_cards("AcJc"), "BTN", -9)
    ]


@pytest.mark.parametrize(
    ("filters", "numbers"),
    [
        ({}, [6, 5, 4, 3, 2, 1]),
        ({"seat": "BB", "stakes": "NL200", "site": "phh"}, [6, 5, 4, 3, 2, 1]),
        ({"seat": "SB"}, []),
        ({"since": "2024-04"}, [1]),
        ({"date": "unknown"}, []),
        ({"pot_type": "limped,3-bet"}, [3, 1]),
        ({"street": "turn"}, [5]),
        ({"street": "preflop", "pot_type": "4-bet+"}, [4]),
        ({"where": "pot < 20", "against": "bet"}, [6, 5]),
    ],
)
def test_filters_choose_whole_hands(db, filters, numbers):
    found = stats(db=db, **filters)
    assert (found.hands, found.won_bb or 0) == (len(numbers), sum(BEA_WON[number - 1] for number in numbers))
    with Store.open(db) as store:
        played = store.played(found.selection.filters, found.selection.where)
    assert [each.number for each in played] == numbers


def test_groups(db):
    rows = stats("month,pot-type", db=db).rows
    assert [(*row.keys.values(), row.hands, row.won_bb) for row in rows] == [
        ("2024-03", "single-raised", 3, 3.5),
        ("2024-03", "3-bet", 1, 3.5),
        ("2024-03", "4-bet+", 1, -10),
        ("2024-04", "limped", 1, 0.5),
    ]
    assert [(row.keys["seat"], row.won_bb) for row in stats("seat", db=db, who="pool").rows] == [
        ("BTN", 5.5),
        ("SB", -3),
    ]


def test_an_all_in_is_paid_by_equity_pot_by_pot_after_rake(tmp_path):
    deal = ["d dh p1 7s7c", "d dh p2 KsKc", "d dh p3 AsAc", "p3 cc", "p1 cc", "p2 cc", FLOP]
    shove = ["p1 cc", "p2 cc", "p3 cc", TURN, "p1 cbr 18", "p2 cbr 98", "p3 cc", RIVER]
    db = store_of(tmp_path / "h.db", hand([*deal, *shove], (-20, 109, -100), stacks=(20, 100, 100)))
    # Of 42 rivers, the last seven wins the main pot of 60 for Sam, and two aces win it and the side pot
    # of 160 for the button. The house takes 11 of 220.
    expected = {
        "Sam": 0.95 * 60 / 42 - 20,
        "Bea": 0.95 * (60 * 39 + 160 * 40) / 42 - 100,
        EVIL: 0.95 * 220 * 2 / 42 - 100,
    }
    for name, chips in [*expected.items()] * 2:  # the second time, from what was kept
        found = stats(db=db, player=name)
        assert (found.all_ins, found.all_in_bb) == (1, pytest.approx(chips / 2, abs=1e-6))
        assert found.graph[-1].all_in_bb == found.all_in_bb


def test_pot_shares_agree_with_dealing_every_board():
    hands, board = dict(enumerate(map(parse_cards, ("AhQh", "AdQd", "8h8s")))), parse_cards("Kh7h2d")
    rest = sorted(set(DECK).difference(board, *hands.values()))
    wins = [0.0] * 3
    for cards in combinations(rest, 2):
        scores = [strength(held + board + cards) for held in hands.values()]
        for seat, score in enumerate(scores):
            wins[seat] += (score == max(scores)) / scores.count(max(scores)) / 903
    assert list(pot_shares(hands, board, [(0, 1, 2)])[0].values()) == pytest.approx(wins)


def test_pot_shares_before_the_flop():
    aces, kings = parse_cards("AsAh"), parse_cards("KdKc")
    assert pot_shares({2: kings, 5: aces}, (), [(2, 5)])[0][5] == pytest.approx(
        0.8126, abs=5e-5
    )  # as published
    alike = dict(enumerate(map(parse_cards, ("AsKs", "AhKh", "AdKd"))))
    assert list(pot_shares(alike, (), [(0, 1, 2)])[0].values()) == pytest.approx([1 / 3] * 3)


def test_kinds_of_money_stay_apart(tmp_path):
    euros = STOLEN.replace("USD", "EUR")
    db = store_of(tmp_path / "h.db", THREE_BET, euros)
    tournament = (
        "PokerStars Hand #9: Tournament #1, $1+$0.10 USD Hold'em No Limit - Level I (10/20)"
        " - 2024/03/01 10:00:00 ET\nTable '1 1' 2-max Seat #1 is the button\nSeat 1: Sam (500 in chips)\n"
        "Seat 2: Bea (500 in chips)\nSam: posts small blind 10\nBea: posts big blind 20\n*** HOLE CARDS ***\n"
        "Dealt to Bea [2c 3d]\nSam: folds\nUncalled bet (10) returned to Bea\nBea collected 20 from pot\n"
        "*** SUMMARY ***\nTotal pot 20 | Rake 0\n"
    )
    import_hands(text=tournament, db=db)
    found = stats("stakes", db=db)
    assert (found.hands, found.won_bb, found.left_out, found.money) == (2, 2.5, 1, {"EUR": -2, "USD": 7})
    assert "Tournament hands are left out" in found.warnings[0]
    assert [row.keys["stakes"] for row in found.rows] == ["1/2 EUR", "1/2 USD", "tournament"]
    chips = stats(db=db, stakes="tournament")
    assert (chips.tournament, chips.won_bb, chips.money) == (True, 0.5, {})


def test_a_hand_with_no_result_counts_only_in_the_statistics(tmp_path):
    unseen = hand(["p3 cc", "p1 f", "p2 cc", FLOP, "p2 cc", "p3 cc", *CHECKED_DOWN[:-2]], None)
    found = stats(db=store_of(tmp_path / "h.db", unseen, THREE_BET))
    assert (found.hands, found.no_result, found.bb_per_100, found.interval) == (2, 1, 350, None)
    assert counts(found)["wtsd"] == (1, 1)
    assert "won_at_showdown" not in counts(found)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("0.02/0.05", "EUR USD"),
        (".02 / .05", "EUR USD"),
        ("$0.02/$0.05", "USD"),
        ("0,02 €/0,05 €", "EUR"),
        ("0.02/0.05 eur", "EUR"),
        ("NL5", "EUR USD"),
        ("5nl", "EUR USD"),
        ("NL50", ""),
        ("£0.02/£0.05", ""),
    ],
)
def test_stakes_as_people_type_them(typed, meant):
    stored = ["0.02/0.05 EUR", "0.02/0.05 USD", "0.05/0.1 USD", "tournament"]
    assert stakes_meant(typed, stored) == [f"0.02/0.05 {currency}" for currency in meant.split()]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"player": "Bee"}, "Did you mean Bea"),
        ({"stakes": "NL5"}, "No stored hand has the stakes"),
        ({"by": "street"}, "cannot be grouped"),
        ({"limit": 0}, "from 1 to"),
    ],
)
def test_mistakes_name_their_argument(db, given, words):
    with pytest.raises(FoldlineError, match=words) as caught:
        stats(db=db, **given)
    assert [caught.value.argument] == list(given)


def test_the_terminal_json_csv_and_plot(db, foldline, tmp_path):
    def table(*options):
        return list(csv.DictReader(io.StringIO(foldline("stats", "--csv", "--db", db, *options).out)))

    printed = foldline("stats", "--db", db, "--player", EVIL, "--plot", tmp_path / "graph.svg").out
    assert "(BTN) with AcJc: -9.0bb" in printed
    assert "Won: +5.5bb" in (tmp_path / "graph.svg").read_text(encoding="utf-8")
    assert json.loads(foldline("stats", "--db", db, "--json").out)["stats"]["vpip"]["rate"] == 0.8
    assert [(row["player"], row["won_bb"]) for row in table("--player", EVIL)] == [(f"'{EVIL}", "5.5")]
    assert [(row["month"], row["hands"]) for row in table("--by", "month")] == [
        ("2024-03", "5"),
        ("2024-04", "1"),
    ]
    assert [(row["player"], row["cards"]) for row in table("--player", EVIL, "--shown")] == [
        (f"'{EVIL}", "AcJc")
    ]


def test_a_report_lists_players_by_sample_and_hands_with_their_result(db):
    def players(**options):
        return [(row.keys["player"], row.count) for row in report("player", db=db, **options).rows]

    assert players(stakes="$1,00/$2,00") == [("Bea", 9), ("Sam", 5), (EVIL, 3)]
    assert players(minimum=5) == [("Bea", 9), ("Sam", 5)]
    assert "largest sample is 9" in report("player", db=db, minimum=10).warnings[0]
    (listed,) = report(db=db, hands="street=turn").hands
    assert (listed.cards, listed.won_bb) == (parse_cards("KsQs"), -5)
    assert (listed.bettor_cards, listed.bettor_won_bb) == (parse_cards("AcJc"), 5.5)


def test_a_new_hero_takes_the_results_over(tmp_path):
    db = store_of(tmp_path / "h.db", *SESSION)
    import_hands(db=db, rebuild=True, hero="Sam", threads=1)
    assert (stats(db=db).hands, stats(db=db).won_bb, stats(db=db, player="Bea").won_bb) == (6, -3, -2.5)
    with Store.open(db) as store:
        assert len(store.played(Filters(who="pool"))) == 12
