"""Prize equities, and wagers priced in them."""

from decimal import Decimal
from itertools import permutations
from random import Random

import pytest
from pytest import approx

import foldline
from foldline import FoldlineError, Spot
from foldline.odds.icm import _over_subsets, parse_prizes, prize_equities
from foldline.odds.icm_field import integrated
from foldline.study.game.hand import FoundHand, with_prizes
from foldline.table import Line

SHOVE = "3max 100/200 BTN=5000 SB=3000 BB=2000 prizes 50/30/20: BTN a, SB f, BB"


def field(seed, players):
    rng = Random(seed)
    stacks = [rng.randint(1, 10 ** rng.randint(1, 6)) for _ in range(players)]
    return stacks, sorted((rng.randint(1, 999) for _ in range(rng.randint(1, players))), reverse=True)


@pytest.mark.parametrize("players", range(2, 7))
def test_equities_match_listing_every_order(players):
    stacks, prizes = field(players, players)
    expected = [0.0] * players
    for order in permutations(range(players)):
        chance = 1.0
        for place, seat in enumerate(order):
            chance *= stacks[seat] / sum(stacks[later] for later in order[place:])
        for seat, prize in zip(order, prizes, strict=False):
            expected[seat] += chance * prize
    assert prize_equities(stacks, prizes) == approx(expected)


@pytest.mark.parametrize("seed", range(5))
def test_the_integral_matches_the_subsets(seed):
    stacks, prizes = field(seed, 12)
    expected = _over_subsets(stacks, prizes)
    assert integrated(stacks, prizes, 12) == approx(expected, abs=1e-9, rel=0)
    assert integrated(stacks, prizes, 3) == approx(expected[:3], abs=1e-9, rel=0)


@pytest.mark.parametrize("players", [2, 9, 20, 150])
def test_equities_add_up_and_one_prize_gives_chip_shares(players):
    stacks, prizes = field(players, players)
    assert sum(prize_equities(stacks, prizes)) == approx(sum(prizes), rel=1e-11)
    assert prize_equities(stacks, [1]) == approx([stack / sum(stacks) for stack in stacks])


def test_of_those_who_bust_the_larger_stack_finishes_higher():
    assert prize_equities([0, 9, 0], [50, 30, 20], [2, 4, 3]) == (20, 50, 30)
    assert prize_equities([0, 9, 0], [50, 30, 20], [2, 5, 2]) == (25, 50, 25)


@pytest.mark.parametrize("seed", range(15))
def test_with_one_prize_every_figure_is_its_twin_in_chips(seed):
    rng = Random(seed)
    stacks = [rng.randint(3, 40) * 100 for _ in range(4)]
    seats = "CO={} BTN={} SB={} BB={}".format(*stacks)
    table = Line.parse(f"4max 50/100 {seats} ante 10 prizes {sum(stacks) + 700} others 700:").table()
    while table.to_act is not None:
        decision = table.decision()
        report = Spot(Line.of(table)).study(["3x", "allin"] if decision.can_wager else [], folds=0.4)
        for price in filter(None, (report.facing, *report.sizes)):
            assert price.icm.risk_premium == approx(0, abs=1e-9)
            for key in ("call_equity", "folds_needed", "mdf"):
                assert getattr(price.icm, key) == approx(getattr(price, key))
        assert [size.icm.ev for size in report.sizes] == approx([size.ev for size in report.sizes], abs=1e-6)
        if decision.can_wager and rng.random() < 0.5:
            table.act("r", decision.size("2.5x").amount)
        else:
            table.act("c" if decision.call else "x")


def test_at_the_equity_needed_a_call_is_worth_a_fold():
    needed = Spot(SHOVE).study().facing.icm.call_equity
    fold, win = (prize_equities(s, [50, 30, 20])[2] for s in ([5300, 2900, 1800], [3000, 2900, 4100]))
    assert needed * win + (1 - needed) * 20 == approx(fold)
    assert foldline.panel("[riskPremium]", SHOVE).text == "8"


def test_the_verdict_of_a_call_follows_the_prizes():
    report = foldline.call(5000, pot=100, invested=200, equity=0.48, prizes="50/30/20", stacks="1800/0/2900")
    assert report.icm.call_equity == approx(Spot(SHOVE).study().facing.icm.call_equity)
    assert (report.verdict, report.ev > 0, report.icm.ev < 0) == ("fold", True, True)


def test_a_bubble_factor_is_the_loss_over_the_gain():
    now, won = (prize_equities(s, [50, 30, 20])[2] for s in ([5, 3, 2], [3, 3, 4]))
    assert foldline.icm(5, 3, 2, prizes=[50, 30, 20]).bubble_factors[2][0] == approx((now - 20) / (won - now))


@pytest.mark.parametrize(
    "typed",
    [
        "500/300/200",
        "500 300 200",
        "500,300,200",
        "$500, $300, $200",
        "1st 500 €\r\n2nd 300 €\r\n3rd 200 €\r\n",
    ],
)
def test_prizes_as_typed(typed):
    assert parse_prizes(typed) == (500, 300, 200)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("prizes 20/30", "rise"),
        ("prizes 50%/30", "percents"),
        ("prizes 0", "more than zero"),
        ("others 500", "only with prizes"),
        ("prizes 5/3 others 9/-3", "more than zero"),
        ("nfnd", "after a rake"),
        ("prizes 5/5", "no price in prizes"),
    ],
)
def test_bad_setups(line, cause):
    with pytest.raises(FoldlineError, match=cause):
        Spot(f"2max 1/2 {line}: SB r6, BB").study()


def test_the_most_stacks():
    assert foldline.icm([7] * 1000, prizes="60/40").equities == approx([0.1] * 1000)
    with pytest.raises(FoldlineError, match="limit is 1,000"):
        foldline.icm([7] * 1001, prizes=1)


def test_a_setup_prints_back_and_no_flop_pays_no_rake():
    text = "2max 1/2 100bb rake 5% nfnd prizes 50/30/20 others 90/80: SB r10, BB f"
    line = Line.parse(text)
    assert str(line) == text
    assert sum(line.table().payouts({})) == 4
    assert line.up_to(1).table().decision().facing.reward == 3
    assert sum(Line.parse(text[:-1] + "c | Kh7h2c b4, f").table().payouts({})) == Decimal(19)


def test_a_tournament_hand_without_prizes_says_that_it_is_in_chips():
    hand = FoundHand(Line.parse("2max 100/200: SB r500"), tournament=True)
    assert "in chips" in with_prizes(hand, None, None).line.warnings[0]
    line = with_prizes(hand, "50/30/20", "10bb").line
    assert (line.setup.prizes, line.setup.others, line.warnings) == ((50, 30, 20), (2000,), ())
