from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect
from web.browsing import figure, mistake, visit

from foldline.ranges import Range
from foldline.table import Line

SAVES_NOTHING = True

# The button has the nuts or nothing, and shoves the pot. Queens only catch bluffs, and kings always win.
FACING = "6max 0.5/1 30bb: BTN r10, SB f, BB c | Kd7h2c x, x | 9s x, x | 3d x, b20"
SLOW = "6max 0.5/1 100bb: BTN r2.5, BB c | 6s4d2h x, b1.5"
SPOT = {"seat": "BB", "hero_range": "QQ,KK:0.01", "villain_range": "AA,65s", "from": "river"}


def reviewed(page, **query):
    visit(page, f"/review?{urlencode(query)}").locator("[data-go]").click()


def linked(page, words):
    address = urlsplit(page.locator(".links").get_by_role("link", name=words).get_attribute("href"))
    return address.path, {name: value for name, (value,) in parse_qs(address.query).items()}


def test_folding_the_nuts_loses_the_pot_and_the_bet(page):
    reviewed(page, line=f"{FACING}, f", hand="KsKh", **SPOT)
    expect(figure(page, "EV lost")).to_have_text("40.5bb")  # 20.5 + 20
    expect(page.locator(".review-total")).to_have_text("EV lost in all: 40.5bb")
    expect(figure(page, "MDF")).to_have_text("50.6%")  # 20.5 / 40.5
    expect(page.locator(".mix tbody tr")).to_have_text(["Fold played0%0bb", "Call100%40.5bb"])
    expect(page.locator('.sv-grid [tabindex="0"]')).to_have_attribute("data-cell", "KK")
    path, query = linked(page, "Exploit")
    assert (path, query["read"]) == ("/exploit", "bluffs 10%")
    assert Line.parse(query["line"]) == Line.parse(FACING)
    assert Range(query["ip_range"]).combos == 10
    assert linked(page, "Compare")[1]["line"].endswith("| 3d x")  # no raise is left, so it is their size
    page.locator(".review-steps button").first.click()
    expect(page.locator(".mix [aria-current]")).to_contain_text("Check")
    assert linked(page, "Solver")[1]["line"].endswith("| 3d")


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


def test_a_mistake_shows_beside_its_field_and_a_review_can_be_stopped(page):
    visit(page, "/review")
    page.get_by_label("Your cards").fill("Kh4x")
    page.locator("[data-go]").click()
    expect(mistake(page, "hand")).to_contain_text("Kh4x")
    reviewed(page, line=SLOW, seat="BB", hand="Kh4h", exact="yes")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".job .mistake")).to_contain_text("Stopped")
