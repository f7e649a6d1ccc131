"""A flop report on a page, to sort and filter. A button's `data-set` says what it changes."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape

from nicegui import ui

from foldline.core.cards import parse_board
from foldline.render.views import flop_report as words
from foldline.render.views.flop_report import TITLES, rate
from foldline.study.batches.flop_report import BetDefence, FlopFigures, FlopReport, FlopRow, by_texture
from foldline.web.figures import Markup, cards_html
from foldline.web.focus import keep_focus
from foldline.web.frame import Query, card, div, link

_PAGE_ROWS = 50
_STATE = ("by", "sort", "page", *TITLES)
_KEY = "The tick on a defence is MDF, and ▾ is under it. Press a flop to open it in the solver."
_PRESSED = """(event) => {
  const button = event.target.closest("[data-set]");
  if (button && event.detail < 2) emit(JSON.parse(button.dataset.set));
}"""


class FlopsView(ui.element):
    """What `batch` or `open_batch` returns, finished or not.

    `query` gives the first order and filters, and `changed` is called with them after each press.
    """

    def __init__(
        self,
        report: FlopReport,
        query: Query | None = None,
        changed: Callable[[Query], object] = lambda _: None,
    ) -> None:
        super().__init__("div")
        self._report, self._changed = report, changed
        with self.classes("stack fp-view"):
            with card():
                ui.label(report.line or "From a spot file").classes("headline")
                Markup().classes("compact").figures(words.headline(report))
                ranges = list(words.ranges(report))
                sizes = " · ".join(said.text for said, _, _ in ranges)
                with ui.expansion("Ranges and assumptions", caption=sizes).props("header-class=q-px-none"):
                    with div("pair"):
                        for blocks in ranges:
                            Markup().blocks(blocks)
                    Markup().remarks(notes=report.notes)
                if report.warnings:
                    Markup().remarks(report.warnings)
            if report.flops:
                self._textures, self._flops = self._section("By texture"), self._section("By flop")
                ui.label(" ".join([_KEY, *words.reading(report)])).classes("muted")
                self._draw(query or {})

    def _section(self, title: str) -> Markup:
        with card(title):
            part = Markup().on("click", lambda event: self._pressed(event.args), js_handler=_PRESSED)
        keep_focus(part, "button")
        return part

    def _pressed(self, change: Query) -> None:
        self._draw({**self._state, "page": "", **change})
        self._changed(self._state)

    def _draw(self, state: Query) -> None:
        self._state: Query = {name: str(state[name]) for name in _STATE if state.get(name)}
        self._textures.content, self._flops.content = self._texture_list(), self._flop_list()

    def _matching(self, but: str = "") -> list[FlopRow]:
        wanted = {by: self._state[by] for by in TITLES if by in self._state and by != but}
        return [row for row in self._report.flops if wanted.items() <= vars(row.texture).items()]

    def _texture_list(self) -> str:
        by = self._state["by"] if self._state.get("by") in TITLES else "suits"
        tabs = [_button(title, {"by": key}, pressed=key == by) for key, title in TITLES.items()]
        body = []
        for row in by_texture(by, self._matching(but=by)):
            pressed = self._state.get(by) == row.texture
            name = _button(words.texture_name(row), {by: "" if pressed else row.texture}, pressed=pressed)
            body.append(_row(row.texture, f"{name} <small>{row.flops:,}</small>", row.figures))
        table = self._table("Texture", body, lambda _, title: f'<th scope="col">{title}</th>')
        return _buttons(*tabs, "<small>Press a texture to keep only its flops.</small>") + table

    def _flop_list(self) -> str:
        rows, sort, state = self._matching(), self._state.get("sort", "-flop"), self._state
        count = f"<span data-count>{len(rows):,} of {len(self._report.flops):,} flops</span>"
        filters = [_button(f"{TITLES[by]}: {state[by]} ✕", {by: ""}) for by in TITLES if by in state]
        pages = [str(number + 1) for number in range(-(-len(rows) // _PAGE_ROWS))]
        place = pages.index(state["page"]) if state.get("page") in pages else 0
        turns = [_button(number, {"page": number}, pressed=number == pages[place]) for number in pages]
        body = []
        for row in _in_order(rows, sort)[place * _PAGE_ROWS :][:_PAGE_ROWS]:
            address = escape(link("/study", tab="solver", **self._report.solver_options(row)))
            name = f'<a href="{address}" title="Open in the solver">{cards_html(parse_board(row.board))}</a>'
            body.append(_row(row.board, name, row.figures))
        pager = _buttons("<span>Page</span>", *turns) if len(pages) > 1 else ""
        return _buttons(count, *filters) + self._table("Flop", body, partial(_sorter, sort)) + pager

    def _table(self, kind: str, body: list[str], head: Callable[[str, str], str]) -> str:
        """`head` makes a column's heading from its key and its title."""
        report, figures = self._report, self._report.flops[0].figures
        bets = "".join(
            f'<th colspan="2">{escape(words.bet_name(report, path))} <small>MDF {rate(of.mdf)}</small></th>'
            for path, of in figures.answers.items()
        )
        groups = f'<td></td><td></td><th colspan="2">{escape(report.names[0])}</th>{bets}'
        titles = head(kind.lower(), kind) + "".join(head(key, of[0]) for key, of in _cells(figures).items())
        inside = f'<thead><tr class="fp-groups">{groups}</tr><tr>{titles}</tr></thead><tbody>{"".join(body)}'
        table = f'<div class="fp-scroll"><table data-table="{kind.lower()}s">{inside}</tbody></table></div>'
        return table if body else ""


