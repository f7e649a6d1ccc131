"""Setting up a tree, with its size worked out as it is typed."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from nicegui import ui

from foldline.core.amounts import format_amount
from foldline.core.cards import format_cards, parse_board
from foldline.core.errors import FoldlineError
from foldline.core.messages import joined
from foldline.render.blocks import Text
from foldline.study.game.street_game import Game
from foldline.study.solving.solve import TreeSize, solve
from foldline.web.card_field import cards_field
from foldline.web.figures import Markup, remarks
from foldline.web.form import Form, Values, filled
from foldline.web.jobs import Job
from foldline.web.range_field import PICKED, RANGE_HINT, range_field
from foldline.web.solver.fields import (
    GAME,
    LISTS,
    RANGES,
    STREETS,
    fields_of,
    read_game,
    read_locks,
    write_locks,
)
from foldline.web.solving_page import METHODS, NARROWINGS

EXAMPLE = "6max 0.5/1 100bb: BTN r2.5, BB r11, BTN c | Kh7h2c x, x | 5d b75%"
_SETUPS = {"line": "From a line", "custom": "Board and sizes", "pasted": "Paste"}
_TREES = {"small": "Small", "standard": "Standard", "large": "Large"}
_STORAGE = {"no": "Full", "yes": "Compressed"}
_SIZES = {"oop_bets": "75%", "ip_bets": "75%", "oop_raises": "allin", "ip_raises": "allin"}
_EMPTY = {"bets": "No bet", "raises": "No raise", "leads": "As its bets; or sizes, or none"}
_STARTS = {"": "Its last street", "flop": "The flop", "turn": "The turn"}


def sized_game(values: Values) -> tuple[Game, TreeSize]:
    game = read_game(values)
    return game, solve(game.spot, dry_run=True, **solve_options(values))


def solve_options(values: Values) -> dict[str, Any]:
    return {
        "compress": values["compress"] == "yes",
        "quick": values["exact"] == "no",
        **filled(values, "target"),
    }


class Setup:
    def __init__(self, form: Form) -> None:
        self._form, self._board = form, ""
        self._ranges: list[ui.input] = []
        self._line_ranges: Mapping[str, str] = {}
        switch = ui.toggle(_SETUPS, value="line").props("no-caps unelevated spread dense")
        form.add("setup", switch.classes("switch"), "line", allowed=_SETUPS)
        switch.on("update:model-value", self._switch)
        self._job, self._chosen = Job(can_stop=False), form["setup"]
        with ui.element("div").classes("stack") as self._by_line:
            form.text("line", EXAMPLE, lines=True)
            with ui.element("div").classes("fields"):
                form.choice("tree", _TREES, "small")
                form.choice("from", _STARTS, "")
            form.choice("narrow", NARROWINGS, "solve")
        with ui.element("div").classes("stack") as self._by_board:
            cards_field(form, "board", "Kh7h2c5d")
            with ui.element("div").classes("fields"):
                form.text("pot", "20")
                form.text("stack", "90", label="Stack")
        with ui.element("div").classes("stack") as self._by_text:
            form.text("pasted", hint="PioSOLVER's tree text, JSON or TOML", lines=True, label="Spot")
        with ui.element("div").classes("stack") as self._range_fields:
            for name in RANGES:
                self._ranges.append(range_field(form, name, board=lambda: self._board))
        self._size_lists()
        form.choice("exact", METHODS, "no")
        with ui.element("div").classes("fields"):
            form.text("target", hint="Automatic")
            form.choice("compress", _STORAGE, "no")
        form.foot()
        with ui.element("div").classes("stack sv-size compact") as self._size:
            self._figures, self._advice = Markup(), Markup()
        form.watch(self._arrange, ["setup", "board"])
        self._arrange()

    def start(self) -> None:
        """Call it once the form has all its fields."""
        self._form.live(sized_game, self._show, self._size, [*GAME, "locks", "target", "compress", "exact"])

    def _size_lists(self) -> None:
        self._streets = {}
        with ui.element("div").classes("stack") as self._lists:
            for street in STREETS:
                with ui.element("div").classes("sv-lists") as self._streets[street]:
                    for name, label in LISTS.items():
                        kind = name.split("_")[1]
                        self._form.text(
                            f"{name}_{street}",
                            _SIZES.get(name, ""),
                            hint=_EMPTY[kind],
                            label=f"{str(street).title()}: {label}",
                        )
            hint = '{"rake": "5% cap 3", "raise_cap": 1}'
            self._form.text("more", hint=hint, lines=True, label="Other keys")

    def _arrange(self) -> None:
        by_line = self._form["setup"] == "line"
        self._by_line.visible = by_line
        for box in self._ranges:
            box.props["placeholder"] = PICKED if by_line else RANGE_HINT
        self._by_board.visible = self._lists.visible = self._form["setup"] == "custom"
        self._by_text.visible = self._form["setup"] == "pasted"
        self._range_fields.visible = not self._by_text.visible
        try:
            board = parse_board(self._form["board"])
        except FoldlineError:
            return  # the size of the tree reports it
        if not by_line:
            self._board = format_cards(board)
        for street, lists in self._streets.items():
            lists.visible = street.board_size >= len(board)

    async def _switch(self) -> None:
        """Editing starts from the line's game or the pasted one. The line gets its own ranges back."""
        values, job = self._form.values, self._job
        job.stop.set()
        origin, self._chosen = "pasted" if self._chosen == "pasted" else "line", values["setup"]
        if values["setup"] == "pasted":
            self._line_ranges = self._line_ranges or values
            return
        with suppress(FoldlineError):  # a line with a mistake has nothing to start from
            if values["setup"] == "line":
                self._form.fill(**{name: self._line_ranges.get(name, "") for name in RANGES})
                own = [lock for lock in read_locks(values["locks"]) if "at_least" not in lock]
                self._form["locks"] = write_locks(own)  # a line forces its own rare actions
                return
            if origin == "line":
                self._line_ranges = values
            fields = await job.attempt(
                lambda: fields_of(read_game({**values, "setup": origin}, job).spot), None
            )
            if self._form["setup"] == "custom":
                self._form.fill(**fields)

    def _show(self, sized: tuple[Game, TreeSize]) -> None:
        game, size = sized
        self._board = format_cards(size.spot.board)
        streets = ", ".join(f"{count:,} {street}" for street, count in size.nodes_by_street.items())
        memory = f"{format_amount(size.memory_mb, 1 if size.memory_mb < 100 else 0)} MB"
        form = self._form
        if form["setup"] == "line" and form["narrow"] == "solve" and not all(form[name] for name in RANGES):
            memory = f"about {memory}"  # the ranges are not solved yet
        self._figures.figures(
            [
                ("Decisions", f"{size.decision_nodes:,}", streets),
                ("Memory", memory, f"of {size.room_mb:,.0f} MB free"),
            ]
        )
        advice = joined(["It will not fit.", *size.advice])
        too_large = [] if size.fits else [Text(advice, "bad")]
        self._advice.blocks([*too_large, *remarks((*game.warnings, *size.warnings))])
