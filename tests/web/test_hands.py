import csv
import io
import zipfile
from urllib.parse import parse_qs, parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect
from web.browsing import figure, mistake, study_query, visit

from foldline.study.leaks.fold_curve import fold_curve
from foldline.study.leaks.importing import import_hands
from foldline.study.leaks.report import report
from foldline.table import Line

VILLAIN = "<img src=x onerror=alert(1)>"


def history(number, *, folds):
    """Hero faces a pot-sized bet on the river."""
    ending = (
        f"Ann: folds\nUncalled bet ($2) returned to {VILLAIN}\n{VILLAIN} collected $2 from pot"
        if folds
        else f"Ann: calls $2\n*** SHOW DOWN ***\n{VILLAIN}: shows [Ac Ad]\n{VILLAIN} collected $6 from pot"
    )
    checks = f"Ann: checks\n{VILLAIN}: checks"
    return f"""PokerStars Hand #{number}: Hold'em No Limit ($0.50/$1.00 USD) - 2024/03/01 12:00:00 ET
Table 'T' 2-max Seat #1 is the button
Seat 1: {VILLAIN} ($100 in chips)
Seat 2: Ann ($100 in chips)
{VILLAIN}: posts small blind $0.50
Ann: posts big blind $1
*** HOLE CARDS ***
Dealt to Ann [Qs Js]
{VILLAIN}: calls $0.50
Ann: checks
*** FLOP *** [Kh 7h 2c]
{checks}
*** TURN *** [Kh 7h 2c] [3d]
{checks}
*** RIVER *** [Kh 7h 2c 3d] [9s]
Ann: checks
{VILLAIN}: bets $2
{ending}
*** SUMMARY ***
Total pot ${2 if folds else 6} | Rake $0
Board [Kh 7h 2c 3d 9s]


"""


HANDS = "".join(history(number, folds=number > 4) for number in range(1, 41))  # 36 folds in 40


def upload(page, **files):
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    page.locator("input[type=file]").set_input_files(chosen)


def named(page, words):
    return page.locator(".hands").get_by_role("link", name=words, exact=True)


@pytest.fixture
def stored(server_home):
    import_hands(text=HANDS, db=server_home / "hands.db")


def test_an_empty_store_is_filled_by_files_zips_and_pasted_text(page, server_home):
    for file in server_home.glob("hands.db*"):
        file.unlink()
    visit(page, "/hands")
    expect(page.get_by_text("There are no hands here yet.")).to_be_visible()
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("march.txt", HANDS)
    upload(page, **{"march.zip": packed.getvalue(), VILLAIN: b"Milk and eggs\n" * 100_000})
    expect(figure(page, "Imported")).to_have_text("40")
    expect(figure(page, "Skipped")).to_have_text("1")
    expect(page.locator(".skips p")).to_contain_text(f"{VILLAIN}: No hand")
    expect(page.locator(".gaps button")).to_contain_text("You over-fold+40.0")
    page.get_by_text("Paste hands").click()
    page.get_by_label("Hand histories").fill(history(1, folds=False))
    page.get_by_role("button", name="Import the text").click()
    expect(figure(page, "Duplicates")).to_have_text("1")


def test_samples_are_offered_marked_and_kept_apart(page, server_home):
    for file in server_home.glob("hands.db*"):
        file.unlink()
    visit(page, "/hands").get_by_role("link", name="sample hands").click()
    expect(page.locator(".player-name")).to_have_text("Hero: 300 sample hands")
    expect(page.locator("input[type=file]")).to_have_count(0)
    expect(page.get_by_text("What costs most")).to_be_visible()
    costliest = study_query(page.locator(".played a").first)
    seat = costliest["seat"]
    assert costliest.keys() == {"line", "seat", f"cards_{seat}", "tab", "decision"}

    page.locator(".gaps button").first.click()
    page.locator(".decisions button").first.click()
    expect(page.locator(".step").first).to_be_visible()
    page.reload()
    read = study_query(named(page, "Exploit"))
    assert read["read"] == f"folds {figure(page, 'Folds').inner_text()}"
    assert read["sample"] == figure(page, "Decisions").inner_text()
    assert Line.parse(read["line"]).table().to_call
    assert "line" in study_query(named(page, "Review"))
    for address in page.locator(".hands a:not(.samples a)").evaluate_all("all => all.map(a => a.href)"):
        assert "samples=yes" in address or not {"stored", "row"} & parse_qs(urlsplit(address).query).keys()

    named(page, "Back to your own hands").click()
    expect(page.get_by_text("There are no hands here yet.")).to_be_visible()
    assert not list(server_home.glob("hands.db*"))


