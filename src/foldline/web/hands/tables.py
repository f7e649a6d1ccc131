"""Rows, gaps and hands as HTML that can be picked from. Every word from the store is escaped here."""

from collections.abc import Callable, Iterable, Sequence
from html import escape

from foldline.core.amounts import format_rate
from foldline.core.cards import Cards
from foldline.history.filters import HERO
from foldline.history.store import StoredDecision
from foldline.render.views.report import spot_name
from foldline.study.leaks.gaps import by_solver
from foldline.study.leaks.report_rows import MULTIWAY, OOP_FLOP, PREFLOP, Figures, Row, SolverFolds
from foldline.web.figures import Markup, cards_html, table_html

_MARKS = {PREFLOP: "preflop", OOP_FLOP: "OOP flop", MULTIWAY: "multiway"}
_COLUMNS = ("Spot", "Count", "Folds", "95%", "Needed", "Gap", "", "Hero", "Pool", "Bluff EV")
_BESIDE_MDF = _COLUMNS.index("Hero")
_PICK = """(event) => {
  const picked = event.target.closest("[data-pick]");
  if (!picked) return;
  for (const each of event.currentTarget.querySelectorAll("[data-pick]"))
    each.setAttribute("aria-current", each === picked);
  emit(picked.dataset.pick);
}"""


class Picker(Markup):
    """One listener for the whole list, so that a long one stays light."""

    def __init__(self, pick: Callable[[str], None]) -> None:
        super().__init__()
        self.on("click", lambda event: pick(str(event.args)), js_handler=_PICK)


def gaps_html(rows: Iterable[Row]) -> str:
    return f'<div class="gaps">{"".join(map(_gap, rows))}</div>'


def _gap(row: Row) -> str:
    solver = by_solver(row)
    seen = solver or row
    benchmark = (
        f"the solver folds {format_rate(solver.solver_fold_rate)}"
        if solver
        else f"MDF allows {format_rate(row.folds_needed)}"
    )
    way = "over" if seen.gap > 0 else "under"
    verdict = f"You {way}-fold" if row.keys["who"] == HERO else f"Pool {way}-folds"
    spot = spot_name({key: value for key, value in row.keys.items() if key not in ("who", "size")})
    return (
        f'<button class="tile" data-pick="{escape(row.id)}"><span>{verdict}</span>'
        f'<strong class="{way}">{seen.gap * 100:+z.1f}</strong>'
        f"<b>{escape(spot)}<br>{row.keys.get('size', 'any size')}</b>"
        f"<small>{format_rate(seen.fold_rate)} folds in {seen.count:,}<br>"
        f"{benchmark}</small></button>"
    )


def rows_html(rows: Sequence[Row], current: str) -> str:
    is_reviewed = any(row.solver for row in rows)
    columns = (*_COLUMNS[:_BESIDE_MDF], *("Solver", "Gap") * is_reviewed, *_COLUMNS[_BESIDE_MDF:])
    return table_html(
        columns, (_row(row, is_reviewed) for row in rows), marks=[_pickable(row.id, current) for row in rows]
    )


def _row(row: Row, is_reviewed: bool) -> Sequence[str]:
    marks = "".join(f'<span class="mark">{_MARKS[mark]}</span>' for mark in row.marks)
    return (
        f"<button>{escape(spot_name(row.keys))}</button>{marks}",
        f"{row.count:,}",
        format_rate(row.fold_rate),
        interval_text(row),
        format_rate(row.folds_needed),
        _gap_cell(row, row.folds_needed),
        _gauge(row),
        *_solver_cells(row) * is_reviewed,
        *(format_rate(side.fold_rate) if side else "-" for side in (row.hero, row.pool)),
        f"{row.bluff_ev_bb:+z.2f}",
    )


def _solver_cells(row: Row) -> tuple[str, ...]:
    if not (solver := row.solver):
        return "-", "-"
    part = f" ({solver.count:,})" * (solver.count < row.count)
    return format_rate(solver.solver_fold_rate) + part, _gap_cell(solver, solver.solver_fold_rate)


def _gap_cell(seen: Figures | SolverFolds, benchmark: float) -> str:
    return f'<span class="{_side(seen.interval, benchmark)}">{seen.gap * 100:+z.1f}</span>'


def interval_text(figures: Figures) -> str:
    low, high = figures.interval
    return f"{low * 100:.0f}-{high:.0%}"


def _side(interval: tuple[float, float], benchmark: float) -> str:
    """A gap stands out only when its interval clears the benchmark."""
    low, high = interval
    return "over" if low > benchmark else "under" if high < benchmark else "unsure"


def _gauge(row: Row) -> str:
    low, high = row.interval
    return (
        f'<span class="gauge {_side(row.interval, row.folds_needed)}" aria-hidden="true">'
        f'<i style="left:{low:.1%};width:{high - low:.1%}"></i>'
        f'<b style="left:{row.fold_rate:.1%}"></b><u style="left:{row.folds_needed:.1%}"></u></span>'
    )


def decisions_html(decisions: Sequence[StoredDecision], current: str) -> str:
    return "".join(
        f"<button {_pickable(each.key, current)}><span><b>{escape(each.player)}</b> ({escape(each.seat)})"
        f" <b>{each.response}s</b> against {escape(each.bettor)}'s"
        f" {format_rate(each.pot_share, 0)} {each.against}"
        f"<small>{escape(' · '.join(filter(None, (each.date, each.site, each.stakes))))}</small></span>"
        f"{cards_html(each.line.board)}</button>"
        for each in decisions
    )


def hand_link(address: str, cards: Cards, seat: str) -> str:
    return f'<a href="{escape(address)}">{cards_html(cards)} {escape(seat)}</a>'


def _pickable(key: str, current: str) -> str:
    return f'data-pick="{escape(key)}" aria-current="{str(key == current).lower()}"'
