"""Folds against folds needed, the largest gaps, bluffs shown down, and the hands behind a row."""

from collections.abc import Iterator, Mapping, Sequence

from foldline.core.amounts import format_rate
from foldline.core.cards import Cards, format_cards
from foldline.core.messages import advice
from foldline.core.results import jsonable
from foldline.history.store import StoredDecision
from foldline.render.blocks import Block, Heading, Paste, Table, Text
from foldline.render.records import records_table
from foldline.render.views import counted, notes, sheet, view
from foldline.study.leaks.gaps import FEWEST_DECISIONS
from foldline.study.leaks.report import Report
from foldline.study.leaks.report_rows import MULTIWAY, OOP_FLOP, PREFLOP, Bluffs, Figures, Row

_MARKS = {
    PREFLOP: ("p", "preflop"),
    OOP_FLOP: ("o", "out of position against a flop bet"),
    MULTIWAY: ("m", "multiway"),
}
_FOLDS = ("Count", "Fold %", "95%", "Need %", "Gap", "Bluff EV")
_SOLVER = ("Solver %", "Gap")
_SOLVER_LEGEND = (
    "Solver: how often it folds the same cards, and the gap to that, which is the better benchmark."
    " A count in brackets is of the decisions reviewed."
)
_BLUFFS = ("Called", "Not shown", "Bluff %", "95%", "Balanced %", "Gap")
_FOLDS_LEGEND = "Gap: folds seen less folds needed, in points. Bluff EV: a pure bluff, in big blinds."
_BLUFFS_LEGEND = "Gap: bluffs shown down less the balanced share, in points."
_SHOWDOWNS = {"bluff": " It was a bluff.", "value": " It was for value.", "unseen": " It was not shown."}


def spot_name(keys: Mapping[str, str | int]) -> str:
    words = {"against": "v {}", "players": "{}-way"}
    return " ".join(words.get(key, "{}").format(value) for key, value in keys.items()) or "total"


@sheet.register
def report_data(report: Report) -> Table:
    """Every figure unrounded, for a spreadsheet: the rows, or the hands when they were asked for."""
    if report.hands is None:
        return records_table(jsonable(report.rows), ["id", *report.by])
    return records_table(jsonable(report.hands))


@view.register
def _report(report: Report) -> Iterator[Block]:
    if report.tested is not None and report.stored:
        yield from _gaps(report)
    elif report.rows:
        what = "Called river wagers" if report.selection.bettors else "Folds against a wager"
        yield Heading(f"{what}: {report.selection.id}" if report.selection.chosen else what)
        yield _table(report.rows, report.by, beside=not {"who", "player"} & set(report.by))
    if report.hands is not None:
        yield from _hands(report.rows[0], report.hands)
    if report.rows:
        yield from notes([*_legend(report), *report.notes])


def _gaps(report: Report) -> Iterator[Block]:
    yield Heading(f"The largest gaps, heads-up after the flop, in {counted(report.stored, 'hand')}")
    yield Text(
        advice("They are to the solver where hands were reviewed with {@review_all}, and else to MDF."),
        "note",
    )
    if report.rows:
        yield _table(report.rows, report.by, beside=True)
        yield Text(f"Each holds after correcting for the {report.tested} rows tested.")
    elif report.tested:
        yield Text(f"No gap holds after correcting for the {report.tested} rows tested.")
    else:
        yield Text(f"No spot has the {FEWEST_DECISIONS} decisions that a test needs. Import more hands.")
    yield Text(advice("For every decision, try: {@report.by:street}"))


