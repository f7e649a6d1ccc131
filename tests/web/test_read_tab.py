from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from web.browsing import field, figure, go, mistake, reload, visit

SAVES_NOTHING = True

# A polar big blind shoves 100 into 100.
POLAR = {
    "line": "2max 25/50 3bb: SB c, BB x | 2c2d7h x, x | 8s x, x | 3c b100",
    "oop_range": "AA,JJ",
    "ip_range": "KK",
}


def test_a_player_who_never_bluffs(page):
    visit(page, "/exploit?" + urlencode(POLAR | {"read": "sometimes"}))
    expect(page.locator("[data-whom]")).to_contain_text("BB bets 100. “Folds” is a read on SB")
    go(page)
    expect(mistake(page, "read")).to_contain_text("not understood")
    page.get_by_role("button", name="bluffs 50%").click()
    read = page.get_by_label("Read", exact=True)
    expect(read).to_have_value("bluffs 50%")
    read.press("Enter")
    read.fill("never bluffs")  # the new question takes the place of the one being solved
    read.press("Enter")
    expect(figure(page, "Bluffs")).to_have_text("0%")
    # The catchers win the checked half of the pots, in place of a quarter.
    assert float(figure(page, "EV gained").inner_text()) == pytest.approx(25, abs=0.5)
    assert "fold 100%" in page.locator('[data-cell="KK"]').nth(1).get_attribute("aria-label")
    expect(page.locator(".workbench")).not_to_contain_text("--")
    assert "3c+a" in page.get_by_role("link", name="Drill it").get_attribute("href")
    reload(page)
    expect(figure(page, "Bluffs")).to_have_text("0%")


def test_a_size_is_for_one_decision(page):
    line = "2max 0.5/1 100bb: SB r5, BB c | 2c2d7h x, x | 8s x, x | 3c"
    visit(page, "/exploit?" + urlencode(POLAR | {"line": line, "size": "5"}))
    whom = page.locator("[data-whom]")
    expect(whom).to_have_text("BB bets 5. “Folds” is a read on SB, and “bluffs” one on BB.")
    field(page, "line").fill(f"{line} b2")
    expect(whom).to_have_text("BB bets 2. “Folds” is a read on SB, and “bluffs” one on BB.")
    expect(field(page, "size")).to_be_hidden()
