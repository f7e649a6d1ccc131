"""The hand on the Study page, and its Answer tab. Prices are worked out by hand."""

import numpy as np
from playwright.sync_api import expect
from web.browsing import field, figure, mistake, open_tab, reload, visit

from foldline.study.spots.spot_overview import equity_curve, overview
from foldline.table import Line
from foldline.web.frame import link

SAVES_NOTHING = True

FLOP = "6max 0.5/1 100bb: BTN r2.5, BB c | Kh7h2c x, b5.5"
SHOVE = "6max 0.5/1 30bb: BTN r10, SB f, BB c | Kd7h2c x, x | 9s x, x | 3d x, b20"
HISTORY = """PokerStars Hand #501:  Hold'em No Limit ($1/$2 USD) - 2024/02/03 9:05:06 ET
Table 'Larch' 6-max Seat #2 is the button
Seat 2: Ann ($200 in chips)
Seat 3: <b>Bob ($200 in chips)
Seat 5: Cat ($50 in chips)
<b>Bob: posts small blind $1
Cat: posts big blind $2
*** HOLE CARDS ***
Dealt to Ann [Ah Kd]
Ann: raises $4 to $6
<b>Bob: folds
Cat: calls $4
*** FLOP *** [2c 7d Js]
Cat: bets $13
Ann: folds
Uncalled bet ($13) returned to Cat
Cat collected $13 from pot
*** SUMMARY ***
Total pot $13 | Rake $0
Board [2c 7d Js]
"""


def seat(page, name):
    return page.locator(f'[data-seat="{name}"]')


def play(page, words):
    page.get_by_role("group", name="Actions", exact=True).get_by_role("button", name=words).click()


def step(page, words):
    page.get_by_role("group", name="Actions so far").get_by_role("button", name=words).click()


def test_the_example_is_priced_and_the_strip_goes_back_and_forth(page):
    visit(page, "/spot?narrow=mdf")
    expect(figure(page, "MDF")).to_have_text("56.5%")  # 17.5 / 31
    expect(figure(page, "Equity needed")).to_have_text("30.3%")  # 13.5 / 44.5
    expect(page.locator("[data-ranges]")).to_contain_text("BTN btn-open")
    expect(page.locator(".spot-defence .fl-cell")).to_have_count(169)

    step(page, "BTN Bet 4.5")
    expect(figure(page, "Pot")).to_have_text("8.5")
    expect(page.get_by_text("Give BTN's cards")).to_be_visible()  # Kh4h stays with the big blind
    expect(seat(page, "BB").get_by_role("img", name="Kh")).to_be_visible()
    step(page, "BB To act")
    expect(page.locator(".spot-hand").get_by_role("img", name="Kh")).to_be_visible()

    play(page, "Call 13.5")
    expect(page.get_by_text("The hand is over. Click")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(seat(page, "BB")).to_have_attribute("data-state", "to-act")


def test_the_price_comes_before_the_verdict_and_an_edit_stops_the_solve(page):
    visit(
        page,
        link(
            "/spot",
            line="6max 0.5/1 400bb: BTN r2.5, BB c | Kh7h2c x, b5.5",
            hand="Ah5h",
        ),
    )
    expect(figure(page, "MDF")).to_have_text("50%")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("[data-verdict]")).to_be_hidden()

    field(page, "cards_BB").fill("Ah5x")
    expect(mistake(page, "cards_BB")).to_contain_text("Ah5x")
    expect(page.get_by_role("progressbar")).to_be_hidden()
    expect(page.locator("[data-verdict]")).to_be_hidden()


def test_a_solve_gives_the_verdict_the_betting_range_and_the_narrowing(page):
    # A shove of the pot holds one bluff for two value bets, and half of the queens call.
    ranges = {"hero_range": "QQ,KK:0.01", "villain_range": "AA,65s", "from": "river"}
    visit(page, link("/spot", line=SHOVE, hand="QsQh", **ranges))
    expect(page.locator("[data-verdict]")).to_contain_text("Close")
    expect(page.locator(".spot-betting .card-title")).to_contain_text("6 combos of value, 3 of bluffs")
    expect(page.locator(".spot-narrowing").get_by_role("row", name="BTN")).to_contain_text("109")  # 10 to 9
    expect(page.locator("[data-caveats]")).to_contain_text("how often BTN bluffs")
    note = page.locator(".q-expansion-item .fl-note").first
    expect(note).to_be_hidden()
    page.get_by_text("What this assumes").click()
    expect(note).to_be_visible()


def test_one_typed_range_is_held_at_the_decision_and_the_other_is_worked_out():
    report = overview(Line.parse(SHOVE), hand="QsQh", villain_range="AA", narrow="mdf").report
    assert (report.ranges["BTN"], list(report.picked_ranges), report.hand.equity) == ("AA", ["BB"], 0)


