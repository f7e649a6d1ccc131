import re

from playwright.sync_api import expect
from web.browsing import figure, mistake, visit

SAVES_NOTHING = True


def box(page, label):
    return page.get_by_label(label, exact=True)


def shows(page, **figures):
    for name, text in figures.items():
        expect(figure(page, name.replace("_", " "))).to_have_text(text)


def open_tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()


def test_the_box_the_slider_and_the_quick_sizes_follow_each_other(page):
    visit(page, "/")
    slider = page.get_by_role("slider")
    shows(page, Folds_needed="33.3%", Their_MDF="66.7%", Bluff_share="25%")
    box(page, "Your bet").fill("pot*3/2")
    shows(page, Folds_needed="60%", Bluff_share="37.5%")
    expect(slider).to_have_attribute("aria-valuenow", "150")
    expect(box(page, "Your bet")).to_have_value("pot*3/2")
    expect(page.get_by_role("img", name="EV against fold rate")).to_contain_text("Breaks even at 60%")

    page.locator(".calc-slider [tabindex='0']").press("PageUp")
    expect(box(page, "Your bet")).to_have_value("160%")
    shows(page, Folds_needed="61.5%")  # 160 / 260

    page.get_by_role("button", name="¾").click()
    expect(slider).to_have_attribute("aria-valuenow", "75")
    page.get_by_text("Show the sums").click()
    expect(page.get_by_role("row").filter(has_text="Folds needed")).to_contain_text("42.9%")  # 75 / 175

    box(page, "Your bet").fill("<b>pot")
    expect(mistake(page, "size")).to_contain_text("<b>pot")
    box(page, "Your bet").fill("allin")
    expect(mistake(page, "size")).to_contain_text("Give it with “More options: Stack behind”.")
    box(page, "Your bet").fill("25")
    box(page, "Pot").fill("0")
    expect(mistake(page, "pot")).to_contain_text("pot")
    expect(mistake(page, "size")).to_be_empty()


def test_each_tab_answers_its_example_and_keeps_what_was_typed(page):
    visit(page, "/?tab=raise")
    shows(page, Folds_needed="50%", Equity_they_need="25%")  # 150 to win 150; 100 to win 400
    box(page, "Raise to").fill("4x")
    shows(page, Folds_needed="57.1%")  # 200 / 350

    open_tab(page, "Call")
    shows(page, Equity_needed="25%", On_direct_odds="Call", EV_of_a_call="+10")
    page.get_by_role("button", name="A draw").click()
    shows(page, On_direct_odds="Fold", EV_of_a_call="-11.7")  # 9/47 of 200, less 50

    open_tab(page, "Chart")
    expect(page.get_by_role("row").filter(has_text="300%")).to_contain_text("75.0%")

    open_tab(page, "Plan")
    shows(page, Flop_bet="100", Turn_bet="300", River_bet="900", Reaches_showdown="12.5%")
    expect(page).to_have_url(re.compile(r"\?tab=plan$"))

    open_tab(page, "Raise")
    shows(page, Folds_needed="57.1%")
    expect(page).to_have_url(re.compile(r"\?tab=raise&size=4x$"))


def test_a_semi_bluff_takes_a_typed_equity_or_cards_and_survives_a_reload(page):
    visit(page, "/?tab=semi-bluff&hand=Ah5h&board=Kh9h4c2s&calls=KsQs")
    shows(page, Folds_needed="28.6%", EV="+16")  # called: 20% of 300, less 100
    page.get_by_role("button", name="From cards").click()
    box(page, "Your bet").fill("200")
    expect(page).to_have_url(re.compile("size=200"))
    visit(page, page.url)
    # Nine hearts, three aces and three treys are 15 of 44. Called: 500 * 15/44 - 200 = -29.5.
    shows(page, Equity_when_called="34.1%", Folds_needed="22.8%")


def test_a_geometric_bet_counts_the_streets_left(page):
    visit(page, "/?size=geo&stack=400&street=turn")
    shows(page, Folds_needed="50%")  # 100 into 100, then 300 into 300


def test_options_from_the_address_are_unfolded_and_fit_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page, "/?tab=nonsense&size=500&stack=100&opponents=2")
    shows(page, Folds_needed="50%", Folds_from_each="70.7%")
    expect(box(page, "Stack behind")).to_be_visible()
    expect(page.get_by_role("img", name="EV against fold rate")).to_contain_text("Breaks even at 70.7%")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_min_is_the_least_legal_raise(page):
    visit(page, "/?tab=raise&facing=90&invested=30")
    page.get_by_role("button", name="Min", exact=True).click()
    expect(page.locator("[data-spot]")).to_contain_text("Raise to 150 over 90")  # 60 more again


def test_sizes_may_be_split_by_spaces(page):
    visit(page, "/?tab=chart")
    page.locator('[data-field="sizes"]').fill("33% 75%, 150%\npot / 10")
    expect(page.locator(".calc-rest tbody td:first-child")).to_contain_text(
        ["33%", "75%", "150%", "pot / 10"]
    )
    page.locator('[data-field="sizes"]').fill("33% 75% pot")
    expect(mistake(page, "sizes")).to_contain_text("commas")
    box(page, "Your bet").fill("33% 75%")
    expect(mistake(page, "size")).to_contain_text("one size")
