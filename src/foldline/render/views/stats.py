"""A player's results and statistics, and the hands that they showed down."""

from collections.abc import Iterator, Sequence
from dataclasses import fields

from foldline.core.cards import format_cards
from foldline.core.messages import advice
from foldline.core.results import jsonable
from foldline.render.blocks import Block, Facts, Heading, Paste, Table, Text
from foldline.render.records import records_table
from foldline.render.views import counted, notes, sheet, view
from foldline.study.leaks.stats import Group, Stats
from foldline.study.leaks.stats_figures import Results, Statistic

LABELS = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "three_bet": "3-bet",
    "fold_to_three_bet": "Fold to 3-bet",
    "four_bet": "4-bet",
    "steal": "Steal",
    "fold_to_steal": "Fold to steal",
    "cbet": "C-bet",
    "cbet_turn": "C-bet, turn",
    "cbet_river": "C-bet, river",
    "fold_to_cbet_flop": "Fold to c-bet, flop",
    "fold_to_cbet_turn": "Fold to c-bet, turn",
    "fold_to_cbet_river": "Fold to c-bet, river",
    "check_raise": "Check-raise",
    "aggression": "Aggression",
    "aggression_flop": "Aggression, flop",
    "aggression_turn": "Aggression, turn",
    "aggression_river": "Aggression, river",
    "wtsd": "Went to showdown",
    "won_at_showdown": "Won at showdown",
    "won_when_saw_flop": "Won when saw flop",
}

_IN_ROWS = {"vpip": "VPIP", "pfr": "PFR", "three_bet": "3-bet", "cbet": "C-bet", "wtsd": "WTSD"}


@sheet.register
def _data(stats: Stats) -> Table:
    """Every figure unrounded: the groups, or else the totals, or the hands when only they were asked for."""
    if stats.only_shown:
        return records_table(jsonable(stats.shown), ["key"])
    total = {each.name: getattr(stats, each.name) for each in fields(Results)}
    return records_table(jsonable(stats.rows or [{"player": stats.player, **total}]), stats.by)


@view.register
def _stats(stats: Stats) -> Iterator[Block]:
    if not stats.hands:
        return
    if not stats.only_shown:
        chosen = stats.selection.without("player", "who")
        yield Heading(
            f"{stats.player}: {counted(stats.hands, 'hand')}" + (f", {chosen.id}" if chosen.chosen else "")
        )
        yield Facts(list(totals(stats)))
        yield from _groups(stats.rows, stats.by) if stats.rows else [_statistics(stats)]
    if stats.only_shown or (stats.shown and not stats.rows):
        yield from _shown(stats)
    if not stats.only_shown:
        yield from notes(stats.notes)


def totals(stats: Stats) -> Iterator[tuple[str, str, str]]:
    if stats.won_bb is None:
        yield "Won", "unknown", "no hand has a result"
        return
    money = ", ".join(f"{amount:+z,.2f} {currency}" for currency, amount in stats.money.items())
    yield "Won", f"{signed(stats.won_bb)}bb", money
    yield "bb/100", signed(stats.bb_per_100), f"95%: {_span(stats.interval)}" if stats.interval else ""
    yield (
        "All-in adjusted",
        f"{signed(stats.all_in_bb)}bb",
        f"{counted(stats.all_ins, 'all-in')} paid by equity",
    )
    if stats.all_ins:
        span = f"95%: {_span(stats.all_in_interval)}" if stats.all_in_interval else ""
        yield "Adjusted bb/100", signed(stats.all_in_bb_per_100), span


def _statistics(stats: Stats) -> Table:
    rows = [
        (LABELS[name], _rate(each), _rate_span(each), f"{each.count:,}", f"{each.chances:,}")
        for name, each in stats.stats.items()
    ]
    return Table(("Statistic", "%", "95%", "Count", "Chances"), rows)


def _groups(rows: Sequence[Group], by: Sequence[str]) -> Iterator[Table]:
    title = ", ".join(by).replace("_", " ").capitalize()
    named = [(" ".join(row.keys.values()), row) for row in rows]
    yield Table(
        (title, "Hands", "Won bb", "bb/100", "95%", "Adjusted bb"),
        [
            (
                name,
                f"{row.hands:,}",
                signed(row.won_bb),
                signed(row.bb_per_100),
                _span(row.interval),
                signed(row.all_in_bb),
            )
            for name, row in named
        ],
    )
    yield Table(
        (title, *(f"{label} %" for label in _IN_ROWS.values())),
        [(name, *(_rate(row.stats[key]) for key in _IN_ROWS)) for name, row in named],
    )


def _shown(stats: Stats) -> Iterator[Block]:
    hands = stats.shown or ()
    more = advice(" ({limit} lists more)") if len(hands) < stats.showdowns else ""
    yield Heading(
        f"{len(hands):,} of {counted(stats.showdowns, 'hand')} shown down, the last imported first" + more
    )
    for hand in hands:
        result = "no result" if hand.won_bb is None else f"{signed(hand.won_bb)}bb"
        yield Text(f"{hand.key}  {hand.player} ({hand.seat}) with {format_cards(hand.cards or ())}: {result}")
        yield Paste(f"  {hand.line}")


def signed(amount: float | None) -> str:
    return "-" if amount is None else f"{amount:+z,.1f}"


def _span(interval: tuple[float, float] | None) -> str:
    return "-" if interval is None else f"{interval[0]:+z,.0f} to {interval[1]:+z,.0f}"


def _rate(statistic: Statistic) -> str:
    return "-" if statistic.rate is None else f"{statistic.rate * 100:.1f}"


def _rate_span(statistic: Statistic) -> str:
    return "-".join(f"{end * 100:.0f}" for end in statistic.interval) if statistic.chances else "-"
