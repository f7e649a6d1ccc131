"""The pages' query keys, as 0.1.0 published them. Keys may be added here, and never changed or taken away."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect
from web.browsing import mistake, visit

from foldline.web.frame import link

SAVES_NOTHING = True


def keys(text):
    return dict(parse_qsl(text))


LINE = "line=2max 0.5/1: SB r3, BB c | Kd7h2c x, x | 9s x, x | 3d"
RANGES = "oop_range=AA&ip_range=KK"
HELD = "hand=AhAd&hero_range=AA&villain_range=KK&from=river"
TABLE = "pot=60&stack=300&bb=2&rake=4%&rake_cap=3"
BET = f"{TABLE}&size=40&folds=45%&street=turn&opponents=2"
INVESTED = "facing=20&invested=1&villain_invested=2"

# A page, and its keys with values that are not their defaults.
ADDRESSES = [
    ("/", BET),
    ("/", f"tab=semi-bluff&{BET}&equity=25%&source=cards&hand=AsKs&board=Qs7s2c3d&calls=QQ"),
    ("/", f"tab=raise&{BET}&{INVESTED}&equity=25%&villain_equity=30%"),
    ("/", f"tab=call&{TABLE}&{INVESTED}&equity=25%&source=outs&outs=8&street=turn"),
    ("/", "tab=call&source=bluffs&bluffs=35%"),
    ("/", f"tab=chart&{TABLE}&size=40&sizes=10%"),
    ("/", "tab=plan&pot=60&stack=300&size=40&sizes=10%&streets=2&bb=2"),
    ("/spot", f"{LINE}&{HELD}&sizes=10%&folds=45%&calls=KK"),
    ("/spot", f"{LINE}&narrow=mdf"),
    ("/ranges", "range=AA&board=Qs7s2c"),
    ("/solver", f"{LINE}&{RANGES}&tree=standard&from=turn&target=never&node=x"),
    ("/hands", "by=seat&street=river&players=3&against=bet&relative=ip&who=hero&where=spr<2"),
    ("/hands", "size=40-60%&seat=BB&pot_type=3bet&site=GGPoker&stakes=1/2&player=Ann"),
    ("/hands", "since=2023&until=2024&row=street=river&stored=abcdef&sort=wins&samples=yes"),
    ("/table", "profile=tournament&seats=3&stakes=1/2 50bb&hero=SB&seed=7"),
    ("/table", "stored=abcdef"),
    ("/compare", f"{LINE}&{RANGES}&sizes=10%&from=turn&tree=large&node=x&target=1%"),
    ("/review", f"{LINE}&{HELD}&seat=SB&row=street=river"),
    ("/review", "stored=abcdef"),
    ("/exploit", f"{LINE}&{RANGES}&read=never bluffs&sample=9&size=10%&from=turn&row=street=river"),
    ("/exploit", "stored=abcdef"),
    ("/drill", f"{LINE}&kinds=which&row=street=river&saved=mine"),
]

# Each field on a page answers to this, even one that is out of sight.
TYPE_A_SPACE = """box => {
  history.replaceState(null, "", location.pathname + "?unwritten=1");
  box.value += " ";
  box.dispatchEvent(new Event("input"));
}"""
TYPED_IN = {
    "/": "pot",
    "/spot": "folds",
    "/ranges": "board",
    "/solver": "target",
    "/hands": "where",
    "/table": "seed",
    "/compare": "target",
    "/review": "seat",
    "/exploit": "size",
    "/drill": "row",
}


@pytest.mark.parametrize(("path", "query"), ADDRESSES)
def test_a_page_reads_its_keys(page, path, query):
    """A key that is typed has the page write its address anew, from its fields alone."""
    written = []
    page.on("framenavigated", lambda frame: written.append(keys(urlsplit(frame.url).query)))
    visit(page, link(path, **keys(query)))
    page.locator(f'[data-field="{TYPED_IN[path]}"]').evaluate(TYPE_A_SPACE)
    page.wait_for_function("!location.search.includes('unwritten')")
    rewritten = written[written.index({"unwritten": "1"}) + 1]
    assert keys(query).items() <= rewritten.items()


def test_the_keys_that_name_a_thing_to_open(page):
    spot = '{"board": "2c3d7h8sJd", "pot": 12, "stack": 10, "oop_range": "AA", "ip_range": "KK"}'
    expect(visit(page, link("/solver", spot=spot)).locator('[data-field="pot"]')).to_have_value("12")
    expect(visit(page, "/solver?saved=mine").locator(".mistake:visible")).to_contain_text("mine")
    expect(mistake(visit(page, "/flops?batch=mine"), "batch")).to_contain_text("mine")
