"""Tournaments in a browser. Three equal stacks play for 60/40: each is worth 33.33, and a double-up 53.33."""

from playwright.sync_api import expect
from web.browsing import field, figure, mistake, visit

from foldline.web.frame import link

SAVES_NOTHING = True

# A fold leaves 900, 1100 and 1000, worth 30.95. A call needs 30.95 / 53.33, against 900 / 2000 in chips.
HISTORY = """\
PokerStars Hand #7: Tournament #9, Freeroll Hold'em No Limit - Level IV (50/100) - 2024/02/03 9:05:06
Table '9 1' 6-max Seat #1 is the button
Seat 1: Ann (1000 in chips)
Seat 2: Bob (1000 in chips)
Ann: posts small blind 50
Bob: posts big blind 100
*** HOLE CARDS ***
Dealt to Bob [Ah Kh]
Ann: raises 900 to 1000 and is all-in
Bob: folds
Uncalled bet (900) returned to Ann
Ann collected 200 from pot
*** SUMMARY ***
Total pot 200 | Rake 0
"""


def test_the_icm_tab_takes_pasted_columns_and_keeps_them_in_the_address(page):
    visit(page, "/")
    page.get_by_role("tab", name="ICM").click()
    field(page, "stacks").fill("2000\n1000")
    field(page, "prizes").fill("40\n60")
    expect(mistake(page, "prizes")).to_contain_text("rise with the place")
    field(page, "prizes").fill("60\n40")
    expect(figure(page, "Largest stack")).to_have_text("53.33")  # 40 + 20 * 2/3
    visit(page, page.url)
    expect(figure(page, "Shortest stack")).to_have_text("46.67")


def test_the_call_tab_follows_the_prizes(page):
    call = {"pot": 100, "facing": 950, "equity": "50%", "prizes": "60/40", "stacks": "950/0/1000"}
    visit(page, link("/", tab="call", **call))
    expect(figure(page, "Equity needed in chips")).to_have_text("47.5%")
    expect(figure(page, "On direct odds")).to_have_text("Fold")


def test_prizes_on_the_study_page(page):
    visit(page, "/spot?narrow=mdf")
    field(page, "line").fill(HISTORY)
    advice = page.get_by_text("its figures are in chips")
    expect(advice).to_be_visible()
    field(page, "range_SB").fill("22")
    page.get_by_label("Start from").click()
    page.get_by_role("option", name="This decision").click()
    expect(figure(page, "Does a call pay?")).to_have_text("Yes")  # a coin flip
    field(page, "prizes").fill("60\n40")
    field(page, "others").fill("1000")
    expect(figure(page, "Equity needed in prizes")).to_have_text("58%")
    expect(figure(page, "Equity needed in chips")).to_have_text("45%")
    expect(figure(page, "Does a call pay?")).to_have_text("No")
    expect(advice).to_have_count(0)

    page.get_by_role("button", name="New hand").click()
    page.get_by_role("dialog").get_by_label("Prizes").fill("70/30")
    page.get_by_role("button", name="Start").click()
    expect(field(page, "line")).to_have_value("2max 50/100 10bb prizes 70/30 others 1000: SB")
    expect(field(page, "prizes")).to_have_value("")
