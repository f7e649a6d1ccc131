"""A batch, by flop and by texture."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from foldline.core.amounts import format_amount, format_fixed, format_rate
from foldline.core.messages import advice
from foldline.render.blocks import Block, Facts, Heading, Table, Text
from foldline.render.views import notes, sheet, view
from foldline.study.batches.flop_report import FlopFigures, FlopReport, TextureRow

MAX_FLOPS_SHOWN = 25
TITLES = {"high_card": "High card", "paired": "Pairing", "suits": "Suits", "connected": "Connectedness"}
READING = (
    "Equity and EV are OOP's. Sizes are shares of the pot, and IP's bets come after a check.",
    "MDF is a benchmark: on a flop, the weaker range is often right to defend less.",
)


def bet_name(figures: FlopFigures, path: str) -> str:
    answer = figures.answers[path]
    return f"{'IP' if answer.to_act == 'oop' else 'OOP'} {format_rate(answer.pot_share, 0)}"


def texture_name(row: TextureRow) -> str:
    return f"{row.texture}-high" if row.by == "high_card" else row.texture


def rate(share: float) -> str:
    """Always to one place, so that a column lines up."""
    return f"{format_fixed(Decimal(str(share * 100)), 1)}%"


def chips(amount: float) -> str:
    return format_fixed(Decimal(str(amount)), 2)


def headline(report: FlopReport, overall: FlopFigures) -> list[tuple[str, str, str]]:
    worst = format_rate(max(row.exploitability or 0 for row in report.flops), 2)
    accuracy = ("not measured", "quick solves") if report.quick else (worst, "of the pot, on the worst flop")
    rows = [
        ("Flops", f"{len(report.flops):,}", f"with a weight of {overall.weight:,.0f}"),
        ("OOP equity", rate(overall.oop_equity), "over these flops"),
        ("OOP EV", format_amount(overall.oop_ev), f"against {format_amount(overall.ip_ev)} for IP"),
        ("Exploitability", *accuracy),
    ]
    if report.equity_error is not None:
        error = f"{round(report.equity_error * 100, 2) + 0:+.2f}"
        rows.append(("Equity error", error, "points of range equity, against all 22,100 flops"))
    return rows


@view.register
def _report(report: FlopReport) -> Iterator[Block]:
    yield Heading("Flop report")
    yield Text(f"{report.solved:,} solved, {report.reused:,} reused, {report.failed:,} failed.")
    if (overall := report.overall) is None:
        return
    yield Facts(headline(report, overall))
    flops = [(row.board, row.figures) for row in report.flops]
    yield from _tables("Flop", flops[:MAX_FLOPS_SHOWN], overall)
    if len(flops) > MAX_FLOPS_SHOWN:
        some = f"These are the first {MAX_FLOPS_SHOWN} of {len(flops):,}. "
        yield Text(some + advice("{csv:FILE} has them all."), "note")
    textures = [(texture_name(row), row.figures) for row in report.textures]
    yield from _tables("Texture", [("All", overall), *textures], overall)
    yield from notes([*READING, "A defence marked < is under MDF; - is a bet that all but never comes."])


def _tables(what: str, rows: Sequence[tuple[str, FlopFigures]], overall: FlopFigures) -> Iterator[Block]:
    bets = [bet_name(overall, path) for path in overall.answers]
    yield Heading(f"How often each size is bet, by {what.lower()}")
    yield Table([what, "Weight", "Equity", "EV", *bets], [[name, *_betting(of)] for name, of in rows])
    if bets:
        yield Heading(f"Defence against each size, by {what.lower()}")
        mdf = ["MDF", *(rate(answer.mdf) for answer in overall.answers.values())]
        yield Table([what, *bets], [mdf, *([name, *_defending(of)] for name, of in rows)])


def _betting(of: FlopFigures) -> list[str]:
    bets = (rate(of.frequency(path)) for path in of.answers)
    return [f"{of.weight:,.0f}", rate(of.oop_equity), chips(of.oop_ev), *bets]


def _defending(of: FlopFigures) -> list[str]:
    return [
        "-" if answer.rare else ("< " if answer.short else "") + rate(answer.defence)
        for answer in of.answers.values()
    ]


@sheet.register
def spreadsheet(report: FlopReport) -> Table:
    """Every flop, every texture and the whole. The first column says which a row is."""
    words = ["kind", "name", *TITLES]
    columns = [*words, "flops", "weight", "oop_equity", "oop_ev", "ip_ev"]
    if (overall := report.overall) is None:
        return Table(columns, [])
    for path, answer in overall.answers.items():
        bet = f"{'ip' if answer.to_act == 'oop' else 'oop'}_{path.rpartition(' ')[2]}"
        columns += [f"{bet}_{figure}" for figure in ("pot_share", "frequency", "defence", "mdf")]
    rows = [
        ["flop", row.board, *(getattr(row.texture, by) for by in TITLES), "1", *_numbers(row.figures)]
        for row in report.flops
    ]
    for group in report.textures:
        kinds = (group.texture if by == group.by else "" for by in TITLES)
        rows.append([group.by, texture_name(group), *kinds, str(group.flops), *_numbers(group.figures)])
    rows.append(["all", "all", *[""] * len(TITLES), str(len(report.flops)), *_numbers(overall)])
    return Table(columns, rows, range(len(words)))


def _numbers(of: FlopFigures) -> list[str]:
    numbers = [of.weight, of.oop_equity, of.oop_ev, of.ip_ev]
    for path, answer in of.answers.items():
        numbers += [answer.pot_share, of.frequency(path), answer.defence, answer.mdf]
    return [format_amount(number, 6) for number in numbers]
