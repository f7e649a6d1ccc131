import time

import pytest
from playwright.sync_api import expect
from web.browsing import figure

SAVES_NOTHING = True


def wait_until(page, happened, seconds=90):
    deadline = time.monotonic() + seconds
    while not happened():
        assert time.monotonic() < deadline, "The page never opened its socket."
        page.wait_for_timeout(10)


@pytest.mark.parametrize("path", ["/ranges", "/ranges?range=22"])
def test_what_is_typed_before_the_socket_connects_is_kept(page, path):
    held = []
    page.route_web_socket("**", lambda socket: held.append(socket))
    page.goto(path)
    box = page.locator('[data-field="range"]')
    box.fill("AA,KK,AKs")
    wait_until(page, lambda: held)
    held[0].connect_to_server()
    expect(figure(page, "Combos")).to_have_text("16" if "?" in path else "12")  # the example board has a king
    expect(box).to_have_value("AA,KK,AKs")


def test_a_one_line_box_keeps_it_too(page):
    held = []
    page.route_web_socket("**", lambda socket: held.append(socket))
    page.goto("/?size=25")
    box = page.locator('[data-field="size"]')
    box.fill("300")
    wait_until(page, lambda: held)
    held[0].connect_to_server()
    expect(figure(page, "Folds needed")).to_have_text("75%")  # 300 to win 100
    expect(box).to_have_value("300")
