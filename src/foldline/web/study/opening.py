"""From an address to the hand on the page: the five older addresses, histories, and keys without a seat."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from foldline.core.cards import Street, format_cards
from foldline.core.errors import FoldlineError, about_field
from foldline.study.game.hand import FoundHand, find_hand, with_prizes
from foldline.study.leaks.report import report_row
from foldline.study.leaks.report_rows import Row
from foldline.study.line_building import last_decision
from foldline.study.reads.exploit_place import line_to_wager, typical_line
from foldline.study.reads.exploit_read import take_read
from foldline.study.solving.compare import before_last_wager
from foldline.table import Line
from foldline.web.form import Values
from foldline.web.frame import Query

_SINGLE = "6max 0.5/1 100bb: BTN r2.5, BB c | 6s4d2h x, b1.5, c | 2c x, b4.5, c | 7h x"
_THREE_BET = "6max 0.5/1 100bb: BTN r2.5, BB r11, BTN c | Kh7h2c"
_EXAMPLE = {"line": f"{_SINGLE}, b13.5", "cards_BB": "Kh4h"}
_REVIEWED = {"line": f"{_THREE_BET} b7.5, c | 5d x, b25, c | 9s x, b56.5, f", "cards_BB": "KsJs"}
EXAMPLE_CARDS = {example["line"]: example["cards_BB"] for example in (_EXAMPLE, _REVIEWED)}

# Each address, its tab, and the hand that it has when it names none.
ADDRESSES = {
    "/study": ("answer", _EXAMPLE),
    "/spot": ("answer", _EXAMPLE),
    "/solver": ("solver", {"line": f"{_THREE_BET} x, x | 5d b75%"}),
    "/compare": ("sizes", {"line": _SINGLE}),
    "/review": ("review", _REVIEWED | {"from": "turn"}),
    "/exploit": ("read", {"line": f"{_THREE_BET} b7.5, c | 5d x, x | 9s b28"}),
}


def first_values(path: str, query: Query) -> Values:
    tab, example = ADDRESSES[path]
    values = {"tab": tab, **query}
    has_row = values["tab"] == "read" and values.get("row")
    if not (values.get("line") or values.get("stored") or has_row):
        values = {**example, **values, "line": example["line"]}
        if "hand" in values:
            values.pop("cards_BB", None)
    if spot := values.pop("spot", ""):
        values |= {"setup": "pasted", "pasted": spot}
    if path == "/spot" and any(values.get(name) for name in ("sizes", "folds", "calls")):
        values["tab"] = "sizes"
    if (values.get("hero_range") or values.get("villain_range")) and not values.get("from"):
        values["from"] = {"/spot": "decision", "/review": "flop"}.get(path, "")
    if path == "/compare":
        values |= {"at": values.pop("node", ""), "sizes": values.get("sizes", "33%, 75%, 150%")}
    if path == "/exploit" and not has_row:
        values.setdefault("read", "folds 70% to this bet")
    return values


def look_up(values: Values) -> tuple[FoundHand, Row | None]:
    """It may read the store, so it runs away from the event loop. A random size is drawn alike each time."""
    text, stored, row = values.get("line", ""), values.get("stored") or None, None
    if values["tab"] == "read" and values.get("row") and (stored or not text):
        with about_field("row"):
            row = report_row(values["row"])
        if not stored:
            return FoundHand(typical_line(row, values.get("size") or None)), row
    with about_field("line"):
        found = find_hand(None if stored else text, stored, rng=Random(0))
    with_prizes(found, values["prizes"] or None, values["others"] or None)  # for its mistakes
    return found, row


def from_history(found: FoundHand, values: Values, row: Row | None) -> tuple[Line, dict[str, str]]:
    """The point that the tab is about, and what the history knows beyond its line."""
    found = replace(found, hero=values.get("seat") or found.hero)
    line, last = found.line, found.last_decision()
    if line.table().to_act is None and values["tab"] != "review":
        line = last_decision(line) if last is None else line.up_to(last)
    with suppress(FoldlineError):  # a hand with no such point opens at the last decision
        if values["tab"] == "read":
            read = take_read(values.get("read") or None, None, None, None, row)
            line = line_to_wager(found, read.kind, None, row)
        elif values["tab"] == "sizes" and found.line.table().to_act is None:
            line = before_last_wager(found)[0]
        elif values["tab"] == "solver" and found.last_decision(Street.FLOP) is None:
            line = found.line
    fields = {f"name_{seat}": name for seat, name in found.players.items()}
    fields |= {f"cards_{seat}": format_cards(cards) for seat, cards in found.cards.items() if len(cards) == 2}
    return line, fields | {"seat": found.hero or "", "tournament": "yes" * found.tournament}
