import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from web.browsing import figure, mistake, visit

LINE = "2max 0.5/1 250: SB r50, BB c | Ks8d4c x, x | 2h x, x | 2s"
POLAR = "AA:0.3,55:0.7"


def test_the_spot_page_leads_to_a_comparison_with_its_ranges(page):
    spot = {"line": LINE, "hero_range": POLAR, "villain_range": "QQ", "sizes": "50%, allin"}
    visit(page, f"/spot?{urlencode(spot)}")
    compare = page.locator('[data-link="Compare"]')
    expect(compare).to_have_attribute("href", re.compile("oop_range"))
    visit(page, compare.get_attribute("href"))
    page.locator("[data-go]").click()
    expect(page.locator("[data-verdict]")).to_contain_text("use allin")
    # 30% value, and two bluffs for every three value bets of twice the pot.
    assert float(figure(page, "EV with every size").inner_text()) == pytest.approx(50, abs=0.1)
    expect(page.locator("[data-loss]").last).to_have_text("EV lost: tie")


def test_a_bad_size_shows_beside_its_field(page):
    visit(page, f"/compare?{urlencode({'sizes': '50% +'})}")
    page.locator("[data-go]").click()
    expect(mistake(page, "sizes")).to_contain_text("50% +")


def test_a_saved_solution_leads_to_its_drill(page):
    visit(page, f"/solver?{urlencode({'line': LINE, 'oop_range': POLAR, 'ip_range': 'QQ'})}")
    page.get_by_label("Name", exact=True).fill("polar")
    expect(page.locator("[data-drill]")).to_be_hidden()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("[data-drill]")).to_have_attribute("href", "/drill?saved=polar")
