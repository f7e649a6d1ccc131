import pytest
from flops.made_batch import make_batch
from playwright.sync_api import expect
from web.browsing import mistake, study_query, visit
from web.clicking import double_click

from foldline import Range, save_range
from foldline.study.batches.known_batches import remember_batch
from foldline.study.playing.saved_profiles import profile_text, save_profile
from foldline.study.solving.saved_solutions import save_solution
from foldline.study.solving.solve import solve

LINE = "6max 0.5/1 100bb: CO r2.5, BTN c | Ks7d2c x, x | 4h x, x | 9s"


@pytest.fixture(autouse=True)
def in_the_servers_home(server_home, monkeypatch):
    monkeypatch.setenv("FOLDLINE_HOME", str(server_home))


@pytest.fixture(scope="module")
def solution():
    return solve(line=LINE, oop_range="77,QJs", ip_range="AK", iterations=20, threads=1).solution


def test_saved_things_are_listed_opened_renamed_and_deleted(page, solution, server_home, tmp_path):
    expect(visit(page, "/library").get_by_text("are saved yet.")).to_have_count(4)
    save_solution(solution, "river")
    save_range("AA", "aces")
    save_range("KK", "kings")
    save_profile(profile_text("cash"), "mine")
    remember_batch(folder := make_batch(tmp_path / "flops"))
    (server_home / "ranges" / "typo.txt").write_text("<img src=x>")
    visit(page, "/library")

    def item(name):
        return page.get_by_role("group", name=name, exact=True)

    def button(within, words):
        return within.get_by_role("button", name=words)

    expect(item("river")).to_contain_text(f"{LINE}CO against BTN · pot 6.5, stack 97.5")
    assert study_query(item("river").get_by_role("link").first) == {"tab": "solver", "saved": "river"}
    expect(item("river").get_by_role("link", name="Drill")).to_have_attribute("href", "/drill?saved=river")
    opened = {"aces": "/ranges?range=aces", "mine": "/table?profile=mine", "flops": "/flops?batch=flops"}
    for name, address in opened.items():
        expect(item(name).get_by_role("link")).to_have_attribute("href", address)
    expect(item("typo").locator(".mistake")).to_contain_text("typo.txt")
    expect(item("typo").locator("a, img")).to_have_count(0)

    question, box = page.get_by_role("alertdialog"), page.get_by_label("Name", exact=True)
    button(item("aces"), "Rename").press("Enter")
    expect(box).to_be_focused()
    page.keyboard.type("<img src=x>\n")
    expect(mistake(page, "name")).to_contain_text("<img src=x>")
    box.fill("Kings")
    box.press("Enter")
    button(question, "Cancel").click()
    expect(question).to_have_count(0)
    assert (Range("aces").text, Range("kings").text) == ("AA", "KK")
    box.press("Enter")
    button(question, "Replace").click()
    expect(item("kings")).to_contain_text("AA6 combos")
    expect(item("aces")).to_have_count(0)
    expect(page.locator(".q-dialog")).to_have_count(0)

    double_click(button(item("river"), "Delete"), between=question)
    button(question, "Cancel").click()
    expect(question).to_have_count(0)
    assert (server_home / "solutions" / "river.fold").exists()
    button(item("flops"), "Delete").click()
    expect(question).to_contain_text(f"Its files stay in {folder}")
    button(question, "Delete").click()
    expect(page.get_by_text("No flop reports are saved yet.")).to_be_visible()
    expect(question).to_have_count(0)

    (server_home / "profiles" / "mine.toml").unlink()  # as another tab would
    button(item("mine"), "Delete").click()
    button(question, "Delete").click()
    expect(mistake(page, "profile")).to_contain_text("no saved profile called mine")
    expect(item("mine")).to_have_count(0)


def test_the_drill_draws_a_solution_at_its_own_seats(page, solution):
    save_solution(solution, "co-btn")
    visit(page, "/drill?saved=co-btn")
    playing = page.locator(".felt-seat:not([data-state=folded])")
    expect(playing.locator(".felt-plate b")).to_have_text(["CO", "BTN"])
    assert sorted(playing.locator("small").all_inner_texts()) == ["Solver", "You"]
    expect(page.locator(".felt-seat[data-state=folded]")).to_have_count(4)
