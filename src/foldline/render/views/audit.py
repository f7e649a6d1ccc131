"""A profile's faults, by kind."""

from collections.abc import Iterator
from itertools import groupby

from foldline.core.messages import Mention, Message
from foldline.render.blocks import Block, Heading, Paste, Text
from foldline.render.views import counted, view
from foldline.study.playing.audit import Audit
from foldline.study.playing.audit_findings import Fault, Finding

_HEADINGS = {
    Fault.FAILS: "Formulas that fail",
    Fault.HIDDEN: "Never fire: hidden by an earlier entry",
    Fault.NEVER_HOLDS: "Never fire: filters never hold",
    Fault.HOTKEY_CLASH: "Hotkeys that hide one another",
    Fault.MISREAD: "Sizes that may not mean what they seem to",
    Fault.LIFTED: "Sizes lifted to the minimum",
    Fault.DRAW_PRICED_IN: "Raises that a draw calls at a profit",
}


@view.register
def _audit(audit: Audit) -> Iterator[Block]:
    spots = f"{audit.turns:,} usual spots"
    if audit.hands is not None:
        spots = f"{counted(audit.turns, 'turn')} in {counted(audit.hands, 'hand')} of yours"
    if not audit.findings:
        yield Text(f"Nothing found in {spots}.", "good")
        return
    yield Text(f"{counted(len(audit.findings), 'finding')} in {spots}.", "strong")
    for kind, findings in groupby(audit.findings, lambda finding: finding.kind):
        yield Heading(_HEADINGS[kind])
        for finding in findings:
            yield from _finding(finding)


def _finding(finding: Finding) -> Iterator[Block]:
    name = f"{finding.entry} ({finding.label})" if finding.label else finding.entry
    if finding.example is None:
        yield Text(f"{name}: " + finding.detail)
        return
    yield Text(f"{name}, at {finding.count:,} of its {counted(finding.out_of, 'turn')}. " + finding.detail)
    yield Paste(Message("  ", Mention("line", finding.example)))
