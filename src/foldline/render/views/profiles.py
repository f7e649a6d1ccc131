"""A panel, a profile at one turn, and a profile's entries."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_exact, format_rate
from foldline.core.messages import advice, joined
from foldline.profile.display import Offer
from foldline.profile.entries import Sizer
from foldline.profile.panel import Span
from foldline.profile.situation import FACINGS, Filters
from foldline.render.blocks import Block, Heading, Table, Text
from foldline.render.views import notes, view
from foldline.study.playing.profiles import NewProfile, PanelReport, ProfileReport, ProfileSummary


def _painted(*spans: Span) -> Text:
    return Text("".join(span.text for span in spans), spans=spans)


@view.register
def _panel(panel: PanelReport) -> Iterator[Block]:
    yield _painted(*panel.spans) if panel.visible else Text("The panel is hidden here.", "note")


@view.register
def _profile(report: ProfileReport) -> Iterator[Block]:
    shown = report.display
    yield Heading(f"{report.to_act} to act")
    yield Text(_box(report), "strong")
    offers = [
        *([("Script", shown.rule)] if shown.rule else []),
        *((f"Key {offer.entry.typed}", offer) for offer in shown.hotkeys.values()),
        *((f"Button {label}", offer) for label, offer in shown.buttons.items()),
    ]
    if offers:
        rows = [(name, *_offered(offer)) for name, offer in offers]
        yield Table(("", "Formula", "Amount", "Pot", ""), rows, words=(0, 1, 4))
        yield from notes(f"{name}: " + joined(o.size.notes) for name, o in offers if o.size and o.size.notes)
    if shown.panels:
        yield Heading("Panels")
    for panel in shown.panels:
        click = [Span(f"  (click: {format_exact(panel.click.amount)})", None)] if panel.click else []
        yield _painted(*(panel.spans or [Span(panel.text, None)]), *click)
    if frame := shown.highlight:
        yield Heading("Highlight")
        yield _painted(Span(frame.color, _six_digits(frame.color)), Span(f" from {frame.name}", None))


def _box(report: ProfileReport) -> str:
    if report.betbox is None:
        return "No bet or raise is allowed here."
    if report.betbox == report.script:
        source = f"from {report.rule}"
    elif report.script is not None:
        source = "as given"
    else:
        source = f"{report.rule} failed" if report.rule else "no rule applies"
    return f"Bet box: {format_exact(report.betbox)} ({source})"


def _offered(offer: Offer) -> tuple[str, str, str, str]:
    formula, size = offer.entry.sizing.formula.text, offer.size
    if size is None:
        return formula, "-", "-", "failed"
    remarks = [word for word, holds in (("all-in", size.all_in), ("at once", offer.entry.bet)) if holds]
    return formula, format_exact(size.amount), format_rate(size.pot_share, 0), ", ".join(remarks)


def _six_digits(color: str) -> str:
    return color if len(color) == len("#rrggbb") else "#" + "".join(2 * digit for digit in color[1:])


@view.register
def _summary(summary: ProfileSummary) -> Iterator[Block]:
    profile = summary.profile
    kinds = (
        *((entry, _sizing(entry)) for entry in (*profile.rules, *profile.hotkeys, *profile.buttons)),
        *((panel, panel.text.text) for panel in profile.panels),
        *((frame, frame.color) for frame in profile.highlights),
    )
    yield Text(f"The profile reads without error. Entries: {len(kinds)}.", "good")
    if kinds:
        rows = [(entry.name, _filters(entry.filters), gives) for entry, gives in kinds]
        yield Table(("Entry", "When", "Gives"), rows, words=(0, 1, 2))
        yield Text(advice("Try it with {line}, or look for faults with {audit}."), "note")


def _sizing(entry: Sizer) -> str:
    sizing, label = entry.sizing, entry.typed or entry.label
    parts = (
        f"{label}: {sizing.formula}" if label else str(sizing.formula),
        sizing.step and f"round {sizing.step}",
        sizing.push_over is not None and f"push over {format_amount(100 * sizing.push_over)}%",
        entry.bet and "at once",
    )
    return ", ".join(part for part in parts if part)


def _filters(filters: Filters) -> str:
    facing = "/".join(word for word in FACINGS if word in filters.facing)
    parts = (
        "/".join(map(str, sorted(filters.street))),
        "/".join(sorted(filters.position)),
        "/".join(sorted(filters.relative)),
        facing and f"facing {facing}",
        filters.when and str(filters.when),
    )
    return ", ".join(part for part in parts if part) or "always"


@view.register
def _new(new: NewProfile) -> Iterator[Block]:
    yield Text(f"Wrote the {new.kind} profile to {new.file}.")
    yield Text(advice("Edit it, then try it with {@apply_profile.profile} {line:LINE}."), "note")