def test_from_a_row_to_a_hand_to_study(page, stored):
    visit(page, "/hands")
    # Wilson's interval for 36 in 40 is 76.9% to 96.0%. A bluff of 2 into 2 wins 0.9 * 2 - 0.1 * 2.
    cells = ["river 85-120%", "40", "90%", "77-96%", "50%", "+40.0", "", "90%", "-", "+1.60"]
    expect(page.locator(".rows td")).to_have_text(cells)
    expect(page.locator(".chart:not(.winnings)")).to_contain_text("Hero")
    page.get_by_role("button", name="river 85-120%", exact=True).press("Enter")
    expect(page.locator(".decisions button")).to_have_count(40)
    page.locator(".decisions button").first.click()
    last = page.locator(".step").last
    expect(last).to_contain_text("foldsMDF 50%")
    page.reload()
    step = study_query(last)
    assert step.pop("line").endswith("| 9s x, b2")
    assert step == {"cards_BB": "QsJs", "seat": "BB", "tab": "answer"}
    assert study_query(page.locator(".step").first).keys() == {"line", "seat", "tab"}
    here = dict(parse_qsl(urlsplit(page.url).query))
    assert study_query(named(page, "Exploit")) == {"tab": "read", "row": here["row"]}
    assert study_query(named(page, "Review")) == {"tab": "review", **here}
    assert study_query(named(page, "Study")) == {"tab": "answer", "stored": here["stored"]}
    expect(page.locator(".decisions button").first).to_contain_text(f"against {VILLAIN}'s 100% bet")
    expect(page.locator(".step").first).to_contain_text(VILLAIN)
    assert page.locator(".hands img").count() == 0


def test_filters_and_groups_live_in_the_address(page, stored):
    visit(page, "/hands?by=street&street=river")
    page.get_by_role("button", name="Who", exact=True).click()
    expect(page.locator(".rows td").first).to_have_text("river hero")
    page.get_by_label("Where").fill("sprr < 2")
    expect(mistake(page, "where")).to_contain_text("spr")
    page.get_by_label("Where").fill("spr < 2")
    expect(page.get_by_text("No decision matches")).to_be_visible()
    assert parse_qs(urlsplit(page.url).query) == {
        "street": ["river"],
        "where": ["spr < 2"],
        "by": ["street,who"],
    }
    page.get_by_label("Where").fill("spr > 2")
    expect(page.locator(".rows tbody tr")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    (row,) = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (row["street"], row["count"], row["folds"]) == ("river", "40", "36")


def test_a_name_stays_text_in_a_row(page, stored, server_home):
    swapped = history(99, folds=True).replace("Ann", "\0").replace(VILLAIN, "Ann").replace("\0", VILLAIN)
    import_hands(text=swapped.replace("2024/", "2023/"), db=(db := server_home / "hands.db"))
    visit(page, "/hands?by=player&until=2023")
    page.get_by_role("button", name=VILLAIN).click()
    expect(page.locator(".row-hands .subject")).to_contain_text(VILLAIN)
    expect(page.locator(".decisions b").first).to_have_text(VILLAIN)
    assert page.locator(".hands img").count() == 0
    db.unlink()


def test_a_point_stands_where_the_curve_needs_its_folds():
    import_hands(text=HANDS)
    folds = fold_curve(report("who,size", street="river").rows)
    assert [size for size, _ in folds.points] == [pytest.approx(1)]
    assert all(needed == pytest.approx(size / (1 + size)) for size, needed in folds.curve)
