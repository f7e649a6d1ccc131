"""An evening by clicks, with nothing typed twice: import, review all, a size, a read, a reload, the drill."""

from playwright.sync_api import expect
from web.browsing import field, figure, go, open_tab, reload, visit


def history(number, *, folds):
    """Three see the flop and the turn, so only the river is solved. There Ann faces 10 into 10, all-in."""
    ending = (
        "Ann: folds\nUncalled bet ($10) returned to Bob\nBob collected $10 from pot"
        if folds
        else "Ann: calls $10 and is all-in\n*** SHOW DOWN ***\nBob: shows [Ac Ad]\nAnn collected $30 from pot"
    )
    return f"""PokerStars Hand #{number}: Hold'em No Limit ($0.50/$1.00 USD) - 2024/03/01 12:00:{number:02} ET
Table 'T' 6-max Seat #1 is the button
Seat 1: Bob ($14 in chips)
Seat 2: Cat ($14 in chips)
Seat 3: Ann ($14 in chips)
Cat: posts small blind $0.50
Ann: posts big blind $1
*** HOLE CARDS ***
Dealt to Ann [Qh Jh]
Bob: raises $1 to $2
Cat: calls $1.50
Ann: calls $1
*** FLOP *** [Ah Kh 2c]
Cat: checks
Ann: checks
Bob: checks
*** TURN *** [Ah Kh 2c] [7d]
Cat: checks
Ann: bets $2
Bob: calls $2
Cat: folds
*** RIVER *** [Ah Kh 2c 7d] [Th]
Ann: checks
Bob: bets $10 and is all-in
{ending}
*** SUMMARY ***
Total pot ${10 if folds else 30} | Rake $0
Board [Ah Kh 2c 7d Th]


"""


def follow(page, link, path):
    link.click()
    page.wait_for_url(f"**/{path}?*")
    page.wait_for_function("window.did_handshake === true")


def test_from_an_import_to_a_drill(page):
    hands = "".join(history(number, folds=number > 4) for number in range(1, 41))
    visit(page, "/hands")
    file = {"name": "march.txt", "mimeType": "text/plain", "buffer": hands.encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(figure(page, "Imported")).to_have_text("40")

    page.get_by_role("button", name="Review these hands").click()
    costliest = page.locator(".played tbody tr").first
    expect(costliest).to_contain_text("20.")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    hands_page = page.url

    # Ann folded a royal flush: a call wins the pot of 10 and the bet of 10.
    follow(page, costliest, "study")
    expect(figure(page, "EV lost")).to_have_text("20bb")
    expect(page.locator('.mix [data-action="f"]')).to_contain_text("played")

    page.locator(".review-steps button", has_text="Check").last.click()
    open_tab(page, "Sizes")
    field(page, "sizes").fill("50%")
    expect(page.get_by_role("row", name="Folds needed")).to_contain_text("33.3%")  # 5 to win 10

    page.get_by_role("group", name="Actions so far").get_by_role("button", name="BB Fold").click()
    open_tab(page, "Read")
    page.get_by_role("button", name="never bluffs").click()
    expect(figure(page, "Bluffs")).to_have_text("0%")
    reload(page)
    expect(figure(page, "Bluffs")).to_have_text("0%")
    expect(field(page, "cards_BB")).to_have_value("QhJh")
    drill = page.get_by_role("link", name="Drill it")

    # 36 folds in 40, where a pot-sized bluff needs half. That row is a read too.
    other = visit(page.context.new_page(), hands_page)
    other.locator(".gaps button", has_text="You over-fold").first.click()
    expect(figure(other, "Needed")).to_have_text("50%")
    other.locator(".decisions button", has_text="fold").first.click()
    follow(other, other.locator(".one-hand").get_by_role("link", name="Review"), "study")
    expect(figure(other, "EV lost")).to_have_text("20bb")
    open_tab(other, "Read")
    go(other)
    expect(figure(other, "Folds")).to_have_text("90%")
    expect(other.locator('[data-figure="Folds"]:visible')).to_contain_text("sample 40")
    assert float(figure(other, "EV gained").inner_text()) > 0  # any bluff makes 0.9 * 10 - 0.1 * 10
    other.close()

    follow(page, drill, "drill")
    expect(page.locator(".drill-prompt")).to_be_visible()
    page.get_by_role("checkbox", name="Equity to call a bet").click()
    expect(page.locator(".card-title", has_text="Equity to call a bet")).to_be_visible()
    expect(page.get_by_role("checkbox", name="Equity to call a bet")).to_be_checked()

    # The hand has two wagers, which come in either order.
    sums = {
        "BB bets 2 into 6": ("20", "2 / (6 + 2 + 2) = 20%"),
        "BTN bets 10 into 10": ("33", "10 / (10 + 10 + 10) = 33.3%"),
    }
    for number in (1, 2):
        prompt = page.locator(f'[data-question="{number}"] .drill-prompt').inner_text()
        answer, working = sums.pop(prompt.split(".")[0])
        for digit in answer:
            page.locator(".drill-keypad").get_by_role("button", name=digit).click()
        expect(page.get_by_label("Your answer")).to_have_value(answer)
        page.get_by_role("button", name="Answer", exact=True).click()
        expect(page.locator(".drill-working")).to_contain_text(working)
        expect(figure(page, "Score")).to_have_text(f"{number} of {number}")
        page.get_by_role("button", name="Next question").click()
