import json
import re
from urllib.parse import parse_qs, urlsplit

from flops.made_batch import SPOT, make_batch
from playwright.sync_api import expect
from web.browsing import figure, go, mistake, reload, visit

from foldline.flops.folder import Setting
from foldline.study.batches.known_batches import remember_batch
from foldline.web.frame import link


def test_a_batch_is_listed_sorted_filtered_and_opened(page, server_home, tmp_path, monkeypatch):
    expect(visit(page, "/flops").get_by_text("No flop reports yet")).to_be_visible()
    expect(page.get_by_role("link", name="Start one")).to_have_attribute("href", "/study?tab=flops")
    monkeypatch.setenv("FOLDLINE_HOME", str(server_home))
    remember_batch(make_batch(tmp_path / "mine"))
    expect(figure(visit(page, "/flops"), "OOP equity")).to_have_text("55.0%")
    rows = page.locator("[data-table=flops] tbody tr")
    expect(rows.first.locator("td")).to_have_text(
        ["1", "60.0%", "6.00", "50.0%", "80.0%", "20.0%", "▾ 50.0%"]
    )

    page.get_by_role("button", name="Weight").click()
    expect(page).to_have_url(re.compile("sort=-weight"))
    expect(visit(page, page.url).locator("[data-table=flops] tbody tr").first).to_have_attribute(
        "data-row", "Jh8h4h"
    )

    page.get_by_role("button", name="rainbow").dblclick()
    expect(rows).to_have_count(1)
    address = urlsplit(rows.locator("a").get_attribute("href"))
    assert (address.path, parse_qs(address.query)["tab"]) == ("/study", ["solver"])
    assert json.loads(parse_qs(address.query)["spot"][0]) == {**SPOT, "board": "Ks7d2c"}
    expect(figure(page, "Pot")).to_have_text("10")


def test_a_lines_report_has_its_seats_and_ranges_and_leads_to_its_hand(
    page, server_home, tmp_path, monkeypatch
):
    monkeypatch.setenv("FOLDLINE_HOME", str(server_home))
    line = "6max 0.5/1 10bb: CO r2.5, BTN c"
    origin = {"line": line, "seats": ("CO", "BTN"), "tree": "small", "typed": ("ip_range",)}
    name = remember_batch(make_batch(tmp_path / "lined", Setting(**SPOT, **origin)))
    expect(figure(visit(page, f"/flops?batch={name}"), "CO equity")).to_have_text("55.0%")
    expect(page.locator(".headline")).to_have_text(line)
    expect(figure(page, "Stack")).to_have_text("5")
    expect(page.locator("[data-table=flops] .fp-groups th")).to_contain_text(["CO", "CO 50%", "BTN 50%"])
    page.get_by_text("CO, out of position: 6 combos · BTN, in position: 6 combos").click()
    expect(page.locator(".fl-held")).to_have_text(["AA", "QQ"])
    query = parse_qs(urlsplit(page.locator("[data-row=Jh8h4h] a").get_attribute("href")).query)
    assert query == {"tab": ["solver"], "line": [f"{line} | Jh8h4h"], "tree": ["small"], "ip_range": ["QQ"]}


def test_a_path_is_no_name(page, tmp_path):
    visit(page, f"/flops?batch={make_batch(tmp_path / 'unlisted')}")
    expect(mistake(page, "batch")).to_contain_text("cannot name a flop report")


def test_a_report_is_started_from_the_hand_and_outlives_a_reload(page):
    line = "6max 0.5/1 8bb: CO r2.5, BB c | Kh7h2c"
    visit(page, link("/study", tab="flops", line=line, range_BB="AA,65s", range_CO="KQs", flops="2"))
    go(page)
    expect(figure(page, "Pot")).to_have_text("5.5")
    expect(figure(page, "Stack")).to_have_text("5.5")
    reload(page)
    page.get_by_text("Ranges and assumptions").click()
    expect(page.locator(".fp-view")).to_contain_text("KQs")
