"""Nothing is dropped or changed in silence."""

import pytest
from sample_histories import HISTORIES

from foldline import import_hands, read_hands
from foldline.history.reading import UNREAD_DATE

STARS = HISTORIES["pokerstars"]
MIXED = STARS.replace("Hold'em No Limit", "Omaha Pot Limit") * 120 + STARS.replace("$13.00", "$14.00")


def test_many_hands_of_another_game_do_not_hide_a_broken_one(tmp_path):
    for result in (read_hands(text=MIXED), import_hands(text=MIXED, db=tmp_path / "db")):
        counts = result.to_json()["skip_counts"]
        assert [(each["kind"], each["count"], len(each["examples"])) for each in counts] == [
            ("other_game", 120, 10),
            ("unsound", 1, 1),
        ]
        assert "does not add up: the actions make 13" in result._repr_html_()


BAD_DATES = [text.replace("07:08:09", "37:08:09") for text in HISTORIES.values() if "07:08:09" in text] + [
    "year = 2024\nmonth = 2\nday = 31\n" + HISTORIES["phh"],
    HISTORIES["ohh"].replace('"flags"', '"start_date_utc": "Monday", "flags"'),
]


@pytest.mark.parametrize("text", BAD_DATES, ids=range(len(BAD_DATES)))
def test_a_date_that_cannot_be_read_gets_a_note(text):
    [hand] = read_hands(text=text).hands
    assert hand.time is None
    assert UNREAD_DATE in hand.notes


@pytest.mark.parametrize("site", ["pokerstars", "phh", "ohh"])
def test_a_sound_date_or_none_in_an_open_format_needs_no_note(site):
    assert read_hands(text=HISTORIES[site]).hands[0].notes == ()


def test_import_warns_of_the_date(tmp_path):
    result = import_hands(text=STARS.replace("05/06", "02/31"), db=tmp_path / "db")
    assert result.warnings == (f"In 1 of these hands: {UNREAD_DATE}",)


def test_an_import_that_only_marks_hero_says_so(tmp_path):
    text, db = STARS.replace("Dealt to Zoë [Ah Kd]\n", ""), tmp_path / "db"
    first, marking, again = (import_hands(text=text, db=db, hero=hero) for hero in (None, "Cy", "Cy"))
    assert (first.hero_marked, marking.hero_marked, marking.imported, again.hero_marked) == (0, 1, 0, 0)
    assert "Hero marked" in marking._repr_html_()
