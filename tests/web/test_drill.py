from urllib.parse import urlencode

from playwright.sync_api import expect
from web.browsing import figure, mistake, visit

from foldline.study.solving.saved_solutions import save_solution
from foldline.study.solving.solve import solve

LINE = "2max 0.5/1: SB r3, BB c | Kd7h2c x, b2"


def test_questions_are_answered_by_keyboard(page):
    visit(page, f"/drill?{urlencode({'line': LINE, 'kinds': 'mdf-bet'})}")
    expect(page.locator(".drill-prompt")).to_contain_text("SB bets 2 into 6.")
    expect(page.get_by_role("timer")).to_contain_text(" s")
    expect(page.locator(".felt-board [role=img]")).to_have_text(["K♦", "7♥", "2♣"])
    box = page.get_by_label("Your answer")
    box.fill("lots")
    box.press("Enter")
    expect(mistake(page, "answer")).to_contain_text("lots")
    box.fill("75")
    box.press("Enter")
    expect(page.locator(".drill-working")).to_contain_text("6 / (6 + 2) = 75%")
    expect(page.get_by_role("button", name="Next question")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator('[data-question="2"] input')).to_be_focused()
    page.keyboard.type("25\n")
    expect(page.locator(".drill-verdict")).to_contain_text("Wrong. The answer is 75%")
    expect(figure(page, "Score")).to_have_text("1 of 2")
    page.reload()
    expect(page.locator('[data-kind="mdf-bet"]')).to_contain_text("1/2")


def test_a_choice_is_made_by_its_number(page):
    visit(page, f"/drill?{urlencode({'line': LINE, 'kinds': 'which'})}")
    prompt = page.locator(".drill-prompt").inner_text()
    keys = {"25%?": "1", "75%?": "2", "20%?": "3"}  # 2 / 8, 6 / 8 and 2 / 10
    page.keyboard.press(keys[prompt.split()[-1]])
    expect(figure(page, "Score")).to_have_text("1 of 1")


def test_a_question_with_cards_says_what_the_ranges_are(page):
    visit(page, f"/drill?{urlencode({'line': LINE, 'kinds': 'defence', 'narrow': 'mdf'})}")
    expect(page.locator(".drill-prompt")).to_contain_text("hu-bb-call against hu-sb-open")


def test_a_preflop_action_is_scored_in_big_blinds(page):
    visit(page, f"/drill?{urlencode({'line': '2max 0.5/1 4bb:', 'kinds': 'preflop'})}")
    page.locator(".drill-choices button").first.click()
    expect(page.locator(".drill-working")).to_contain_text(": played")
    expect(figure(page, "Lost in questions")).to_contain_text("bb")


def test_a_hand_against_a_solution_is_scored(page, server_home, monkeypatch):
    # Both play the royal flush on the board, so a call is worth half the pot of 20, and a fold loses that.
    line = "2max 0.5/1 20bb: SB r10, BB c | AhKhQh x, x | Jh x, x | Th"
    monkeypatch.setenv("FOLDLINE_HOME", str(server_home))
    save_solution(solve(line=line, oop_range="22", ip_range="33").solution, "royal")
    visit(page, "/drill?saved=royal")
    expect(page.locator(".felt-pot")).to_be_visible()
    choices, next_hand = page.locator(".drill-choices button"), page.get_by_role("button", name="Next hand")
    for made in (1, 2):
        page.locator(".drill-choices button", has_not_text="Fold").first.click()
        expect(page.locator(".drill-score")).to_have_count(made)
        expect(choices.first.or_(next_hand)).to_be_visible()
        if next_hand.is_visible():
            break
    expect(page.locator(".mix [aria-current] td").last).to_have_text("10")
    expect(figure(page, "Hands")).to_have_text("1")
    expect(figure(page, "EV lost")).to_have_text("0")


def test_a_saved_name_is_never_a_path(page, server_home):
    visit(page, f"/drill?{urlencode({'saved': server_home / 'server.log'})}")
    expect(page.locator(".mistake:visible")).to_contain_text("name")
