import pytest

from foldline.ranges import Range
from foldline.ranges.combos import CELL_NAMES
from foldline.ranges.ranking import RANKING_FILE


def test_the_ranking_has_every_hand_in_order_of_equity():
    rows = dict(line.split() for line in RANKING_FILE.read_text().splitlines()[1:])
    equities = [float(equity) for equity in rows.values()]
    assert sorted(rows) == sorted(CELL_NAMES)
    assert equities == sorted(equities, reverse=True)
    assert float(rows["72o"]) == pytest.approx(0.3458364732, abs=1e-6)


@pytest.mark.parametrize("percent", [1, 5, 15, 50, 99])
def test_a_percent_is_within_half_a_cell(percent):
    assert abs(Range(f"{percent}%").combos - 13.26 * percent) <= 6


def test_the_best_and_worst_hands():
    assert (Range("0%").text, Range("0.1%").text, Range("3%").text) == ("", "AA", "88+")
    assert Range("99%-100%").text == "32o"


def test_spans_and_spellings():
    assert (Range("10%-20%").weights == Range("20%").weights - Range("10%").weights).all()
    assert Range("10-20%") == Range("20%-10%") == Range("10%-20%")
    assert Range("Top 12,5 %") == Range("12.5%")
    assert Range("15%:0.5").combos == Range("15%").combos / 2


def test_the_ranking_is_named():
    assert "equity against a random hand" in Range("15%").warnings[0]


def test_a_hand_before_a_comma_stays_a_hand():
    assert Range("22,5%") == Range("5%,22")
    assert "read as a hand" in Range("22,5%").warnings[0]
