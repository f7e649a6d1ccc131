"""Watching a profile turn by turn, and what that shows to be wrong with it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from foldline.core.amounts import format_amount, format_rate
from foldline.core.errors import FoldlineError, quoted
from foldline.odds.draws import Draw, draws_priced_in
from foldline.profile.display import Display, display
from foldline.profile.entries import Entry, Highlight, Panel, Profile, Sizer
from foldline.profile.situation import Situation
from foldline.table import Decision, Line, Size

_DRAWS = {Draw.FLUSH: "a flush draw", Draw.OPEN_ENDED: "an open-ended straight draw"}


class Fault(StrEnum):
    FAILS = "fails"
    HIDDEN = "hidden"  # never fires, because an earlier entry always does
    NEVER_HOLDS = "never_holds"  # never fires, because its filters never hold
    HOTKEY_CLASH = "hotkey_clash"
    MISREAD = "misread"  # such as 1/2, which is chips
    LIFTED = "lifted"
    DRAW_PRICED_IN = "draw_priced_in"


@dataclass(frozen=True)
class Finding:
    kind: Fault
    entry: str  # such as "rule 2"
    label: str  # the key or the button's text, if it has one
    count: int  # the turns with this fault
    out_of: int  # the turns where the entry applied; every turn, if it never did
    detail: str  # true of the example
    example: str | None  # a line; None for an entry that never applied


@dataclass
class _Sightings:
    count: int
    line: Line  # the shortest
    detail: str


class Auditor:
    def __init__(self, profile: Profile, rng: Random) -> None:
        self._profile, self._rng = profile, rng
        self.turns = 0
        self.fired: Counter[str] = Counter()
        self._applied: Counter[str] = Counter()  # fired or hidden
        self._hiders: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._seen: dict[tuple[Fault, str, str], _Sightings] = {}  # by fault, entry and the entry that hid it

    @property
    def entries(self) -> tuple[Entry, ...]:
        profile = self._profile
        return (*profile.rules, *profile.hotkeys, *profile.buttons, *profile.panels, *profile.highlights)

    def watch(self, line: Line) -> None:
        """Try the profile on the turn at the end of the line."""
        profile, situation = self._profile, Situation.of(line.table())
        shown = display(profile, situation, self._rng)
        self.turns += 1
        self.fired.update(fired := _fired(shown))
        self._applied.update(fired)
        for name, error in shown.errors.items():
            self._note(Fault.FAILS, name, line, error.cause)
        for name, size in shown.sizes():
            self._check_size(name, size, situation.decision, line)
        if shown.rule:
            self._check_hidden(profile.rules, shown.rule.entry, situation, line)
        filled = replace(situation, decision=replace(situation.decision, betbox=shown.betbox))
        for entries, offers in ((profile.hotkeys, shown.hotkeys), (profile.buttons, shown.buttons)):
            for label, offer in offers.items():
                rivals = [entry for entry in entries if entry.label == label]
                self._check_hidden(rivals, offer.entry, filled, line)
        if shown.highlight:
            self._check_hidden(profile.highlights, shown.highlight, filled, line)
        self._try_out_of_turn(situation)

    def findings(self) -> tuple[Finding, ...]:
        """The gravest kind first, then in the profile's order."""
        found = [finding for entry in self.entries for finding in self._findings_of(entry)]
        return tuple(sorted(found, key=lambda finding: list(Fault).index(finding.kind)))

    def _try_out_of_turn(self, situation: Situation) -> None:
        """A panel or a highlight may be meant for the time when hero waits."""
        profile = self._profile
        if unseen := {entry.name for entry in (*profile.panels, *profile.highlights)} - self.fired.keys():
            waiting = unseen & _fired(display(profile, situation, self._rng, hero_acts=False))
            self.fired.update(waiting)
            self._applied.update(waiting)

    def _check_size(self, name: str, size: Size, decision: Decision, line: Line) -> None:
        if size.warnings:
            self._note(Fault.MISREAD, name, line, " ".join(size.warnings))
        if size.amount >= decision.hbet + decision.variables["effStack"]:
            return  # all that can be called is in, so no formula could do more
        amount = format_amount(size.amount)
        if size.lifted:
            steps = (f"The formula gives {format_amount(size.value)}.", *size.notes)
            self._note(Fault.LIFTED, name, line, " ".join(steps))
        if decision.facing:
            wager = decision.wager(size.amount)
            if draws := draws_priced_in(wager, decision.street, all_in=False):
                callers = " or ".join(_DRAWS[draw] for draw in draws)
                price = f"A call of the raise to {amount} needs {format_rate(wager.call_equity)} equity"
                self._note(Fault.DRAW_PRICED_IN, name, line, f"{price}: {callers} has more.")

    def _check_hidden(
        self, rivals: Sequence[Sizer | Highlight], winner: Sizer | Highlight, situation: Situation, line: Line
    ) -> None:
        for entry in rivals[[rival.name for rival in rivals].index(winner.name) + 1 :]:
            try:
                applies = entry.filters.hold(situation, self._rng)
            except FoldlineError:
                applies = True  # in its turn it would have shown the error
            if applies:
                self._applied[entry.name] += 1
                self._hiders[entry.name][winner.name] += 1
                self._note(Fault.HIDDEN, entry.name, line, "", winner.name)

    def _note(self, fault: Fault, name: str, line: Line, detail: str, hider: str = "") -> None:
        seen = self._seen.setdefault((fault, name, hider), _Sightings(0, line, detail))
        seen.count += 1
        if _length(line) < _length(seen.line):
            seen.line, seen.detail = line, detail

    def _findings_of(self, entry: Entry) -> Iterator[Finding]:
        name, label = entry.name, entry.label if isinstance(entry, Sizer) else ""
        applied, hiders = self._applied[name], self._hiders[name]
        for fault in (Fault.FAILS, Fault.MISREAD, Fault.LIFTED, Fault.DRAW_PRICED_IN):
            if seen := self._seen.get((fault, name, "")):
                yield Finding(fault, name, label, seen.count, self.fired[name], seen.detail, str(seen.line))
        examples = {hider: str(self._seen[Fault.HIDDEN, name, hider].line) for hider in hiders}
        if not applied:
            yield Finding(Fault.NEVER_HOLDS, name, label, self.turns, self.turns, _why_never(entry), None)
        elif not self.fired[name]:
            first = [hider for hider, _ in hiders.most_common()]
            detail = f"Wherever it applies, {' or '.join(first)} comes first."
            yield Finding(Fault.HIDDEN, name, label, applied, applied, detail, examples[first[0]])
        if entry in self._profile.hotkeys:
            for hider, count in hiders.items():
                # A special case above a wider entry for the same key is how hotkeys are meant to be written.
                if count < self.fired[hider] or not self.fired[name]:
                    detail = f"Both it and {hider} apply, and {hider} takes the key {quoted(label)}."
                    yield Finding(Fault.HOTKEY_CLASH, name, label, count, applied, detail, examples[hider])


def _length(line: Line) -> int:
    """How much there is to read: most folds go without saying."""
    return sum(bool(action.added or action.street) for action in line.actions)


def _why_never(entry: Entry) -> str:
    if isinstance(entry, Panel):
        return "Its filters, with the tags in its text, never hold."
    where = " where a bet or a raise is allowed" if isinstance(entry, Sizer) else ""
    return f"Its filters never hold{where}."


def _fired(shown: Display) -> set[str]:
    """An entry that fails has had its turn."""
    parts = (shown.rule, *shown.hotkeys.values(), *shown.buttons.values(), *shown.panels)
    names = {part.entry.name for part in parts if part} | shown.errors.keys()
    return names | {shown.highlight.name} if shown.highlight else names
