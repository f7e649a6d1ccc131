import json
import re
from urllib.parse import parse_qs, urlsplit

from flops.made_batch import SPOT, make_batch
from playwright.sync_api import expect
from web.browsing import figure, mistake, visit

from foldline.study.batches.known_batches import remember_batch


def test_a_batch_is_listed_sorted_filtered_and_opened(page, server_home, tmp_path, monkeypatch):
    expect(visit(page, "/flops").get_by_text("No batches yet")).to_be_visible()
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

    page.get_by_role("button", name="rainbow").click()
    expect(rows).to_have_count(1)
    address = urlsplit(rows.locator("a").get_attribute("href"))
    assert address.path == "/solver"
    assert json.loads(parse_qs(address.query)["spot"][0]) == {**SPOT, "board": "Ks7d2c"}


def test_a_path_is_no_name(page, tmp_path):
    visit(page, f"/flops?batch={make_batch(tmp_path / 'unlisted')}")
    expect(mistake(page, "batch")).to_contain_text("cannot name a flop report")
