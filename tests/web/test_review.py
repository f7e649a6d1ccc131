import re
from urllib.parse import urlencode

from playwright.sync_api import expect
from web.browsing import field, figure, go, mistake, open_tab, reload, visit

SAVES_NOTHING = True

# The button has the nuts or nothing, and shoves the pot. Queens only catch bluffs, and kings always win.
FACING = "6max 0.5/1 30bb: BTN r10, SB f, BB c | Kd7h2c x, x | 9s x, x | 3d x, b20"
SLOW = "6max 0.5/1 100bb: BTN r2.5, BB c | 6s4d2h x, b1.5"
SPOT = {"seat": "BB", "hero_range": "QQ,KK:0.01", "villain_range": "AA,65s", "from": "river"}


def reviewed(page, **query):
    visit(page, f"/review?{urlencode(query)}")


def test_folding_the_nuts_loses_the_pot_and_the_bet(page):
    reviewed(page, line=f"{FACING}, f", hand="KsKh", **SPOT)
    expect(figure(page, "EV lost")).to_have_text("40.5bb")  # 20.5 + 20
    expect(page.locator(".review-total")).to_have_text("EV lost in all: 40.5bb")
    expect(figure(page, "MDF")).to_have_text("50.6%")  # 20.5 / 40.5
    expect(page.locator(".mix tbody tr")).to_have_text(["Fold played0%0bb", "Call100%40.5bb"])
    expect(page.locator('.sv-grid [tabindex="0"]')).to_have_attribute("data-cell", "KK")
    expect(page.locator('[data-seat="BB"]')).to_have_attribute("data-state", "to-act")
    page.locator(".review-steps button").first.click()
    expect(page.locator(".mix [aria-current]")).to_contain_text("Check")
    expect(field(page, "line")).to_have_value(re.compile(r"\| 3d$"))
    reload(page)
    expect(page.locator(".mix [aria-current]")).to_contain_text("Check")
    page.go_back()
    expect(figure(page, "EV lost")).to_have_text("40.5bb")
    open_tab(page, "Sizes")
    go(page)
    expect(page.get_by_text("Sizes for BTN")).to_be_visible()  # no raise is left, so it is their size


def test_a_multiway_hand_gets_figures_and_a_reason(page):
    reviewed(
        page,
        line="6max 0.5/1: BTN r2, SB c, BB c | Kd7h2c x, x, b3, f, c",
        seat="BB",
        hand="8h8d",
        narrow="mdf",
    )
    expect(page.locator(".review-verdict")).to_contain_text("3 players saw the flop")
    expect(figure(page, "Equity needed")).to_have_text("25%")  # 3 / (6 + 3 + 3)
    expect(page.locator(".sv-grid")).to_have_count(0)


def test_a_decision_before_the_flop_is_graded_in_big_blinds(page):
    reviewed(page, line="2max 1/2 10bb: SB r20, BB f", seat="BB", hand="AsAh", **{"from": "preflop"})
    expect(page.locator(".review-steps button")).to_contain_text("Preflop · 9bb (18) to call")
    expect(page.locator(".review-verdict")).to_contain_text("Highest EV: call")
    expect(page.locator(".sv-grid")).to_have_count(0)


def test_a_new_line_has_neither_the_examples_seat_nor_its_cards(page):
    visit(page, "/review?narrow=mdf")
    expect(field(page, "cards_BB")).to_have_value("KsJs")
    field(page, "line").fill("6max 0.5/1 100bb: BTN r2.5, BB r11, BTN c | Qh7h2c b7.5")
    expect(mistake(page, "cards_BTN")).to_contain_text("BTN's cards are not known")
    expect(field(page, "cards_BB")).to_have_value("")
    field(page, "cards_BTN").fill("Kh4x")
    expect(mistake(page, "cards_BTN")).to_contain_text("Kh4x")


def test_an_exact_review_waits_to_be_asked_goes_on_over_a_reload_and_can_be_stopped(page):
    reviewed(page, line=SLOW, seat="BB", hand="Kh4h", exact="yes")
    expect(field(page, "cards_BB")).to_have_value("Kh4h")
    go(page)
    expect(page.get_by_role("progressbar")).to_be_visible()
    reload(page)
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".job .mistake")).to_contain_text("Stopped")
