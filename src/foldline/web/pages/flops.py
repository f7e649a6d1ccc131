"""The Flops page: a batch's report, to sort and filter. A button's `data-set` changes the address."""

import asyncio
import json
from collections.abc import Callable, Mapping, Sequence
from html import escape

from nicegui import background_tasks, ui
from nicegui.events import GenericEventArguments

from foldline.core.cards import parse_board
from foldline.core.errors import FoldlineError
from foldline.render.views.flop_report import READING, TITLES, bet_name, chips, headline, rate, texture_name
from foldline.study.batches.flop_report import (
    BetDefence,
    FlopFigures,
    FlopReport,
    FlopRow,
    TextureRow,
    by_texture,
)
from foldline.study.batches.known_batches import known_batches, open_batch
from foldline.web.figures import Markup, cards_html
from foldline.web.focus import keep_focus
from foldline.web.frame import Query, card, link, page
from foldline.web.messages import Mistake

_PAGE_ROWS = 50
_STATE = ("batch", "by", "sort", "page", *TITLES)
_PRESSED = """(event) => {
  const button = event.target.closest("[data-set]");
  if (button) emit(JSON.parse(button.dataset.set));
}"""
_Column = tuple[str, Callable[[FlopFigures], float]]


@page("/flops", "Flops")
def flops(query: Query) -> None:
    background_tasks.create(_Flops(query).start())


