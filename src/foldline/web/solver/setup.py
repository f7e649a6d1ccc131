"""Setting up a tree, with its size worked out as it is typed."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from nicegui import ui

from foldline.core.amounts import format_amount
from foldline.core.cards import parse_board
from foldline.core.errors import FoldlineError
from foldline.core.messages import joined
from foldline.render.blocks import Text
from foldline.study.game.solver import line_solver
from foldline.study.game.street_game import Game
from foldline.study.game.typed_game import (
    LISTS,
    RANGES,
    STREETS,
    fields_of,
    read_game,
    read_locks,
    solve_options,
    write_locks,
)
from foldline.study.solving.solve import TreeSize, solve
from foldline.web.card_field import cards_field
from foldline.web.figures import Markup, remarks
from foldline.web.form import Form
from foldline.web.frame import div
from foldline.web.jobs import Job, Run
from foldline.web.range_field import range_field
from foldline.web.solving import Question, Solving

_SETUPS = {"line": "From a line", "custom": "Board and sizes", "pasted": "Paste"}
_STORAGE = {"no": "Full", "yes": "Compressed"}
_SIZES = {"oop_bets": "75%", "ip_bets": "75%", "oop_raises": "allin", "ip_raises": "allin"}
_EMPTY = {"bets": "No bet", "raises": "No raise", "leads": "As its bets; or sizes, or none"}
_SMALL_MB = 60  # a tree this small takes seconds


class Setup:
    """`game` gives the question for a kind of set-up. `small` is called when its tree needs no asking."""

    def __init__(
        self,
        form: Form,
        game: Callable[[str], Question | None],
        pin: Callable[[], None],
        small: Callable[[], None],
    ) -> None:
        self._form, self._game, self._pin, self._small = form, game, pin, small
        switch = ui.toggle(_SETUPS, value="line")
        form.add("setup", switch, "line", allowed=_SETUPS)
        switch.on("update:model-value", self._switch)
        self._job = Job(can_stop=False)
        form.before_typing.append(self._note_origin)
        with div("stack") as self._by_board:
            cards_field(form, "board", "Kh7h2c5d")
            with div("fields"):
                form.text("pot", "20")
                form.text("stack", "90", label="Stack")
            for name in RANGES:
                range_field(form, name, board=lambda: form["board"])
            self._size_lists()
        with div("stack") as self._by_text:
            form.text("pasted", hint="PioSOLVER's tree text, JSON or TOML", lines=True, label="Spot")
        form.choice("compress", _STORAGE, "no")
        self._sizing = Solving(form, lambda: game(""), _sized, self._show, unasked=bool)
        self._sizing.place().classes("sv-size compact")
        self._sizing.progress_bar(can_stop=False)
        self._origin = form["setup"]
        form.watch(self._arrange, ["setup", "board"])
        self._arrange()

    def _note_origin(self, _: str) -> None:
        self._origin = self._form["setup"]

    def _size_lists(self) -> None:
        self._streets = {}
        for street in STREETS:
            with div("sv-lists") as self._streets[street]:
                for name, label in LISTS.items():
                    hint, label = _EMPTY[name.split("_")[1]], f"{str(street).title()}: {label}"
                    self._form.text(f"{name}_{street}", _SIZES.get(name, ""), hint=hint, label=label)
        self._form.text("more", hint='{"rake": "5% cap 3", "raise_cap": 1}', lines=True, label="Other keys")

    def _arrange(self) -> None:
        self._by_board.visible = self._form["setup"] == "custom"
        self._by_text.visible = self._form["setup"] == "pasted"
        with suppress(FoldlineError):  # the size of the tree reports it
            board = parse_board(self._form["board"])
            for street, lists in self._streets.items():
                lists.visible = street.board_size >= len(board)

    async def _switch(self) -> None:
        """Editing starts from the line's game or the pasted one."""
        form, job = self._form, self._job
        job.stop.set()
        with suppress(FoldlineError):  # a game with a mistake has nothing to start from
            if form["setup"] == "line":  # it has its own ranges, and forces its own rare actions
                own = [lock for lock in read_locks(form["locks"]) if "at_least" not in lock]
                form.fill(
                    locks=write_locks(own) if form["solved"] else "", **dict.fromkeys((*RANGES, "node"), "")
                )
            elif form["setup"] == "pasted":
                form.fill(solved="", locks="")
            elif question := self._game(self._origin):
                if self._origin == "line":
                    self._pin()
                fields = await job.follow(
                    Run(
                        lambda run: fields_of(
                            read_game(question, line_solver(None, run.progress, run.stop)).spot
                        )
                    ),
                    None,
                )
                if form["setup"] == "custom":
                    form.fill(**fields)

    def _show(self, sized: tuple[Game, TreeSize]) -> None:
        (game, size), asked = sized, self._sizing.shown or {}
        streets = ", ".join(f"{count:,} {street}" for street, count in size.nodes_by_street.items())
        memory = f"{format_amount(size.memory_mb, 1 if size.memory_mb < 100 else 0)} MB"
        if asked.get("narrow") == "solve" and not all(asked[name] for name in RANGES):
            memory = f"~{memory}"  # the ranges are not solved yet
        free = f"of {size.room_mb:,.0f} MB free"
        Markup().figures([("Decisions", f"{size.decision_nodes:,}", streets), ("Memory", memory, free)])
        too_large = [] if size.fits else [Text(joined(["It will not fit.", *size.advice]), "bad")]
        if said := [*too_large, *remarks((*game.warnings, *size.warnings))]:
            Markup().blocks(said)
        if size.memory_mb <= _SMALL_MB and self._sizing.is_current:
            self._small()


def _sized(question: Question, _: Run[Any]) -> tuple[Game, TreeSize]:
    game = read_game(question)
    return game, solve(game.spot, dry_run=True, **solve_options(question))