def _buttons(*parts: str) -> str:
    return f'<div class="buttons">{"".join(parts)}</div>'


def _button(text: str, change: Mapping[str, str], *, pressed: bool | None = None, mark: str = "") -> str:
    state = "" if pressed is None else f' aria-pressed="{str(pressed).lower()}"'
    mark = escape(mark or text)  # finds the button again once it is redrawn
    data = f'data-set="{escape(json.dumps(change))}" data-mark="{mark}"'
    return f'<button type="button" {data}{state}>{escape(text)}</button>'


def _sorter(sort: str, key: str, title: str) -> str:
    way = {key: "ascending", f"-{key}": "descending"}.get(sort, "none")
    change = {"sort": key if way == "descending" else f"-{key}"}
    return f'<th scope="col" aria-sort="{way}">{_button(title, change, mark=key)}</th>'


def _in_order(rows: Sequence[FlopRow], sort: str) -> list[FlopRow]:
    """By a column's key, falling if it starts with a minus; else by the cards."""
    if rows and (key := sort.removeprefix("-")) in _cells(rows[0].figures):
        return sorted(rows, key=lambda row: _cells(row.figures)[key][1], reverse=key != sort)
    return sorted(rows, key=lambda row: sorted(parse_board(row.board), reverse=True), reverse=sort != "flop")


def _cells(of: FlopFigures) -> dict[str, tuple[str, float, Callable[[float], str]]]:
    """By each column's key: its title, the figure, and how that is drawn."""
    cells: dict[str, tuple[str, float, Callable[[float], str]]] = {
        "weight": ("Weight", of.weight, "{:,.0f}".format),
        "equity": ("Equity", of.oop_equity, rate),
        "ev": ("EV", of.oop_ev, words.chips),
    }
    for path, answer in of.answers.items():
        key = path.replace(", ", "-")
        cells[f"bet-{key}"] = "Bet", of.frequency(path), _bar
        cells[f"defence-{key}"] = "Defence", -1 if answer.rare else answer.defence, partial(_defence, answer)
    return cells


def _row(key: str, name: str, of: FlopFigures) -> str:
    figures = "".join(f"<td>{draw(figure)}</td>" for _, figure, draw in _cells(of).values())
    return f'<tr data-row="{escape(key)}"><th scope="row">{name}</th>{figures}</tr>'


def _defence(answer: BetDefence, share: float) -> str:
    if answer.rare:
        return '<small title="This bet all but never comes">rare</small>'
    kind, sign = ("fp-short", "▾ ") if answer.short else ("fp-met", "")
    return _bar(share, kind, sign, f'<b style="left:{answer.mdf:.1%}"></b>')


def _bar(share: float, kind: str = "", sign: str = "", tick: str = "") -> str:
    bar = f'<span><i style="width:{share:.1%}"></i>{tick}</span>'
    return f'<div class="fp-bar {kind}">{sign}{rate(share)}{bar}</div>'
