"""A solve's figures and one node of it, or the size of a tree."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import Street, format_cards
from foldline.core.messages import advice
from foldline.render.blocks import Block, Facts, Heading, Paste, Table, Text
from foldline.render.views import blocks_of, notes, view
from foldline.solver.spot import PLAYERS, SolverSpot
from foldline.study.game.solver import pot_percent
from foldline.study.solving.solve import SolveReport, TreeSize

_STOPPED = {
    "target": "the target was reached",
    "iterations": "stopped at the limit",
    "time": "stopped at the time limit",
    "interrupted": "interrupted",
}


def headline(spot: SolverSpot) -> str:
    rake = f", rake {spot.rake}" if spot.rake else ""
    chips = f"pot {format_amount(spot.pot)}, stack {format_amount(spot.stack)}{rake}"
    return f"{str(spot.street).title()} {format_cards(spot.board, ' ')}: {chips}"


@view.register
def _solve(report: SolveReport) -> Iterator[Block]:
    spot = report.solution.spot
    pot = float(spot.pot)
    evs = [
        (f"EV of {name}", format_amount(ev), f"{format_rate(ev / pot)} of the pot")
        for name, ev in zip(_names(report.seats), (report.oop_ev, report.ip_ev), strict=True)
    ]
    for name, ev in zip(_names(report.seats), (report.prize_evs or {}).values(), strict=False):
        evs.append((f"Prize equity of {name}", format_amount(ev, 3), "after the hand"))
    accuracy, stopped = ("Exploitability", "not measured", "a quick solve"), ""
    if (gap := report.exploitability) is not None:
        whole = "the pot's worth in prizes" if spot.icm else "the pot"
        gain = f"of {whole}: a best response gains {format_amount(gap * report.solution.pot_worth)}"
        accuracy, stopped = ("Exploitability", pot_percent(gap), gain), _STOPPED[report.stopped]
    yield Heading(headline(spot))
    yield Facts(
        [
            *evs,
            accuracy,
            ("Iterations", f"{report.iterations:,}", stopped),
            ("Time", f"{format_amount(report.seconds)} s", ""),
            ("Memory", _memory(report.memory_mb), f"for {report.decision_nodes:,} decision nodes"),
        ]
    )
    yield from blocks_of(report.node or report.solution.node())
    if report.range is not None:
        yield Paste(report.range)
    yield from notes(report.notes)


@view.register
def _tree_size(size: TreeSize) -> Iterator[Block]:
    spot = size.spot
    room = f"{'fits in' if size.fits else 'does not fit in'} the {_memory(size.room_mb)} available"
    by_street = ", ".join(f"{street} {count:,}" for street, count in size.nodes_by_street.items())
    yield Heading(headline(spot))
    yield Facts(
        [
            *(
                (f"Range of {name}", format_amount(hands.without(spot.board).combos), "combos")
                for name, hands in zip(_names(size.seats), spot.ranges, strict=True)
            ),
            ("Decision nodes", f"{size.decision_nodes:,}", by_street),
            ("Memory", _memory(size.memory_mb), room),
            (advice("With {compress}"), _memory(size.compressed_mb), ""),
        ]
    )
    rows = [row for street in size.nodes_by_street for row in _size_rows(spot, street)]
    if rows:
        yield Table(("Sizes", "Formulas"), rows, words=(0, 1))
    yield from (Text(line, "warning") for line in size.advice)
    yield from notes(size.notes)


def _size_rows(spot: SolverSpot, street: Street) -> Iterator[tuple[str, str]]:
    title = str(street).title()
    for kind in ("bets", "raises"):
        oop, ip = (", ".join(map(str, getattr(sizes, kind).get(street, ()))) for sizes in spot.sizes)
        for whose, listed in (("", oop),) if oop == ip else ((" of OOP", oop), (" of IP", ip)):
            if listed:
                yield f"{title} {kind}{whose}", listed
    if street in spot.leads:
        yield f"{title} leads", ", ".join(map(str, spot.leads[street])) or "none"


def _names(seats: tuple[str, str] | None) -> list[str]:
    names = [player.upper() for player in PLAYERS]
    return [f"{seat} ({name})" for seat, name in zip(seats, names, strict=True)] if seats else names


def _memory(megabytes: float) -> str:
    if megabytes >= 1024:
        return f"{megabytes / 1024:,.1f} GB"
    return f"{format_amount(megabytes, 0 if megabytes >= 10 else 2)} MB"