def _table(rows: Sequence[Row], by: Sequence[str], *, beside: bool) -> Table:
    """Under each row stand hero and the pool in the same spot, unless they only repeat a row."""
    lines, is_reviewed = [], any(row.solver for row in rows)
    for number, row in enumerate(rows, 1):
        marks = "".join(_MARKS[mark][0] for mark in row.marks if not row.bluffs)
        name = spot_name({key: value for key, value in row.keys.items() if key in by})
        lines.append((f"{number} {name}", *_cells(row), *_solver_cells(row) * is_reviewed, marks))
        lines += [
            (f"  - {who}", *_cells(side), *("",) * len(_SOLVER) * is_reviewed, "")
            for who, side in _beside(row)
            if beside
        ]
    columns = (
        ", ".join(by).replace("_", " ").capitalize() or "Row",
        *(_BLUFFS if rows[0].bluffs else _FOLDS),
        *_SOLVER * is_reviewed,
        "Marks",
    )
    width = len(columns) if any(line[-1] for line in lines) else -1
    return Table(columns[:width], [line[:width] for line in lines], (0, len(columns) - 1))


def _beside(row: Row) -> list[tuple[str, Figures]]:
    sides = [(who, side) for who, side in (("hero", row.hero), ("pool", row.pool)) if side]
    if "player" in row.selection.chosen:
        return sides
    return [
        (who, side) for who, side in sides if len(sides) > 1 and (who,) != row.selection.chosen.get("who")
    ]


def _cells(figures: Figures) -> tuple[str, ...]:
    if figures.bluffs:
        return _bluff_cells(figures.bluffs)
    rates = _against(figures.fold_rate, figures.interval, figures.folds_needed)
    return (f"{figures.count:,}", *rates, f"{figures.bluff_ev_bb:+z.2f}")


def _solver_cells(row: Row) -> tuple[str, ...]:
    if not (solver := row.solver):
        return ("-",) * len(_SOLVER)
    part = f" ({solver.count:,})" * (solver.count < row.count)
    return f"{solver.solver_fold_rate * 100:.1f}{part}", f"{solver.gap * 100:+z.1f}"


def _bluff_cells(bluffs: Bluffs) -> tuple[str, ...]:
    counts = (f"{bluffs.called:,}", f"{bluffs.unshown:,}")
    if bluffs.share is None or bluffs.balanced is None:
        return (*counts, "-", "-", "-", "-")
    return (*counts, *_against(bluffs.share, bluffs.interval, bluffs.balanced))


def _against(seen: float, interval: tuple[float, float], benchmark: float) -> tuple[str, ...]:
    low, high = (f"{end * 100:.0f}" for end in interval)
    return f"{seen * 100:.1f}", f"{low}-{high}", f"{benchmark * 100:.1f}", f"{(seen - benchmark) * 100:+z.1f}"


def _hands(row: Row, hands: Sequence[StoredDecision]) -> Iterator[Block]:
    total = row.sample
    more = advice(" ({limit} lists more)") if len(hands) < total else ""
    yield Heading(f"{len(hands):,} of {total:,} decisions, the last imported first" + more)
    for hand in hands:
        wager = (
            f"{hand.bettor}'s {format_rate(hand.pot_share, 0)} {hand.against}{_holding(hand.bettor_cards)}"
        )
        shown = _SHOWDOWNS.get(hand.showdown, "")
        defender = f"{hand.player} ({hand.seat}){_holding(hand.cards)}"
        who, won = (hand.bettor, hand.bettor_won_bb) if row.bluffs else (hand.player, hand.won_bb)
        result = "" if won is None else f" {who}: {won:+z,.1f}bb."
        yield Text(f"{hand.key}  {defender} {hand.response}s against {wager}.{shown}{result}")
        yield Paste(f"  {hand.line}")


def _holding(cards: Cards | None) -> str:
    return f" with {format_cards(cards)}" if cards else ""


def _legend(report: Report) -> Iterator[str]:
    yield _BLUFFS_LEGEND if report.selection.bettors else _FOLDS_LEGEND
    if any(row.solver for row in report.rows):
        yield _SOLVER_LEGEND
    marks = [
        ", ".join(words) for mark, words in _MARKS.items() if any(mark in row.marks for row in report.rows)
    ]
    if marks and not report.selection.bettors:
        yield f"MDF is not the benchmark for some or all of a marked row: {'; '.join(marks)}."
    if report.hands is None:
        yield advice("Add {hands:1} to list the hands behind row 1.")
