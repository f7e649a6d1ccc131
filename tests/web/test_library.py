import pytest
from playwright.sync_api import expect
from web.browsing import visit

from foldline.study.solving.saved_solutions import save_solution
from foldline.study.solving.solve import solve

LINE = "6max 0.5/1 100bb: CO r2.5, BTN c | Ks7d2c x, x | 4h x, x | 9s"


@pytest.fixture(autouse=True)
def in_the_servers_home(server_home, monkeypatch):
    monkeypatch.setenv("FOLDLINE_HOME", str(server_home))


@pytest.fixture(scope="module")
def solution():
    return solve(line=LINE, oop_range="77,QJs", ip_range="AK", iterations=20, threads=1).solution


def test_the_drill_draws_a_solution_at_its_own_seats(page, solution):
    save_solution(solution, "co-btn")
    visit(page, "/drill?saved=co-btn")
    playing = page.locator(".felt-seat:not([data-state=folded])")
    expect(playing.locator(".felt-plate b")).to_have_text(["CO", "BTN"])
    assert sorted(playing.locator("small").all_inner_texts()) == ["Solver", "You"]
    expect(page.locator(".felt-seat[data-state=folded]")).to_have_count(4)
