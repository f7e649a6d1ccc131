"""The hand on the page. It is the form's values and no more, so the address and Undo hold it whole."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from nicegui import ui

from foldline.core.cards import Cards, Street
from foldline.core.errors import FoldlineError
from foldline.study.game.hand import FoundHand, with_prizes
from foldline.study.inputs import read_hand
from foldline.study.leaks.report_rows import Row
from foldline.study.line_building import is_other_hand, last_decision, leads_to, turns_of
from foldline.table import Line
from foldline.table.seats import MAX_SEATS, seat_names
from foldline.web.form import Form, Values
from foldline.web.study.opening import EXAMPLE_CARDS, from_history

MAX_UNDO = 200
SEATS = seat_names(MAX_SEATS)
READ_FROM = ("line", "stored", "prizes", "others", "tournament")

_HABITS = ("tab", "narrow", "exact", "tree", "target", "compress", "sizes")  # they outlast a hand
_OF_ONE_DECISION = ("size", "calls", "folds", "at", "node")
_STREETS = {str(street): street for street in Street}
_FOLLOW_BACK = '<script>addEventListener("popstate", () => emitEvent("address", location.search));</script>'


class Hand:
    """`line` is the point that is studied. What a seat holds is in keys such as `cards_BB` and `range_BB`."""

    def __init__(self, form: Form) -> None:
        self._form = form
        self.line = self._anchor = self._priced = Line.parse("6max 0.5/1")
        self._read: list[str] = []  # the fields that `line` came from
        self._earlier: list[Values] = []
        self._typed_in = ""
        form.before_typing.append(self._typing)
        form.watch(self._name_fields)
        ui.add_head_html(_FOLLOW_BACK)
        ui.on("address", lambda event: self._restore(dict(parse_qsl(str(event.args)[1:]))))

    @property
    def is_read(self) -> bool:
        """Whether `line` is what the fields say. It is not just after a key, or while there is a mistake."""
        return self._read == [self._form[name] for name in READ_FROM]

    def is_typed_in(self, seat: str) -> bool:
        return self._typed_in in (f"cards_{seat}", f"range_{seat}")

    def is_on(self, tab: str) -> bool:
        return self.is_read and self._form["tab"] == tab

    @property
    def whole(self) -> Line:
        """The line with any later actions that were stepped back from."""
        whole = parsed(self._form["whole"])
        return whole if whole and leads_to(self.line, whole) else self.line

    @property
    def street(self) -> Street:
        return Street.of(last_decision(self.line).board)

    @property
    def cards(self) -> dict[int, Cards]:
        known = {}
        for seat, name in enumerate(self.line.setup.seats):
            with suppress(FoldlineError):
                known[seat] = read_hand(self._form[f"cards_{name}"], ())
        return known

    @property
    def hero(self) -> int:
        """The seat that a review is about: the one chosen, or else one whose cards are known."""
        with suppress(FoldlineError):
            return self.line.setup.seat(self._form["seat"])
        acting, known = last_decision(self.line).table().to_act or 0, self.cards
        return acting if acting in known else next(iter(known), acting)

    @property
    def warnings(self) -> tuple[str, ...]:
        return self._priced.warnings

    def priced(self, line: Line) -> Line:
        """A point of this hand, with the prizes that are typed."""
        return replace(line, setup=self._priced.setup, warnings=())

    def text_of(self, line: Line) -> str:
        return str(replace(line, setup=self.line.setup))

    def seating(self) -> dict[str, str]:
        """The field that each of the library's arguments is in, at the decision that the tab is about."""
        turns = turns_of(self.whole, self.hero) if self._form["tab"] == "review" else []
        table, seats = (turns or [last_decision(self.line)])[-1].table(), self.line.setup.seats
        if table.to_act is None:
            return {}
        pair = (table.hero, table.opponent())
        by_position = pair[::-1] if table.in_position(*pair) else pair
        arguments = zip(("hero", "villain", "oop", "ip"), (*pair, *by_position), strict=True)
        return {"hand": f"cards_{seats[table.hero]}"} | {
            f"{who}_range": f"range_{seats[seat]}" for who, seat in arguments
        }

    @property
    def held_from(self) -> Street:
        return _STREETS.get(self._form["from"], self.street)

    def held(self, *arguments: str, latest: Street | None = None) -> dict[str, Any]:
        """What the seats hold, as these arguments. A range of a later street says nothing of this one."""
        seating, is_early = self.seating(), self.held_from > (self.street if latest is None else latest)
        given = {name: self._form[seating.get(name, "")] for name in arguments}
        return {name: None if is_early and name != "hand" else text or None for name, text in given.items()}

    def game(self) -> dict[str, Any]:
        """The arguments that name a solve of this point."""
        form, ranges = self._form, self.held("oop_range", "ip_range")
        is_held = any(ranges.values()) or _STREETS.get(form["from"])
        return ranges | {
            "line": self.priced(self.line),
            "from_street": max(min(self.held_from, self.street), Street.FLOP) if is_held else None,
            "quick": form["exact"] != "yes",
            **{name: form[name] or None for name in ("narrow", "tree", "target")},
        }

    def read(self, values: Values, found: FoundHand, row: Row | None) -> None:
        """Follow the fields, unless they have moved on from `values` meanwhile."""
        form, line, is_typed = self._form, found.line, self._typed_in == "line"
        if any(values.get(name, "") != form[name] for name in READ_FROM):
            return
        values = dict(form.values)
        if found.players:
            if is_typed:  # a tournament's next hand has the same prizes
                values, self._typed_in = self._kept(*("prizes", "others") * found.tournament), ""
            line, fields = from_history(found, values, row)
            values |= {**fields, "line": str(line), "whole": str(found.line), "stored": ""}
        elif row:
            values |= {"line": str(line), "size": ""}
            ui.notify("No hand was given, so this is a typical spot for the row.")
        elif is_typed and self._read and line != self.line:
            values = self._retyped(line)
        is_opening = not self._read
        self._enter(line, values)
        if is_opening:
            self._seat_keys()

    def start(self, line: Line, *, remember: bool = True, **fields: str) -> None:
        """Begin another hand."""
        if remember:
            self.remember()
        self._enter(line, self._kept() | fields | {"line": str(line)})

    def go(self, line: Line, *, remember: bool = True) -> None:
        """Move to another point of this hand."""
        line, whole = replace(line, setup=self.line.setup), self.whole
        if self.is_read and line != self.line:
            if remember:
                self.remember()
            later = str(whole) if line != whole and leads_to(line, whole) else ""
            self._enter(line, self._moved(line) | {"line": str(line), "whole": later})

    def remember(self) -> None:
        """Call it before a change that Undo and Back should take back."""
        self._earlier, self._typed_in = [*self._earlier[1 - MAX_UNDO :], self._form.values], ""
        self._form.new_entry()

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier or self.line.actions)

    def undo(self) -> None:
        """Take back the last change, or with none to take back, the last action."""
        if self._earlier:
            self._restore({**self._earlier.pop(), "tab": self._form["tab"]})
        elif self.line.actions:
            self.go(self.line.up_to(-1), remember=False)

    def _restore(self, values: Values) -> None:
        self._typed_in = ""
        self._form.restore(values)

    def _typing(self, name: str) -> None:
        """All the keys typed into one field are one change."""
        if name != self._typed_in:
            self.remember()
            self._typed_in = name
        if name == "line":
            self._form["stored"] = ""

    def _enter(self, line: Line, values: Values) -> None:
        prizes, others = (values.get(name) or None for name in ("prizes", "others"))
        self._priced = with_prizes(
            FoundHand(line, tournament=bool(values.get("tournament"))), prizes, others
        ).line
        self.line, self._anchor = line, line if line.board else self._anchor
        self._read = [values.get(name, "") for name in READ_FROM]
        self._form.restore(values)
        self._form.notify()

    def _kept(self, *more: str) -> dict[str, str]:
        self._anchor = replace(self._anchor, actions=(), board=())
        return {name: text for name, text in self._form.values.items() if name in (*_HABITS, *more)}

    def _retyped(self, line: Line) -> dict[str, str]:
        """An edit keeps what the seats hold. The example's cards go with its flop."""
        if is_other_hand(self._anchor, line):
            return self._kept("line", "prizes", "others")
        values, seats = self._moved(line), line.setup.seats
        for example, cards in EXAMPLE_CARDS.items():
            flop = Line.parse(example).board[:3]
            if values.get("cards_BB") == cards and self._anchor.board[:3] == flop != line.board[:3]:
                values["cards_BB"] = ""
        gone = [
            f"{kind}_{seat}" for kind in ("cards", "range", "name") for seat in SEATS if seat not in seats
        ]
        gone += ["tournament"] * (line.setup != self.line.setup) + ["seat"] * (
            self._form["seat"] not in seats
        )
        return {name: text for name, text in values.items() if name not in gone}

    def _moved(self, line: Line) -> dict[str, str]:
        """Typed ranges stay those of the street on which they were typed."""
        values, start = dict(self._form.values), self._form["from"]
        if (len(line.actions), len(line.board)) == (len(self.line.actions), len(self.line.board)):
            return values | {"size": ""}
        has_left = start == "decision" or (not start and Street.of(last_decision(line).board) != self.street)
        if has_left and any(values.get(f"range_{seat}") for seat in SEATS):
            values["from"] = str(self.street)
        return values | dict.fromkeys(_OF_ONE_DECISION, "")

    def _seat_keys(self) -> None:
        """An address may speak of the player to act and the opponent, or count a seat's decisions."""
        form, fields = self._form, dict[str, str]()
        if form["tab"] == "review" and form["hand"]:
            form["seat"] = form["seat"] or self.line.setup.seats[last_decision(self.line).table().to_act or 0]
        for argument, name in self.seating().items():
            if form[argument] and form["setup"] in ("", "line"):
                fields |= {name: form[argument], argument: ""}
        turns = {str(number): turn for number, turn in enumerate(turns_of(self.whole, self.hero), 1)}
        point = turns.get(form["decision"], self.line)
        form.fill(**fields, decision="")
        self.go(point, remember=False)

    def _aliases(self) -> dict[str, str]:
        """Once the line is read, what a tab says of it is no mistake in its box."""
        if not self.is_read:
            return {}
        has_own_ranges = (self._form["tab"], self._form["setup"]) == ("solver", "custom")
        return {} if has_own_ranges else self.seating() | {"line": "", "node": "at"}

    def _name_fields(self) -> None:
        self._form.words.aliases = self._aliases()


@lru_cache(16)
def parsed(text: str) -> Line | None:
    with suppress(FoldlineError):
        return Line.parse(text)
    return None
