"""Sizes side by side."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from foldline.core.amounts import format_amount, format_rate, format_ratio
from foldline.render.blocks import Block, Table
from foldline.render.views import notes, view
from foldline.study.pricing import PricedSize
from foldline.table.action import action_words

Writer: TypeAlias = Callable[[Any], str]


def signed(ev: float) -> str:
    """An EV, with its sign, and without the noise of floating point."""
    text = format_amount(round(ev, 9))
    return text if text == "0" or text.startswith("-") else f"+{text}"


def signed_chips(ev: float) -> str:
    """An EV from a solve, which is no finer than this."""
    return signed(round(ev, 0 if abs(ev) >= 1000 else 2))


def points(rate: float) -> str:
    """A difference between two rates, with its sign."""
    text = format_rate(rate)
    return text if text == "0%" or text.startswith("-") else f"+{text}"


def _draw(calls: bool) -> str:
    return "CALLS" if calls else "folds"


# By a size's field, so that a figure has one name in every command.
_FIGURES: dict[str, tuple[str, Writer]] = {
    "big_blinds": ("Big blinds", format_amount),
    "pot_share": ("Pot share", format_rate),
    "risk": ("You risk", format_amount),
    "folds_needed": ("Folds needed", format_rate),
    "bluff_share": ("Bluff share", format_rate),
    "mdf": ("Their MDF", format_rate),
    "to_call": ("They must add", format_amount),
    "pot_odds": ("Their pot odds", format_ratio),
    "call_equity": ("Equity they need", format_rate),
    "flush_draw_calls": ("Flush draw", _draw),
    "open_ended_calls": ("Open-ended draw", _draw),
    "folds_each": ("Folds from each", format_rate),
    "mdf_each": ("MDF of each", format_rate),
    "equity_when_called": ("Equity when called", format_rate),
    "ev_called": ("EV when called", signed),
    "folds_needed_semi_bluff": ("Folds with equity", format_rate),
    "folds": ("They fold", format_rate),
    "everyone_folds": ("Everyone folds", format_rate),
    "ev": ("EV", signed),
}
_IN_PRIZES: dict[str, tuple[str, Writer]] = {
    "folds_needed": ("ICM folds needed", format_rate),
    "mdf": ("Their ICM MDF", format_rate),
    "call_equity": ("ICM equity they need", format_rate),
    "risk_premium": ("Their risk premium", points),
    "ev_called": ("Prize EV when called", signed),
    "folds_needed_semi_bluff": ("ICM folds with equity", format_rate),
    "ev": ("Prize EV", signed),
}
_AMOUNTS = ("big_blinds", "pot_share")
THEIR_PRICE = ("pot_odds", "call_equity")
EACH = ("folds_each", "mdf_each")
READ = ("equity_when_called", "ev_called", "folds_needed_semi_bluff", "folds", "ev")


def chips(size: PricedSize) -> str:
    return format_amount(size.amount) + (" all-in" if size.all_in else "")


def size_rows(
    sizes: Sequence[PricedSize], *fields: str, write: Writer | None = None, label: str = ""
) -> list[list[str]]:
    """A row for each field that at least one size has a figure for."""
    rows = []
    for field in fields:
        name, usual = _FIGURES[field]
        figures = [getattr(size, field) for size in sizes]
        if any(figure is not None for figure in figures):
            rows.append(
                [label or name, *("-" if figure is None else (write or usual)(figure) for figure in figures)]
            )
    return rows


def _prize_rows(sizes: Sequence[PricedSize]) -> list[list[str]]:
    rows = []
    for field, (label, write) in _IN_PRIZES.items():
        figures = [getattr(size.icm, field, None) for size in sizes]
        if any(figure is not None for figure in figures):
            rows.append([label, *("-" if figure is None else write(figure) for figure in figures)])
    return [[""] * (1 + len(sizes)), *rows] if rows else []


def side_by_side(sizes: Sequence[PricedSize], amount: str, rows: Sequence[Sequence[str]]) -> Table:
    head = [[amount, *map(chips, sizes)], *size_rows(sizes, *_AMOUNTS)]
    return Table(["Size", *(size.formula for size in sizes)], [*head, *rows, *_prize_rows(sizes)])


def size_notes(sizes: Sequence[PricedSize]) -> list[Block]:
    lines = []
    for size in sizes:
        lines += [f"{size.formula}: " + note for note in size.notes]
        if size.low is not None and size.high is not None:
            lines.append(
                f"{size.formula}: one draw from {format_amount(size.low)} to {format_amount(size.high)}."
            )
    return notes(lines)


def _fold_rows(rates: Sequence[Mapping[str, float] | None], label: str) -> list[list[str]]:
    names = dict.fromkeys(name for each in rates for name in each or ())
    return [
        [
            label.format(name),
            *(format_rate(each[name], 0) if each and name in each else "-" for each in rates),
        ]
        for name in names
    ]


def choices_table(
    evs: Mapping[str, float | None],
    prize_evs: Mapping[str, float | None] | None,
    strategy: Mapping[str, float],
    frequencies: Mapping[str, float],
    write: Writer,
    played: str | None = None,
) -> Table:
    """One hand's actions: what each is worth, and how often the hand and its range take it."""
    rows = [
        (
            action_words(action) + " (played)" * (action == played),
            write(ev),
            *([signed(round(prize_evs[action] or 0, 4))] if prize_evs else []),
            *(format_rate(shares.get(action, 0.0), 0) for shares in (strategy, frequencies)),
        )
        for action, ev in evs.items()
    ]
    return Table(
        ("Action", *(("Chip EV", "Prize EV") if prize_evs else ("EV",)), "Your hand", "Your range"), rows
    )


def sizes_table(sizes: Sequence[PricedSize]) -> Table:
    multiway = any(abs(size.folds_each - size.folds_needed) > 1e-12 for size in sizes)
    each = EACH if multiway else ()
    rows = size_rows(sizes, "folds_needed", "mdf", *each, "bluff_share", *THEIR_PRICE, *READ[:3])
    if multiway:
        rows += _fold_rows([size.folds_by_seat for size in sizes], "{} folds") or size_rows(
            sizes, "folds", label="Each folds"
        )
        rows += size_rows(sizes, "everyone_folds")
    else:
        rows += [
            *size_rows(sizes, "folds"),
            *_fold_rows([size.folds_by_class for size in sizes], "  with {}"),
        ]
    rows += size_rows(sizes, "ev")
    return side_by_side(sizes, "Chips", rows)


@view.register
def _priced_size(size: PricedSize) -> Iterator[Block]:
    yield sizes_table([size])
    yield from size_notes([size])
