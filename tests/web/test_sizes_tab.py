import pytest
from playwright.sync_api import expect
from web.browsing import field, figure, go, mistake, open_tab, reload, visit

from foldline.web.frame import link

SAVES_NOTHING = True

LINE = "2max 0.5/1 250: SB r50, BB c | Ks8d4c x, x | 2h x, x | 2s"
POLAR = "AA:0.3,55:0.7"


def test_a_comparison_has_the_hands_ranges_and_outlives_a_reload_and_back(page):
    visit(page, link("/spot", line=LINE, hero_range=POLAR, villain_range="QQ", sizes="50%, allin"))
    expect(page.get_by_role("row", name="Folds needed")).to_contain_text("33.3%66.7%")
    go(page)
    kept = page.locator("[data-kept]")
    expect(kept).to_contain_text("use allin")
    # 30% value, and two bluffs for every three value bets of twice the pot.
    assert float(figure(page, "EV with every size").inner_text()) == pytest.approx(50, abs=0.1)
    expect(page.locator("[data-loss]").last).to_have_text("EV lost: tie")

    reload(page)
    expect(kept).to_contain_text("use allin")
    open_tab(page, "Answer")
    page.get_by_role("link", name="Calculators").click()
    page.wait_for_url("**/")
    page.go_back()
    page.wait_for_function("window.did_handshake === true")
    page.go_back()
    expect(kept).to_be_visible()

    field(page, "sizes").fill("50% +")
    expect(page.locator(".answer:has([data-kept])")).to_contain_class("stale")
    go(page)
    expect(mistake(page, "sizes")).to_contain_text("50% +")
