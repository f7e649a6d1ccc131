import csv

import pytest

from foldline.render.blocks import Table
from foldline.render.export import to_csv, to_markdown


@pytest.mark.parametrize("text", ["=1+1", "+pot", "-5", "@name", " =A1"])
def test_text_stays_text_and_numbers_stay_numbers(text):
    rows = list(csv.reader(to_csv(Table((text, "EV"), [(text, "-1.5")])).splitlines()))
    assert rows == [[f"'{text}", "EV"], [f"'{text}", "-1.5"]]


def test_markdown_escapes_markup_and_aligns_figures():
    assert to_markdown(Table(("Size", "Bet"), [("a|b*", "5")])).splitlines() == [
        "| Size   | Bet |",
        "| ------ | --: |",
        r"| a\|b\* |   5 |",
    ]
