"""The SQL behind a report, and the rows that it gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from foldline.history.anonymous import is_anonymous
from foldline.history.filters import CODED, HERO, POOL, SEATS, Filters, Term
from foldline.history.reviews import SOLVER_FOLDS
from foldline.history.schema import MEASURES, SUMMARIES, Summary

WHERE_FUNCTION = "formula_holds"

# A CASE keeps SQLite from replaying a hand before the cheap tests have passed.
_WITH_FORMULA = f"{{0}} AND CASE WHEN {{0}} THEN {WHERE_FUNCTION}(hand, action) END"


@dataclass(frozen=True, slots=True)
class Tally:
    """One group of decisions. Every figure is a count or a sum over them, so tallies can be added."""

    keys: Mapping[str, str | int]  # by the names in `by`; an unknown date is empty
    count: int
    folds: int
    folds_needed: float
    variance: float  # of the number of folds, if each player folded just as often as needed
    pot_bb: float  # what a fold gives the bettor
    risk_bb: float
    bluff_ev_bb: float  # the pot for each fold, less the risk for each call or raise
    preflop: int
    oop_flop: int  # out of position against a flop bet
    multiway: int
    river_calls: int  # river wagers that were called, each once
    shown: int  # those of them where the bettor's cards are known
    bluffs: int
    balanced: float  # the balanced share of bluffs, summed over those shown


class Query(NamedTuple):
    sql: str
    values: tuple[object, ...]


def condition(filters: Filters, *, formula: bool) -> Query:
    terms = list(filters.terms())
    sql = " AND ".join(term.sql for term in terms) or "1"
    values = tuple(value for term in terms for value in term.values)
    return Query(_WITH_FORMULA.format(sql), values * 2) if formula else Query(sql, values)


def summary_for(by: Sequence[str], filters: Filters, *, formula: bool) -> Summary | None:
    columns = {term.column for term in (*map(filters.group, by), *filters.terms())}
    return None if formula else next((each for each in SUMMARIES if columns.issubset(each.columns)), None)


def tally_query(by: Sequence[str], filters: Filters, *, formula: bool) -> Query:
    """The keys, the measures and, if they are from a summary, their seal."""
    groups = [filters.group(name) for name in by]
    summary = summary_for(by, filters, formula=formula)
    sums = [f"sum({name if summary else each})" for name, each in MEASURES.items()]
    sums += ["sum(seal)"] * bool(summary)
    keys = [group.sql for group in groups]
    test = condition(filters, formula=formula)
    # One pass in the order of the hands is faster than an index on names, and replays each hand once.
    scan = formula or not {"defender", "bettor"} & {term.column for term in filters.terms()}
    decisions = "decisions INDEXED BY sqlite_autoindex_decisions_1" if scan else "decisions"
    source = f"{summary.table if summary else decisions} WHERE {test.sql}"
    if summary and "month" in by:
        source = _summed_in_order(source, summary, groups)
    grouping = f" GROUP BY {', '.join(keys)}" if keys else ""
    return Query(f"SELECT {', '.join([*keys, *sums])} FROM {source}{grouping}", test.values)


def solver_query(by: Sequence[str], filters: Filters, *, formula: bool) -> Query:
    """The keys, then the reviewed decisions, their folds, and the solver's folds with the same cards."""
    keys, test = [filters.group(name).sql for name in by], condition(filters, formula=formula)
    sums = ("count(*)", f"sum({MEASURES['folds']})", "sum(solver_folds)")
    source = f"{SOLVER_FOLDS} CROSS JOIN decisions USING (hand, action) WHERE {test.sql}"
    grouping = f" GROUP BY {', '.join(keys)}" if keys else ""
    return Query(f"SELECT {', '.join([*keys, *sums])} FROM {source}{grouping}", test.values)


def solver_sums(
    by: Sequence[str], rows: list[tuple[Any, ...]]
) -> dict[tuple[Any, ...], tuple[int, int, float]]:
    return {tuple(map(_label, by, row)): row[len(by) :] for row in rows if row[len(by)]}


def tallies(by: Sequence[str], rows: list[tuple[Any, ...]]) -> list[Tally]:
    """In the order of play: streets, sizes and seats as they come, and hero before the pool.

    The anonymous count in every group but a player's.
    """
    width = len(by)

    def place(row: tuple[Any, ...]) -> list[Any]:
        return [
            SEATS.index(value) if name == "seat" else -value if name == "who" else value
            for name, value in zip(by, row, strict=False)
        ]

    return [
        Tally({name: _label(name, value) for name, value in zip(by, row, strict=False)}, *row[width:])
        for row in sorted(rows, key=place)
        if row[width] and not ("player" in by and is_anonymous(row[by.index("player")]))
    ]


def _label(name: str, value: Any) -> Any:
    if name == "who":
        return HERO if value else POOL
    return CODED[name][value] if name in CODED else value


def _summed_in_order(source: str, summary: Summary, groups: Sequence[Term]) -> str:
    """SQLite sorts every row to group by month. Summing along the key first leaves far fewer to sort."""
    key = summary.columns[: 1 + max(summary.columns.index(group.column) for group in groups)]
    if "size" in key:  # nearly every row has a key of its own by then
        return source
    columns, sums = ", ".join(key), ", ".join(f"sum({name}) AS {name}" for name in (*MEASURES, "seal"))
    return f"(SELECT {columns}, {sums} FROM {source} GROUP BY {columns})"
