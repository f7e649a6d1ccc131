"""What a profile shows at one turn. A formula that fails spoils its own entry and nothing else."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from random import Random

from foldline.core.errors import FoldlineError
from foldline.profile.entries import Highlight, Panel, Profile, Sizer
from foldline.profile.panel import Span
from foldline.profile.situation import Situation
from foldline.table import Size


@dataclass(frozen=True)
class Offer:
    """The first rule, hotkey or button of its kind that applies, and its size or its error."""

    entry: Sizer
    size: Size | None
    error: FoldlineError | None = None


@dataclass(frozen=True)
class ShownPanel:
    entry: Panel
    spans: tuple[Span, ...] = ()
    click: Size | None = None
    error: FoldlineError | None = None

    @property
    def text(self) -> str:
        return self.error.cause if self.error else "".join(span.text for span in self.spans)


@dataclass(frozen=True)
class Display:
    betbox: Decimal | None  # None where hero can only call or fold
    rule: Offer | None
    hotkeys: Mapping[str, Offer]
    buttons: Mapping[str, Offer]
    panels: tuple[ShownPanel, ...]  # the visible ones
    highlight: Highlight | None
    errors: Mapping[str, FoldlineError] = field(default_factory=dict)  # by the entry's name

    def sizes(self) -> Iterator[tuple[str, Size]]:
        """Every size on offer, with the name of its entry."""
        offers = (self.rule, *self.hotkeys.values(), *self.buttons.values())
        yield from ((offer.entry.name, offer.size) for offer in offers if offer and offer.size)
        yield from ((panel.entry.name, panel.click) for panel in self.panels if panel.click)


def display(
    profile: Profile, situation: Situation, rng: Random | None = None, *, hero_acts: bool = True
) -> Display:
    """The bet script fills the box, unless the situation has an amount there; the rest see the box."""
    decision = situation.decision
    can_wager = decision.can_wager and hero_acts
    rule = _offers(profile.rules, situation, rng).get("") if can_wager else None
    scripted = rule.size.amount if rule and rule.size else decision.legal(decision.min_wager)
    betbox = decision.betbox or scripted
    situation = replace(situation, decision=replace(decision, betbox=betbox, hero_acts=hero_acts))
    hotkeys = _offers(profile.hotkeys, situation, rng) if can_wager else {}
    buttons = _offers(profile.buttons, situation, rng) if can_wager else {}
    panels = tuple(filter(None, (_shown(panel, situation, rng, can_wager) for panel in profile.panels)))
    everything: Iterable[Offer | ShownPanel | None] = (rule, *hotkeys.values(), *buttons.values(), *panels)
    errors = {shown.entry.name: shown.error for shown in everything if shown and shown.error}
    highlight = _highlight(profile.highlights, situation, rng, errors)
    return Display(betbox if can_wager else None, rule, hotkeys, buttons, panels, highlight, errors)


def _offers(entries: Sequence[Sizer], situation: Situation, rng: Random | None) -> dict[str, Offer]:
    """A condition that fails takes its label too, or a later entry would pass for the one that was meant."""
    offers: dict[str, Offer] = {}
    for entry in entries:
        try:
            if entry.label not in offers and entry.filters.hold(situation, rng):
                offers[entry.label] = Offer(entry, entry.sizing.size(situation.decision, rng))
        except FoldlineError as error:
            offers[entry.label] = Offer(entry, None, error)
    return offers


def _shown(panel: Panel, situation: Situation, rng: Random | None, can_wager: bool) -> ShownPanel | None:
    decision = situation.decision
    try:
        if not (panel.filters.hold(situation, rng) and panel.text.is_visible(decision.variables)):
            return None
        click = panel.click.size(decision, rng) if panel.click and can_wager else None
        return ShownPanel(panel, panel.text.spans(decision.variables, rng), click)
    except FoldlineError as error:
        return ShownPanel(panel, error=error)


def _highlight(
    entries: Sequence[Highlight], situation: Situation, rng: Random | None, errors: dict[str, FoldlineError]
) -> Highlight | None:
    for entry in entries:
        try:
            if entry.filters.hold(situation, rng):
                return entry
        except FoldlineError as error:
            errors[entry.name] = error
    return None