def test_a_hand_is_built_by_clicks_and_survives_a_reload(page):
    visit(page, "/spot?narrow=mdf")
    page.get_by_role("button", name="New hand").click()
    page.get_by_label("Blinds").fill("1/2")
    page.get_by_role("button", name="Start").click()
    expect(field(page, "line")).to_have_value("6max 1/2 100bb: UTG")
    seat(page, "CO").click()
    expect(seat(page, "CO")).to_have_attribute("data-state", "to-act")
    play(page, "3bb")
    seat(page, "BB").click()
    play(page, "Call 4")
    play(page, "Deal the flop")
    for card in ("Kh", "7h", "2c"):
        page.locator(f'[data-card="{card}"]').click()
    expect(field(page, "line")).to_have_value("6max 1/2 100bb: CO r6, BB c | Kh7h2c")

    size = page.get_by_label("Size to play")
    size.fill("pto")
    size.press("Enter")
    expect(mistake(page, "wager")).to_contain_text("pot")
    size.fill("1/2")
    expect(page.locator(".spot-actions .fl-warning").first).to_contain_text("50%")
    size.fill("0.25bb")
    expect(page.locator(".spot-actions .fl-warning").last).to_contain_text("Lifted to the minimum wager: 2")
    size.fill("pot/2")
    size.press("Enter")
    expect(field(page, "line")).to_have_value("6max 1/2 100bb: CO r6, BB c | Kh7h2c b6.5")
    expect(page.get_by_role("button", name="Raise to")).to_be_visible()
    expect(size).to_be_focused()
    page.reload()
    expect(figure(page, "Pot odds")).to_have_text("3:1")


def test_typed_ranges_give_verdicts_sizes_and_outs(page):
    ranges = {"hero_range": "Ah5h,2d2s", "villain_range": "KsKd"}
    visit(page, link("/spot", line=FLOP, hand="Ah5h", **ranges))
    # Against top set, a flush wins unless the board pairs. The 2h is a heart that pairs it.
    expect(page.locator('.spot-outs [data-name="Qh"]')).to_contain_text("clean")
    expect(page.locator('.spot-outs [data-name="2h"]')).to_contain_text("dead")
    expect(figure(page, "Inside the MDF range?")).to_have_text("Yes")
    expect(figure(page, "Does a call pay?")).to_have_text("No")
    open_tab(page, "Sizes")
    field(page, "sizes").fill("x1, min(20, 30)")
    expect(page.get_by_role("row", name="Chips").get_by_role("cell")).to_have_text(["Chips", "22", "20"])

    field(page, "line").fill(f"{FLOP}, r6")
    expect(mistake(page, "line")).to_contain_text("under the minimum of 11")
    expect(page.locator(".answer:visible").first).to_contain_class("stale")


def test_a_pasted_history_opens_at_heros_last_decision(page):
    visit(page, "/spot?narrow=mdf")
    field(page, "line").fill(HISTORY)
    expect(field(page, "cards_BTN")).to_have_value("AhKd")
    expect(figure(page, "MDF")).to_have_text("50%")  # 13 into 13
    expect(seat(page, "SB")).to_contain_text("<b>Bob")
    step(page, "BB Call")
    expect(figure(page, "MDF")).to_have_text("33.3%")  # 6 to win 3
    reload(page)
    expect(seat(page, "SB")).to_contain_text("<b>Bob")
    step(page, "BTN Fold")
    expect(page.locator(".spot-hand").get_by_role("img", name="Kd")).to_be_visible()


def holdings(page):
    return [field(page, name).input_value() for name in ("cards_BB", "range_BB", "cards_BTN", "range_BTN")]


def test_cards_and_ranges_stay_with_their_seats(page):
    held = ["QsQh", "QQ,KK", "", "AA,65s"]
    checked = SHOVE.removesuffix(" x, b20")
    visit(page, link("/study", line=checked, cards_BB=held[0], range_BB=held[1], range_BTN=held[3]))
    expect(page.locator("[data-verdict]")).to_be_visible()
    field(page, "line").press("End")
    field(page, "line").press_sequentially(" x")
    expect(page.get_by_text("Give BTN's cards")).to_be_visible()
    assert holdings(page) == held
    reload(page)  # at the opponent's turn
    expect(page.get_by_text("Give BTN's cards")).to_be_visible()
    assert holdings(page) == held

    # They were typed for the river, and say nothing of the turn.
    step(page, "BB Call")
    expect(page.locator("[data-held]")).to_contain_text("those of the river")
    page.wait_for_url("**whole=**")
    page.go_back()
    expect(field(page, "line")).to_have_value(f"{checked} x")
    expect(page.locator("[data-held]")).to_have_text("")

    page.get_by_role("button", name="New hand").click()
    page.get_by_role("button", name="Start").click()
    expect(field(page, "range_BB")).to_have_value("")
    page.get_by_role("button", name="Undo").click()
    expect(field(page, "range_BB")).to_have_value(held[1])
    field(page, "line").fill(HISTORY)
    expect(field(page, "cards_BTN")).to_have_value("AhKd")
    assert holdings(page) == ["", "", "AhKd", ""]
    page.get_by_role("button", name="Undo").click()
    expect(field(page, "line")).to_have_value(f"{checked} x")
    assert holdings(page) == held

    # An edit keeps them, and another hand does not.
    field(page, "line").fill(f"{checked} x, b10")
    expect(figure(page, "Pot odds")).to_have_text("3.05:1")  # 30.5 for 10
    assert holdings(page) == held
    field(page, "line").fill("6max 0.5/1 8bb: CO r2, BB c | As9d4c x, b2")
    expect(field(page, "cards_BB")).to_have_value("")


def test_an_equity_curve_gives_each_hand_room_by_its_weight():
    curve = dict(equity_curve(np.array([1, 0, 0.25, 1]), np.array([0.9, 0.5, 0.1, np.nan])))
    assert [curve[share] for share in (0, 0.125, 0.25, 1)] == [0.1, 0.1, 0.9, 0.9]  # the weak hand is a fifth
