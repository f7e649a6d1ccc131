"""The Solver tab, on a river that arithmetic solves: the nuts or air against a bluff-catcher."""

import json
import re
from collections import defaultdict

import pytest
from playwright.sync_api import expect
from web.browsing import field, figure, mistake, open_tab, reload, visit

from foldline import Range
from foldline.core.errors import FileError
from foldline.solver.solution import Solution
from foldline.solver.spot_file import spot_from_document, to_document
from foldline.study.game.street_game import Game
from foldline.study.game.typed_game import fields_of, read_game, write_locks
from foldline.study.solving.saved_solutions import open_solution, save_solution, saved_solutions
from foldline.study.solving.solve import solve
from foldline.web.frame import link
from foldline.web.solving import LONG_SECONDS

POLAR = {"board": "2c3d7h8sJd", "pot": 10, "stack": 10, "oop_range": "AA,QQ", "ip_range": "KK"}
POLAR["oop"] = {"bets": "100%"}


def open_spot(page, spot=POLAR, **query):
    return visit(page, link("/solver", spot=json.dumps(spot), target="0.002%", **query))


def action(page, name):
    return page.locator(f'.sv-stop[aria-current] [data-action="{name}"]')


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def near(percent):
    return re.compile("|".join(f"^{percent + step / 10:g}%$" for step in range(-3, 4)))


def test_walk_lock_and_unlock(page):
    open_spot(page)
    # A pot-sized bet holds six aces and three queens, of twelve combos. Each bet wins the pot on average.
    expect(action(page, "b10").locator("div").last).to_have_text(near(75))
    expect(figure(page, "OOP EV")).to_have_text("7.5")
    bet = page.get_by_role("row", name="all-in 10").first.locator("td")
    expect(bet).to_have_text(["all-in 10", near(75), "100%", near(33.3), "33.3%"])
    page.locator('[data-cell="QQ"]').hover()
    expect(page.locator('[data-combo="QsQh"]')).to_contain_text("Equity 0%")
    page.locator('[data-cell="KQs"]').focus()
    page.keyboard.press("ArrowUp")
    expect(page.locator(".sv-combos-title")).to_have_text("AQs is not in the range here")

    action(page, "b10").click()
    expect(figure(page, "MDF")).to_have_text("50%")
    expect(figure(page, "Defence")).to_have_text(near(50))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(page, "Copy OOP's range")
    expect(page.get_by_text("Copied OOP's range.")).to_be_visible()
    assert Range(page.evaluate("navigator.clipboard.readText()")).combos == pytest.approx(9, abs=0.05)

    press(page, "Lock node")
    page.get_by_role("dialog").get_by_label("call").fill("80")
    page.get_by_role("dialog").get_by_label("fold").fill("80")
    press(page, "Lock and solve")
    expect(mistake(page, "lock")).to_contain_text("add up to 160%")
    page.get_by_role("dialog").get_by_label("fold").fill("")
    page.get_by_role("dialog").get_by_label("call").fill("0.8")
    press(page, "Lock and solve")
    expect(figure(page, "Defence")).to_have_text(near(80))
    reload(page)
    expect(figure(page, "Defence")).to_have_text(near(80))
    press(page, "Lock node")
    expect(page.get_by_role("dialog").get_by_label("call")).to_have_value("80%")
    press(page, "Cancel")
    press(page, "OOP to act after the deal")
    expect(figure(page, "OOP EV")).to_have_text("9")  # only aces bet: half of 10 + 80% of 10
    press(page, "Remove lock 1")
    expect(figure(page, "OOP EV")).to_have_text("7.5")


