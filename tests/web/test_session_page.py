from playwright.sync_api import expect
from web.browsing import figure, study_query, visit

from foldline import import_hands

VILLAIN = "<img src=x onerror=alert(1)>"


def phh(number, cards, actions):
    """Hero is the big blind of six, and the button opens."""
    hands = ["2c2d", cards, "3c3d", "4c4d", "6c6d", "AcQc"]
    dealt = [f"d dh p{seat} {hand}" for seat, hand in enumerate(hands, 1)]
    played = f"p3 f, p4 f, p5 f, p6 cbr 250, p1 f, {actions}".split(", ")
    return (
        f"[{number}]\nvariant = 'NT'\nantes = {[0] * 6}\nblinds_or_straddles = [50, 100, 0, 0, 0, 0]\n"
        f"min_bet = 100\nstarting_stacks = {[10000] * 6}\nactions = {dealt + played}\n"
        f"hand = {number}\nplayers = {['a', 'Hero', 'b', 'c', 'd', VILLAIN]}\n"
    )


def test_from_the_results_to_the_costliest_decision(page, server_home):
    folded_aces = phh(1, "AsAh", "p2 cbr 1100, p6 cbr 2400, p2 f")
    import_hands(text=folded_aces + phh(2, "7s2h", "p2 f"), db=server_home / "hands.db", hero="Hero")
    visit(page, "/hands")
    expect(figure(page, "Won")).to_have_text("-12.0bb")  # the 3-bet and a big blind
    expect(figure(page, "VPIP")).to_have_text("50%")
    won = page.locator(".played td:nth-child(4)")
    expect(won).to_have_text(["-1.0", "-11.0"])
    page.get_by_role("button", name="Review these hands").dblclick()
    expect(won).to_have_text(["-11.0", "-1.0"])
    page.reload()
    expect(page.get_by_text("3 decisions graded.")).to_be_visible()
    expect(won).to_have_text(["-11.0", "-1.0"])
    costliest, faultless = map(study_query, page.locator(".played a").all())
    assert costliest == {"stored": costliest["stored"], "tab": "review", "decision": "2"}
    assert faultless.keys() == {"stored", "tab"}

    visit(page, "/hands?sort=wins")
    expect(won).to_have_text(["-1.0", "-11.0"])
    page.get_by_label("Player", exact=True).fill("<img")
    page.get_by_role("option", name=VILLAIN).click()
    expect(page.locator(".player-name")).to_have_text(f"{VILLAIN}: 2 hands")
    expect(won).to_have_text(["+11.5", "+1.5"])
    theirs = study_query(page.locator(".played a").first)
    assert theirs.pop("line").endswith("BTN r2400, BB f")
    assert theirs == {"cards_BTN": "AcQc", "seat": "BTN", "tab": "review"}
    assert page.locator("img").count() == 0