class _Flops:
    def __init__(self, query: Query) -> None:
        self._state = {name: query[name] for name in _STATE if query.get(name)}
        self._root = ui.element("div").classes("stack fp-page")
        with self._root:
            ui.spinner(size="lg")

    async def start(self) -> None:
        names, report, mistake = await asyncio.to_thread(self._read)
        with self._root.clear():
            if not names and not mistake:
                _welcome()
                return
            with card("Flop reports"):
                with ui.element("div").classes("buttons fp-batches"):
                    for name in names:
                        current = "aria-current=true" if name == self._state["batch"] else ""
                        ui.link(name, link("/flops", batch=name)).props(current)
                Mistake("batch").show(mistake)
                if report and report.overall:
                    Markup().figures(headline(report, report.overall))
                if report and report.warnings:
                    Markup().remarks(report.warnings)
            if report and report.flops:
                self._lay_out(report)

    def _read(self) -> tuple[list[str], FlopReport | None, FoldlineError | None]:
        names: list[str] = []
        try:
            if names := known_batches():
                self._state.setdefault("batch", names[0])
            return names, open_batch(self._state["batch"]) if "batch" in self._state else None, None
        except FoldlineError as error:
            return names, None, error

    def _lay_out(self, report: FlopReport) -> None:
        self._rows = report.flops
        with card("By texture"):
            self._textures = Markup()
        with card("By flop"):
            self._flops = Markup()
            key = "The tick on a defence is MDF, and ▾ is under it. Press a flop to open it in the solver."
            ui.label(" ".join([key, *READING])).classes("muted")
        for part in (self._textures, self._flops):
            part.on("click", self._pressed, js_handler=_PRESSED)
            keep_focus(part, "button")
        self._draw()

    def _pressed(self, event: GenericEventArguments) -> None:
        state = self._state | {"page": ""} | event.args
        self._state = {name: str(state[name]) for name in _STATE if state.get(name)}
        self._draw()
        ui.navigate.history.replace(link("/flops", **self._state))

    def _matching(self, but: str = "") -> list[FlopRow]:
        wanted = {by: self._state[by] for by in TITLES if by in self._state and by != but}
        return [row for row in self._rows if all(getattr(row.texture, by) == wanted[by] for by in wanted)]

    def _draw(self) -> None:
        by = self._state["by"] if self._state.get("by") in TITLES else "suits"
        tabs = "".join(_button(title, {"by": key}, pressed=key == by) for key, title in TITLES.items())
        groups = by_texture(by, self._matching(but=by))
        self._textures.content = (
            f'<div class="buttons">{tabs}<small>Press a texture to keep only its flops.</small></div>'
            + (_texture_table(groups, self._state) if groups else "")
        )
        self._flops.content = self._flop_list()

    def _flop_list(self) -> str:
        rows, sort = self._matching(), self._state.get("sort", "-flop")
        filters = "".join(
            _button(f"{title}: {self._state[by]} ✕", {by: ""})
            for by, title in TITLES.items()
            if by in self._state
        )
        count = f"<span data-count>{len(rows):,} of {len(self._rows):,} flops</span>"
        if not rows:
            return f'<div class="buttons">{count}{filters}</div>'
        pages = [str(number + 1) for number in range(-(-len(rows) // _PAGE_ROWS))]
        place = pages.index(self._state["page"]) if self._state.get("page") in pages else 0
        turns = "".join(_button(number, {"page": number}, pressed=number == pages[place]) for number in pages)
        table = _flop_table(_in_order(rows, sort)[place * _PAGE_ROWS :][:_PAGE_ROWS], sort)
        pager = f'<div class="buttons"><span>Page</span>{turns}</div>' if len(pages) > 1 else ""
        return f'<div class="buttons">{count}{filters}</div>{table}{pager}'


def _welcome() -> None:
    with card("Flop reports") as section:
        section.classes("fp-empty")
        ui.label("No batches yet").classes("lead")
        ui.label("A batch solves one spot on many flops, to show where each size is bet and how it is met.")
        ui.label(
            "Batches are run from the command line, and each one that it has run or read is listed here."
            " The manual's page on batches says how."
        )
        ui.link("Try a single flop in the solver", "/solver")


def _button(words: str, change: Mapping[str, str], *, pressed: bool | None = None, mark: str = "") -> str:
    state = "" if pressed is None else f' aria-pressed="{str(pressed).lower()}"'
    mark = escape(mark or words)  # finds the button again once it is redrawn
    data = f'data-set="{escape(json.dumps(change))}" data-mark="{mark}"'
    return f'<button type="button" {data}{state}>{escape(words)}</button>'


def _in_order(rows: Sequence[FlopRow], sort: str) -> list[FlopRow]:
    """By a column's key, falling if it starts with a minus; else by the cards."""
    columns, falling = _columns(rows[0].figures), sort.startswith("-")
    if column := columns.get(sort.removeprefix("-")):
        return sorted(rows, key=lambda row: column[1](row.figures), reverse=falling)
    return sorted(rows, key=lambda row: sorted(parse_board(row.board), reverse=True), reverse=sort != "flop")


def _flop_table(rows: Sequence[FlopRow], sort: str) -> str:
    titles = {"flop": "Flop"} | {key: title for key, (title, _) in _columns(rows[0].figures).items()}
    heads = [_sorter(key, title, sort) for key, title in titles.items()]
    body = []
    for row in rows:
        address = escape(link("/solver", spot=json.dumps(row.spot, separators=(",", ":"))))
        name = f'<a href="{address}" title="Open in the solver">{cards_html(parse_board(row.board))}</a>'
        body.append(_row(row.board, name, row.figures))
    return _table("flops", rows[0].figures, heads, body)


def _texture_table(rows: Sequence[TextureRow], chosen: Mapping[str, str]) -> str:
    titles = ["Texture", *(title for title, _ in _columns(rows[0].figures).values())]
    body = []
    for row in rows:
        pressed = chosen.get(row.by) == row.texture
        name = _button(texture_name(row), {row.by: "" if pressed else row.texture}, pressed=pressed)
        body.append(_row(row.texture, f"{name} <small>{row.flops:,}</small>", row.figures))
    return _table("textures", rows[0].figures, [f'<th scope="col">{title}</th>' for title in titles], body)


def _columns(figures: FlopFigures) -> dict[str, _Column]:
    columns: dict[str, _Column] = {
        "weight": ("Weight", lambda of: of.weight),
        "equity": ("Equity", lambda of: of.oop_equity),
        "ev": ("EV", lambda of: of.oop_ev),
    }
    for path in figures.answers:
        columns |= _bet_columns(path)
    return columns


def _bet_columns(path: str) -> dict[str, _Column]:
    key = path.replace(", ", "-")
    return {
        f"bet-{key}": ("Bet", lambda of: of.frequency(path)),
        f"defence-{key}": ("Defence", lambda of: -1 if of.answers[path].rare else of.answers[path].defence),
    }


def _sorter(key: str, title: str, sort: str) -> str:
    way = {key: "ascending", f"-{key}": "descending"}.get(sort, "none")
    change = {"sort": key if way == "descending" else f"-{key}"}
    return f'<th scope="col" aria-sort="{way}">{_button(title, change, mark=key)}</th>'


def _table(name: str, figures: FlopFigures, heads: list[str], body: list[str]) -> str:
    bets = "".join(
        f'<th colspan="2">{bet_name(figures, path)} <small>MDF {rate(answer.mdf)}</small></th>'
        for path, answer in figures.answers.items()
    )
    groups = f'<tr class="fp-groups"><td colspan="2"></td><th colspan="2">OOP</th>{bets}</tr>'
    head = f"<thead>{groups}<tr>{''.join(heads)}</tr></thead>"
    table = f'<table data-table="{name}">{head}<tbody>{"".join(body)}</tbody></table>'
    return f'<div class="fp-scroll">{table}</div>'


def _row(key: str, name: str, of: FlopFigures) -> str:
    cells = [f"{of.weight:,.0f}", rate(of.oop_equity), chips(of.oop_ev)]
    for path, answer in of.answers.items():
        cells += [_bar("fp-bet", of.frequency(path), rate(of.frequency(path))), _defence(answer)]
    figures = "".join(f"<td>{cell}</td>" for cell in cells)
    return f'<tr data-row="{escape(key)}"><th scope="row">{name}</th>{figures}</tr>'


def _defence(answer: BetDefence) -> str:
    if answer.rare:
        return '<small title="This bet all but never comes">rare</small>'
    kind, sign = ("fp-short", "▾ ") if answer.short else ("fp-met", "")
    return _bar(kind, answer.defence, sign + rate(answer.defence), f'<b style="left:{answer.mdf:.1%}"></b>')


def _bar(kind: str, share: float, words: str, tick: str = "") -> str:
    return f'<div class="fp-bar {kind}">{words}<span><i style="width:{share:.1%}"></i>{tick}</span></div>'
