"""The pages' query keys, as 0.1.0 published them. Keys may be added here, and never changed or taken away."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect
from web.browsing import figure, mistake, visit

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
    ("/ranges", "range=AA&board=Qs7s2c"),
    ("/hands", "by=seat&street=river&players=3&against=bet&relative=ip&who=hero&where=spr<2"),
    ("/hands", "size=40-60%&seat=BB&pot_type=3bet&site=GGPoker&stakes=1/2&player=Ann"),
    ("/hands", "since=2023&until=2024&row=street=river&stored=abcdef&sort=wins&samples=yes"),
    ("/table", "profile=tournament&seats=3&stakes=1/2 50bb&hero=SB&seed=7"),
    ("/table", "stored=abcdef"),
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
    "/ranges": "board",
    "/hands": "where",
    "/table": "seed",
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


SEATED = "cards_BB=AhAd&range_BB=AA&range_SB=KK&from=river"
BY_POSITION = "range_BB=AA&range_SB=KK&from=turn"
SOLVING = "narrow=mdf&prizes=60/40&others=100"
# The five pages that became Study's tabs: an address, and what it is there.
MOVED = [
    ("/spot", f"{HELD}&sizes=10%&folds=45%&calls=KK", f"tab=sizes&{SEATED}&sizes=10%&folds=45%&calls=KK"),
    ("/spot", f"villain_range=KK&{SOLVING}", f"range_SB=KK&from=decision&{SOLVING}"),
    (
        "/solver",
        f"{RANGES}&tree=standard&from=turn&target=never&node=x&exact=yes",
        f"tab=solver&{BY_POSITION}&tree=standard&target=never&node=x&exact=yes",
    ),
    (
        "/compare",
        f"{RANGES}&sizes=10%&from=turn&tree=large&node=x&target=1%",
        f"tab=sizes&{BY_POSITION}&sizes=10%&tree=large&at=x&target=1%",
    ),
    ("/review", f"{HELD}&seat=BB&row=street=river", f"tab=review&{SEATED}&seat=BB&row=street=river"),
    (
        "/review",
        "seat=SB&hand=AhAd&hero_range=AA&exact=yes",
        "tab=review&seat=SB&cards_SB=AhAd&range_SB=AA&from=flop&exact=yes",
    ),
    (
        "/exploit",
        f"{RANGES}&read=never bluffs&sample=9&size=10%&from=turn&row=street=river",
        f"tab=read&{BY_POSITION}&read=never bluffs&sample=9&size=10%&row=street=river",
    ),
]


@pytest.mark.parametrize(("path", "query", "moved"), MOVED)
def test_an_old_address_opens_its_spot_in_study(page, path, query, moved):
    visit(page, link(path, **keys(f"{LINE}&{query}")))
    page.wait_for_function("location.pathname === '/study' && /range_[SB]B/.test(location.search)")
    assert keys(urlsplit(page.url).query) == keys(f"{LINE}&{moved}")


def test_the_keys_that_name_a_thing_to_open(page):
    spot = '{"board": "2c3d7h8sJd", "pot": 12, "stack": 10, "oop_range": "AA", "ip_range": "KK"}'
    expect(figure(visit(page, link("/solver", spot=spot)), "Pot")).to_have_text("12")
    for path in ("/review", "/exploit"):
        expect(mistake(visit(page, f"{path}?stored=abcdef"), "line")).not_to_be_empty()
    expect(visit(page, "/solver?saved=mine").locator(".mistake:visible")).to_contain_text("mine")
    expect(mistake(visit(page, "/flops?batch=mine"), "batch")).to_contain_text("mine")