def test_a_pasted_pio_tree_is_solved_and_can_be_edited(page):
    tree = "#Range0#AA,55\n#Range1#QQ\n#Board#Ks8d4c2h2s\n#Pot#10\n#EffectiveStacks#10\n#ForceIPBet#True"
    visit(page, link("/solver", setup="pasted", target="0.02%"))
    page.get_by_label("Spot", exact=True).fill(f"{tree}\n#RiverConfig.BetSize#big")
    expect(mistake(page, "pasted")).to_contain_text("Line 7")
    page.get_by_label("Spot", exact=True).fill(f"{tree}\n#RiverConfig.BetSize#100")
    press(page, "Solve")
    expect(action(page, "b10").locator("div").last).to_have_text(near(75))
    expect(page.get_by_text("not honoured").nth(1)).to_be_visible()  # beside the tree, and beside the answer
    press(page, "Board and sizes")
    expect(page.get_by_label("River: OOP bets")).to_have_value("100%")


def test_save_reopen_and_download(page):
    open_spot(page)
    for name, said in [("../out", "cannot name a solution"), ("polar", "")]:
        page.get_by_label("Name", exact=True).fill(name)
        press(page, "Save")
        if said:
            expect(mistake(page, "name")).to_contain_text(said)
        else:
            expect(page.get_by_text("Saved as polar.")).to_be_visible()
    expect(page.locator("[data-drill]")).to_have_attribute("href", "/drill?saved=polar")
    page.get_by_role("button", name="Save", exact=True).dblclick()
    expect(page.get_by_role("alertdialog")).to_contain_text("polar already")
    press(page, "Cancel")

    visit(page, link("/solver", target="0%", narrow="mdf"))
    expect(page.locator('[data-figure="Iterations"]')).to_contain_text("so far")
    page.wait_for_timeout(1000 * LONG_SECONDS)
    press(page, "polar")  # in the middle of that solve, which has taken long
    expect(page.get_by_role("alertdialog")).to_contain_text("It took")
    press(page, "Cancel")
    expect(action(page, "b10")).to_have_count(0)
    press(page, "polar")
    page.get_by_role("alertdialog").get_by_role("button", name=re.compile("Stop it|Drop it")).click()
    expect(figure(page, "OOP EV")).to_have_text("7.5")

    visit(page, "/solver?saved=polar&node=b10")
    expect(figure(page, "Defence")).to_have_text(near(50))
    expect(page.get_by_label("River: OOP bets")).to_have_value("100%")
    with page.expect_download() as download:
        press(page, "Solution")
    assert Solution.load(download.value.path()).outcome.oop_ev == pytest.approx(7.5, abs=0.01)


def test_a_line_its_river_card_and_editing_its_tree(page):
    line = "6max 0.5/1 100bb: BTN r2.5, BB c | Kh7h2c x, x | 5d b2.75"
    visit(page, link("/solver", line=line, oop_range="AA,QQ", ip_range="KK,JJ"))
    expect(figure(page, "MDF")).to_have_text("66.7%")  # 2.75 into 5.5
    action(page, "c").click()
    page.locator('[data-card="9s"]').click()
    expect(page.get_by_role("heading", name="BB to act on the river")).to_be_visible()
    expect(figure(page, "Pot")).to_have_text("11")
    expect(field(page, "line")).to_have_value(f"{line}, c | 9s")
    page.get_by_role("group", name="Actions so far").get_by_role("button", name="BB Bet").click()
    expect(page.get_by_role("heading", name="BB to act on the turn")).to_be_visible()
    expect(action(page, "b2.75")).to_be_visible()  # the same tree, which has that size

    page.get_by_label("Name", exact=True).fill("seated")
    press(page, "Save")
    expect(page.get_by_text("Saved as seated.")).to_be_visible()
    other = page.context.new_page()
    visit(other, "/study?tab=solver&saved=seated")
    expect(field(other, "line")).to_have_value(line.removesuffix(" b2.75"))
    action(other, "x").click()
    expect(other.get_by_role("heading", name="BTN to act on the turn")).to_be_visible()
    open_tab(other, "Answer")
    expect(other.get_by_role("heading", name="BTN to act against BB")).to_be_visible()

    press(page, "Board and sizes")
    expect(page.get_by_label("Pot", exact=True)).to_have_value("5.5")
    page.get_by_label("River: IP bets").fill("50%, pto")
    expect(mistake(page, "ip_bets_river")).to_contain_text("pto")


