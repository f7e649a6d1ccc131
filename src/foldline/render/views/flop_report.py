"""A batch, by flop and by texture."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from foldline.core.amounts import format_amount, format_fixed, format_rate
from foldline.core.messages import advice
from foldline.ranges import Range
from foldline.render.blocks import Block, Facts, Grid, Heading, Paste, Table, Text
from foldline.render.grids import range_grid
from foldline.render.views import notes, sheet, view
from foldline.study.batches.flop_report import FlopFigures, FlopReport, TextureRow

MAX_FLOPS_SHOWN = 25
_MANY_FLOPS = 200
TITLES = {"high_card": "High card", "paired": "Pairing", "suits": "Suits", "connected": "Connectedness"}


def reading(report: FlopReport) -> list[str]:
    oop, ip = report.names
    return [
        f"Equity and EV are {oop}'s. Sizes are shares of the pot, and {ip}'s bets come after a check.",
        "MDF is a benchmark: on a flop, the weaker range is often right to defend less.",
        *["A texture with few flops in it is only a rough guide."] * (len(report.flops) < _MANY_FLOPS),
    ]


def bet_name(report: FlopReport, path: str) -> str:
    assert report.overall is not None
    answer = report.overall.answers[path]
    return f"{report.names[answer.to_act == 'oop']} {format_rate(answer.pot_share, 0)}"


def texture_name(row: TextureRow) -> str:
    return f"{row.texture}-high" if row.by == "high_card" else row.texture


def rate(share: float) -> str:
    """Always to one place, so that a column lines up."""
    return f"{format_fixed(Decimal(str(share * 100)), 1)}%"


def chips(amount: float) -> str:
    return format_fixed(Decimal(str(amount)), 2)


def headline(report: FlopReport) -> list[tuple[str, str, str]]:
    rows = []
    if report.pot and report.stack is not None:
        pot, stack, depth = map(
            format_amount, (report.pot, report.stack, round(report.stack / report.pot, 1))
        )
        rows += [("Pot", pot, "on the flop"), ("Stack", stack, f"behind, {depth} times the pot")]
    if (overall := report.overall) is None:
        return rows
    worst = format_rate(max(row.exploitability or 0 for row in report.flops), 2)
    exact = ("Exploitability", worst, "of the pot, on the worst flop")
    oop, ip = report.names
    rows += [
        ("Flops", f"{len(report.flops):,}", f"with a weight of {overall.weight:,.0f}"),
        (f"{oop} equity", rate(overall.oop_equity), "over these flops"),
        (f"{oop} EV", format_amount(overall.oop_ev), f"against {format_amount(overall.ip_ev)} for {ip}"),
        ("Solves", "quick", "exploitability not measured") if report.quick else exact,
    ]
    if report.equity_error is not None:
        error = f"{round(report.equity_error * 100, 2) + 0:+.2f}"
        rows.append(("Equity error", error, "points of range equity, against all 22,100 flops"))
    return rows


def ranges(report: FlopReport) -> Iterator[tuple[Text, Grid, Paste]]:
    """Each player's range before the flop: in words, as a picture, and to copy."""
    places = (", out of position", ", in position") if report.seats else ("", "")
    for name, place, text in zip(report.names, places, (report.oop_range, report.ip_range), strict=True):
        if text is not None:
            written, _, classes = text.partition(" & ")
            hands, kept = Range(written), f", of which each flop keeps {classes}" * bool(classes)
            words = Text(f"{name}{place}: {format_amount(hands.combos, 1)} combos{kept}", "strong")
            yield words, range_grid(hands), Paste(text)


@view.register
def _report(report: FlopReport) -> Iterator[Block]:
    yield Heading("Flop report")
    if report.line:
        yield Text(report.line, "strong")
    yield Text(f"{report.solved:,} solved, {report.reused:,} reused, {report.failed:,} failed.")
    if (overall := report.overall) is None:
        return
    yield Facts(headline(report))
    for words, _, text in ranges(report):
        yield from (words, text)
    flops = [(row.board, row.figures) for row in report.flops]
    yield from _tables("Flop", flops[:MAX_FLOPS_SHOWN], report)
    if len(flops) > MAX_FLOPS_SHOWN:
        some = f"These are the first {MAX_FLOPS_SHOWN} of {len(flops):,}. "
        yield Text(some + advice("{csv:FILE} has them all."), "note")
    textures = [(texture_name(row), row.figures) for row in report.textures]
    yield from _tables("Texture", [("All", overall), *textures], report)
    key = "A defence marked < is under MDF; - is a bet that all but never comes."
    kept = [f"It is kept as {report.name}, in {report.folder}"] * bool(report.name)
    yield from notes([*reading(report), key, *report.notes, *kept])


def _tables(what: str, rows: Sequence[tuple[str, FlopFigures]], report: FlopReport) -> Iterator[Block]:
    answers = rows[0][1].answers  # every flop has the same tree
    bets = [bet_name(report, path) for path in answers]
    yield Heading(f"How often each size is bet, by {what.lower()}")
    yield Table([what, "Weight", "Equity", "EV", *bets], [[name, *_betting(of)] for name, of in rows])
    if bets:
        yield Heading(f"Defence against each size, by {what.lower()}")
        mdf = ["MDF", *(rate(answer.mdf) for answer in answers.values())]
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
