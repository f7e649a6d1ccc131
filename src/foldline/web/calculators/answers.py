"""Each tab's question, put to the library, and what to show of the result. These run off the event loop."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from foldline.core.amounts import format_amount, format_rate, format_ratio
from foldline.core.errors import FoldlineError, about_field
from foldline.odds.prize_price import PrizePrice
from foldline.render.blocks import Block, Facts, Heading, Table, Text
from foldline.render.views import blocks_of, calculator
from foldline.render.views.chart import chart_table
from foldline.render.views.plan import headline
from foldline.render.views.pricing import chips, signed, size_notes
from foldline.study.calculators.bet import BetReport, bet
from foldline.study.calculators.call import call
from foldline.study.calculators.chart import chart
from foldline.study.calculators.curves import against_equity, against_folds, pot_share
from foldline.study.calculators.icm import icm
from foldline.study.calculators.plan import plan
from foldline.study.calculators.raising import RaiseReport, raise_to
from foldline.study.calculators.working import Step
from foldline.study.line_building import split_sizes
from foldline.study.pricing import PricedSize
from foldline.web.calculators.curves import Drawing, ev_drawing, plan_drawings, size_drawing
from foldline.web.calculators.display import Calculation, Figure
from foldline.web.form import Values, filled
from foldline.web.prizes import call_figure, marked_chips, mdf_figure

_TABLE = ("stack", "bb", "rake", "rake_cap")
_PRIZES = ("prizes", "stacks")
_INVESTED = ("invested", "villain_invested")


def bluff(values: Values) -> Calculation:
    report = _bet(values)
    size = report.sizes[0]
    figures = [*_folds(report), _mdf(size), _bluff_share(size), *_ev(size)]
    return _wager_answer(report, _bet_words(report), figures)


def semi_bluff(values: Values) -> Calculation:
    report = _bet(values, *(("hand", "board", "calls") if values["source"] == "cards" else ("equity",)))
    size = report.sizes[0]
    return _wager_answer(report, _bet_words(report), [*_folds(report), *_called(size), *_ev(size)])


def raising(values: Values) -> Calculation:
    report = raise_to(
        _own_size(values),
        pot=values["pot"],
        facing=values["facing"],
        opponents=int(values["opponents"]),
        explain=True,
        **filled(values, *_TABLE, *_PRIZES, *_INVESTED, "street", "villain_equity", "equity", "folds"),
    )
    size = report.sizes[0]
    price = f"they add {format_amount(size.to_call)}, at {format_ratio(size.pot_odds)}"
    figures = [*_folds(report), _mdf(size), ("Equity they need", format_rate(size.call_equity), price)]
    words = f"Raise to {chips(size)} over {format_amount(report.facing)}, pot {format_amount(report.pot)}"
    denial = [block for block in blocks_of(report) if isinstance(block, Text) and block.tone == "strong"]
    return _wager_answer(report, words, [*figures, *_ev(size)], [*denial, *_draws(size)])


def calling(values: Values) -> Calculation:
    source = values["source"]
    hand = filled(values, source)
    if source == "outs":
        hand = {"outs": int(values["outs"]), "street": values["street"]}
    report = call(
        values["facing"],
        pot=values["pot"],
        explain=True,
        **hand,
        **filled(values, *_TABLE, *_PRIZES, *_INVESTED),
    )
    figures = [
        ("Equity needed", format_rate(report.call_equity), f"pot odds of {format_ratio(report.pot_odds)}")
    ]
    verdict = []
    if report.verdict and report.equity is not None and report.ev is not None:
        verdict = [("On direct odds", report.verdict.title(), f"you have {format_rate(report.equity)}")]
        figures.append(("EV of a call", signed(report.ev), "against folding, with no more betting"))
    figures.append(("Your MDF", format_rate(report.mdf), "of your range must continue"))
    if price := report.icm:
        figures = [call_figure(price), *_prize_ev(price), mdf_figure(price), *marked_chips(figures)]
    figures[1:1] = verdict
    line = [("Call", against_equity(report.wager))]
    return Calculation(
        f"Call {format_amount(report.to_call)}{' all-in' * report.all_in}"
        f" for a final pot of {format_amount(report.final_pot)}",
        figures,
        pot_share(report.wager),
        _in_chips(
            report.icm,
            ev_drawing("EV of a call against equity", "Your equity", line, report.equity, report.ev),
            size_drawing(report.wager, "Their bet"),
        ),
        details=_tables(report, until="The sums"),
        sums=_sums(report.working or ()),
        notes=report.notes,
        warnings=report.warnings,
    )


def sizes_chart(values: Values) -> Calculation:
    with about_field("size", only="sizes"):
        report = bet(_own_size(values), pot=values["pot"], explain=True, **filled(values, *_TABLE))
    table = chart(split_sizes(values["sizes"]), pot=values["pot"], **filled(values, *_TABLE))
    size = report.sizes[0]
    odds = ("Pot odds", format_ratio(size.pot_odds), "the caller's price")
    return Calculation(
        _bet_words(report),
        [*_folds(report), _mdf(size), _bluff_share(size), odds],
        size.pot_share,
        [size_drawing(size.wager)],
        details=[chart_table(table), *size_notes([size, *table.sizes])],
        sums=_sums(*report.working or ()),
        notes=table.notes,
        warnings=list(dict.fromkeys(report.warnings + table.warnings)),
    )


def planning(values: Values) -> Calculation:
    sizes = [*_own_size(values), *split_sizes(values["sizes"])]
    given = {"pot": values["pot"], "stack": values["stack"], **filled(values, "bb")}
    streets = int(values["streets"])
    try:
        report = plan(() if sizes == ["geo"] else sizes, streets=streets, **given)
    except FoldlineError:
        # If the first bet fails alone, the later ones are not at fault.
        with about_field("size", only="sizes"):
            plan(sizes[:1], streets=streets, **given)
        raise
    bets = [
        (
            f"{str(step.street).title()} bet",
            format_amount(step.bet),
            f"{format_rate(step.pot_share)} of the pot{', all-in' * step.all_in}",
        )
        for step in report.streets
    ]
    left = ("Reaches showdown", format_rate(report.defended_to_showdown), "of their range, at MDF")
    return Calculation(
        headline(report),
        [*bets, left],
        report.streets[0].pot_share,
        plan_drawings(report),
        details=[
            block for block in blocks_of(report) if not isinstance(block, Text) or block.tone == "plain"
        ],
        notes=report.notes,
        warnings=report.warnings,
    )


def prize_shares(values: Values) -> Calculation:
    report = icm(values["stacks"], prizes=values["prizes"])
    ranked = sorted(zip(report.stacks, report.equities, report.chip_shares, strict=True), reverse=True)
    figures = [
        (name, format_amount(equity), f"{format_amount(stack)} chips, {format_rate(share)} of them all")
        for name, (stack, equity, share) in (("Largest stack", ranked[0]), ("Shortest stack", ranked[-1]))
    ]
    said, blocks = {*report.notes, *report.warnings}, blocks_of(report)[1:]  # the page has its own heading
    return Calculation(
        f"{len(report.stacks):,} stacks play for {format_amount(sum(report.prizes))} in prizes",
        figures,
        0,
        [],
        details=[block for block in blocks if not (isinstance(block, Text) and block.text in said)],
        notes=report.notes,
        warnings=report.warnings,
    )


def _prize_ev(price: PrizePrice) -> Iterator[Figure]:
    if price.ev is not None:
        yield "EV in prizes", signed(price.ev), "against giving up the pot"


def _in_chips(price: PrizePrice | None, *drawings: Drawing) -> list[Drawing]:
    return [replace(each, title=f"{each.title}, in chips") if price else each for each in drawings]


def _bet(values: Values, *equity: str) -> BetReport:
    given = filled(values, *_TABLE, *_PRIZES, "folds", *equity)
    if "board" not in given:  # a board gives the street itself
        given |= filled(values, "street")
    return bet(
        _own_size(values), pot=values["pot"], opponents=int(values["opponents"]), explain=True, **given
    )


def _bet_words(report: BetReport) -> str:
    size = report.sizes[0]
    blinds = "" if size.big_blinds is None else f" ({format_amount(size.big_blinds)}bb)"
    share = format_rate(size.pot_share)
    return f"Bet {chips(size)}{blinds} into {format_amount(report.pot)}: {share} of the pot"


def _wager_answer(
    report: BetReport | RaiseReport, spot: str, figures: Sequence[Figure], details: Sequence[Block] = ()
) -> Calculation:
    size = report.sizes[0]
    reminder = Text(f"To remember, as a pure bluff: {calculator.reminder(size.wager)}.", "strong")
    if price := size.icm:
        needed, whose = price.folds_needed_semi_bluff, "this hand"
        if needed is None:
            needed, whose = price.folds_needed, "a pure bluff"
        folds = ("Folds needed in prizes", format_rate(needed), f"for {whose} to break even")
        figures = [folds, mdf_figure(price), *_prize_ev(price), *marked_chips(figures)]
        details = [*details, Facts([("Equity they need in prizes", *call_figure(price)[1:])])]
    return Calculation(
        spot,
        figures,
        size.pot_share,
        _in_chips(
            size.icm,
            size_drawing(size.wager, "Bet" if isinstance(report, BetReport) else "Raise"),
            _fold_drawing(size, report.opponents),
        ),
        details=[*details, *([] if size.icm else [reminder]), *size_notes([size])],
        sums=_sums(*report.working or ()),
        notes=report.notes,
        warnings=report.warnings,
    )


def _fold_drawing(size: PricedSize, opponents: int) -> Drawing:
    lines = [("Pure bluff", against_folds(size.wager, 0, opponents))]
    if size.equity_when_called is not None:
        lines.insert(0, ("With your equity", against_folds(size.wager, size.equity_when_called, opponents)))
    across = "How often they fold" if opponents == 1 else "How often each opponent folds"
    return ev_drawing("EV against fold rate", across, lines, size.folds, size.ev)


def _folds(report: BetReport | RaiseReport) -> Iterator[Figure]:
    size, together = report.sizes[0], ", all folding at once" * (report.opponents > 1)
    needed = size.folds_needed_semi_bluff
    if needed is None:
        yield "Folds needed", format_rate(size.folds_needed), f"for a pure bluff to break even{together}"
    else:
        words = f"for this hand to break even{together}" if needed else "it loses nothing even when called"
        yield "Folds needed", format_rate(needed), words
        yield "As a pure bluff", format_rate(size.folds_needed), "folds needed with no equity"
    if together:
        each = against_folds(size.wager, size.equity_when_called or 0, report.opponents).break_even
        yield "Folds from each", format_rate(each or 0), f"of {report.opponents} opponents"


def _mdf(size: PricedSize) -> Figure:
    return "Their MDF", format_rate(size.mdf), "must continue, to stop any bluff"


def _bluff_share(size: PricedSize) -> Figure:
    return "Bluff share", format_rate(size.bluff_share), "of your polar river range"


def _called(size: PricedSize) -> Iterator[Figure]:
    if size.equity_when_called is not None and size.ev_called is not None:
        outcome = f"EV {signed(size.ev_called)} if called"
        yield "Equity when called", format_rate(size.equity_when_called), outcome


def _ev(size: PricedSize) -> Iterator[Figure]:
    if size.folds is not None and size.ev is not None:
        yield "EV", signed(size.ev), f"if they fold {format_rate(size.folds)}"


def _draws(size: PricedSize) -> Iterator[Block]:
    for draw, calls in (
        ("A flush draw", size.flush_draw_calls),
        ("An open-ended draw", size.open_ended_calls),
    ):
        if calls is not None:
            yield Text(f"{draw} {'calls at a profit' if calls else 'cannot call'} on direct odds.")


def _tables(result: object, until: str) -> list[Block]:
    """The tables of a result's view that come before a heading."""
    blocks = blocks_of(result)
    return [block for block in blocks[: blocks.index(Heading(until))] if isinstance(block, Facts | Table)]


def _sums(steps: Sequence[Step]) -> list[Block]:
    return [block for block in calculator.working("", steps) if isinstance(block, Facts)]


def _own_size(values: Values) -> list[str]:
    with about_field("size"):
        if len(split_sizes(values["size"])) > 1:
            raise FoldlineError("This box takes one size.", fix="The Chart tab sets several side by side.")
    return [values["size"]]
