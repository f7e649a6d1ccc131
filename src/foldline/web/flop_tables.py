"""The Flops page's tables, as HTML. A button's `data-set` is the change that it makes to the address."""

import json
from collections.abc import Callable, Mapping, Sequence
from html import escape

from foldline.core.cards import parse_board
from foldline.render.views.flop_report import bet_name, chips, rate, texture_name
from foldline.study.batches.flop_report import Answer, FlopFigures, FlopRow, TextureRow
from foldline.web.figures import cards_html
from foldline.web.frame import link

_Column = tuple[str, Callable[[FlopFigures], float]]


def button(words: str, change: Mapping[str, str], *, pressed: bool | None = None, mark: str = "") -> str:
    state = "" if pressed is None else f' aria-pressed="{str(pressed).lower()}"'
    mark = escape(mark or words)  # finds the button again once it is redrawn
    data = f'data-set="{escape(json.dumps(change))}" data-mark="{mark}"'
    return f'<button type="button" {data}{state}>{escape(words)}</button>'


def in_order(rows: Sequence[FlopRow], sort: str) -> list[FlopRow]:
    """By a column's key, falling if it starts with a minus; else by the cards."""
    columns, falling = _columns(rows[0].figures), sort.startswith("-")
    if column := columns.get(sort.removeprefix("-")):
        return sorted(rows, key=lambda row: column[1](row.figures), reverse=falling)
    return sorted(rows, key=lambda row: sorted(parse_board(row.board), reverse=True), reverse=sort != "flop")


def flop_table(rows: Sequence[FlopRow], sort: str) -> str:
    titles = {"flop": "Flop"} | {key: title for key, (title, _) in _columns(rows[0].figures).items()}
    heads = [_sorter(key, title, sort) for key, title in titles.items()]
    body = []
    for row in rows:
        address = escape(link("/solver", spot=json.dumps(row.spot, separators=(",", ":"))))
        name = f'<a href="{address}" title="Open in the solver">{cards_html(parse_board(row.board))}</a>'
        body.append(_row(row.board, name, row.figures))
    return _table("flops", rows[0].figures, heads, body)


def texture_table(rows: Sequence[TextureRow], chosen: Mapping[str, str]) -> str:
    titles = ["Texture", *(title for title, _ in _columns(rows[0].figures).values())]
    body = []
    for row in rows:
        pressed = chosen.get(row.by) == row.texture
        name = button(texture_name(row), {row.by: "" if pressed else row.texture}, pressed=pressed)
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
    return f'<th scope="col" aria-sort="{way}">{button(title, change, mark=key)}</th>'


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


def _defence(answer: Answer) -> str:
    if answer.rare:
        return '<small title="This bet all but never comes">rare</small>'
    kind, sign = ("fp-short", "▾ ") if answer.short else ("fp-met", "")
    return _bar(kind, answer.defence, sign + rate(answer.defence), f'<b style="left:{answer.mdf:.1%}"></b>')


def _bar(kind: str, share: float, words: str, tick: str = "") -> str:
    return f'<div class="fp-bar {kind}">{words}<span><i style="width:{share:.1%}"></i>{tick}</span></div>'
