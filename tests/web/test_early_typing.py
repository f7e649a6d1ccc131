import pytest
from playwright.sync_api import expect
from web.browsing import figure

SAVES_NOTHING = True


@pytest.mark.parametrize("path", ["/ranges", "/ranges?range=22"])
def test_what_is_typed_before_the_socket_connects_is_kept(page, path):
    held = []
    page.route_web_socket("**", lambda socket: held.append(socket))
    page.goto(path)
    box = page.locator('[data-field="range"]')
    box.fill("AA,KK,AKs")
    while not held:
        page.wait_for_timeout(10)
    held[0].connect_to_server()
    expect(figure(page, "Combos")).to_have_text("16" if "?" in path else "12")  # the example board has a king
    expect(box).to_have_value("AA,KK,AKs")