def test_stopping_keeps_the_result(page):
    visit(page, link("/solver", target="0%", narrow="mdf"))
    expect(figure(page, "Decisions")).to_be_visible()
    expect(page.locator('[data-figure="Iterations"]')).to_contain_text("so far")
    press(page, "Stop")
    expect(page.locator('[data-figure="Iterations"]')).to_contain_text("stopped early")
    expect(figure(page, "MDF")).to_have_text("57.1%")  # three quarters of the pot


def test_a_lock_that_is_removed_during_a_solve_stays_away(page):
    locks = write_locks([{"node": "", "total": {"x": 0.5}}])
    visit(page, link("/solver", target="0%", narrow="mdf", locks=locks))
    expect(page.locator('[data-figure="Iterations"]')).to_contain_text("so far")
    page.add_locator_handler(page.get_by_role("button", name="Stop it"), lambda button: button.click())
    press(page, "Remove lock 1")
    expect(page.locator(".sv-lock")).to_have_count(0)
    field(page, "target").fill("5%")
    press(page, "Solve")
    expect(page.locator('[data-figure="Iterations"]')).to_contain_text("target met")
    expect(page.locator(".sv-lock, .sv-locked")).to_have_count(0)


def test_fields_read_back_as_their_spot():
    more = {"board": "2c3d7h8s", "rake": "5% cap 3", "leads": {"river": []}, "raises": "if(spr<2,allin,3x)"}
    spot = spot_from_document(POLAR | more | {"locks": [{"node": "", "total": {"x": 0.25}}]})
    again = read_game(fields_of(spot)).spot
    assert (again.rake, again.leads, again.locks) == (spot.rake, spot.leads, spot.locks)
    assert to_document(again)["ip"]["raises"]["river"] == ["if(spr<2,allin,3x)"]


def test_an_at_least_lock_is_listed_and_marked(page):
    open_spot(page, locks=write_locks([{"node": "", "at_least": {"x": 0.6}}]))
    expect(page.locator(".sv-lock")).to_contain_text("At the root: x 60% or more")
    expect(page.locator(".sv-locked")).to_have_text("forced")


def test_a_lines_forced_actions_stay_beside_typed_locks(monkeypatch):
    forced = [{"node": node, "at_least": {action: 0.05}} for node, action in (("", "b10"), ("b10", "c"))]
    game = Game(spot_from_document(POLAR | {"locks": forced}))
    monkeypatch.setattr("foldline.study.game.typed_game.resolve", lambda *_: game)
    typed = write_locks([{"node": "b10", "total": {"c": 0.8}}])
    values = defaultdict(str, setup="line", locks=typed)
    assert [(lock.node, lock.at_least) for lock in read_game(values).spot.locks] == [
        ("b10", False),
        ("", True),
    ]


def test_names_stay_in_the_folder_and_overwrite_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLDLINE_HOME", str(tmp_path))
    solution, larger = solve(POLAR).solution, solve(POLAR | {"pot": 20}).solution
    for name in ["../out", "a/b", "a\\b", "", ".", "nul", "n" * 41]:
        with pytest.raises(FileError, match="cannot name"):
            save_solution(solution, name)
    assert save_solution(solution, " Polar") == "polar"
    with pytest.raises(FileError, match="already"):
        save_solution(larger, "polar")
    assert open_solution("polar").spot.pot == 10
    save_solution(larger, "polar", replace=True)
    assert (saved_solutions(), open_solution("polar").spot.pot) == (["polar"], 20)


def test_a_flop_is_quick_until_it_is_solved_exactly(page):
    line = "6max 0.5/1 8bb: BTN r2.5, BB c | Kh7h2c"
    visit(page, link("/solver", line=line, oop_range="AA,65s", ip_range="KQs", target="2%"))
    expect(figure(page, "Exploitability")).to_have_text("Not measured")
    page.get_by_label("A flop").click()
    page.get_by_role("option", name="Solve exactly").click()
    press(page, "Solve")
    expect(figure(page, "Exploitability")).to_contain_text("%")
    assert "exact=yes" in page.url
