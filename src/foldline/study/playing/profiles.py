"""The `panel` and `profile` commands: what a profile shows at the end of a line."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from random import Random

from foldline.core.amounts import AmountLike
from foldline.core.errors import FileError, concerning
from foldline.core.files import PathLike, require_writable, write_text
from foldline.core.messages import Mention, Message
from foldline.core.results import HIDDEN, Result
from foldline.profile.display import Display, Offer, display
from foldline.profile.entries import Profile
from foldline.profile.panel import PanelText, Span
from foldline.profile.situation import Situation
from foldline.study.game.hand import find_hand
from foldline.study.spots.spot import read_decision
from foldline.table import Line

DEFAULT_FILE = "profile.toml"


@dataclass(frozen=True)
class PanelReport(Result):
    text: str
    visible: bool
    warnings: tuple[str, ...]
    spans: tuple[Span, ...] = field(metadata=HIDDEN)


@dataclass(frozen=True)
class ProfileReport(Result):
    to_act: str
    betbox: Decimal | None
    rule: str | None  # the first rule that applies
    script: Decimal | None  # its size, which is in the box unless another amount was given
    hotkeys: Mapping[str, Decimal | None]  # under each spelling in the file; None where the formula failed
    buttons: Mapping[str, Decimal | None]
    panels: tuple[str, ...]
    highlight: str | None
    errors: Mapping[str, str]  # by entry
    warnings: tuple[str, ...]
    display: Display = field(metadata=HIDDEN)


@dataclass(frozen=True)
class ProfileSummary(Result):
    rules: int
    hotkeys: int
    buttons: int
    panels: int
    highlights: int
    warnings: tuple[str, ...]
    profile: Profile = field(metadata=HIDDEN)


@dataclass(frozen=True)
class NewProfile(Result):
    file: str
    kind: str
    warnings: tuple[str, ...] = ()


def panel(
    text: str, line: Line | str, *, betbox: AmountLike | None = None, seed: int | None = None
) -> PanelReport:
    """A panel's text for the player to act. A hidden panel has none."""
    with concerning(argument="text"):
        parsed, rng = PanelText.parse(text), Random(seed)
    ended = read_decision(find_hand(line, rng=rng))
    variables = ended.table().decision(betbox).variables
    with concerning(argument="text"):
        visible = parsed.is_visible(variables)
        spans = parsed.spans(variables, rng) if visible else ()
    return PanelReport(
        "".join(span.text for span in spans), visible, (*ended.warnings, *parsed.warnings), spans
    )


def apply_profile(
    profile: Profile | PathLike,
    line: Line | str,
    *,
    betbox: AmountLike | None = None,
    seed: int | None = None,
) -> ProfileReport:
    """The bet box, hotkeys, buttons, panels and highlight for the player to act."""
    profile, rng = load_profile(profile), Random(seed)
    ended = read_decision(find_hand(line, rng=rng))
    table = ended.table()
    shown = display(profile, Situation.of(table, betbox), rng)
    sizes = [f"{name}: {said}" for name, size in shown.sizes() for said in size.warnings]
    keys = [key for key in profile.hotkeys if key.label in shown.hotkeys]
    failures = [f"{name}: " + error.cause for name, error in shown.errors.items()]
    return ProfileReport(
        to_act=table.setup.seats[table.hero],
        betbox=shown.betbox,
        rule=shown.rule.entry.name if shown.rule else None,
        script=_amount(shown.rule),
        hotkeys={key.typed: _amount(shown.hotkeys[key.label]) for key in keys},
        buttons={label: _amount(offer) for label, offer in shown.buttons.items()},
        panels=tuple(panel.text for panel in shown.panels),
        highlight=shown.highlight.color if shown.highlight else None,
        errors={name: str(error) for name, error in shown.errors.items()},
        warnings=(*ended.warnings, *profile.warnings, *sizes, *failures),
        display=shown,
    )


def load_profile(profile: Profile | PathLike) -> Profile:
    """Read a profile once, to use many times: a file, or else a shipped or saved one of that name."""
    from foldline.profile.file import SHIPPED, parse_profile, read_profile, shipped_text  # loads Pydantic
    from foldline.study.playing.saved_profiles import profile_path

    if isinstance(profile, Profile):
        return profile
    if isinstance(profile, str) and profile in SHIPPED and not Path(profile).is_file():
        return parse_profile(shipped_text(profile))
    with concerning(argument="profile"):
        return read_profile(profile_path(profile))


def check_profile(profile: Profile | PathLike) -> ProfileSummary:
    """Read a profile, refuse it if it is broken, and count its entries."""
    read = load_profile(profile)
    counts = [len(kind) for kind in (read.rules, read.hotkeys, read.buttons, read.panels, read.highlights)]
    rules, hotkeys, buttons, panels, highlights = counts
    warnings = read.warnings if any(counts) else ("The profile has no entries.",)
    return ProfileSummary(rules, hotkeys, buttons, panels, highlights, warnings, read)


def init_profile(path: PathLike = DEFAULT_FILE, kind: str = "cash") -> NewProfile:
    """Write a shipped profile to edit. It never replaces a file."""
    from foldline.profile.file import SHIPPED, shipped_text

    if path in SHIPPED:
        raise FileError(
            f"{path} is a kind of profile, not a file's name.",
            fix=Message("Use ", Mention("kind", str(path)), "."),
            argument="path",
        )
    with concerning("kind", argument="kind"):
        text = shipped_text(kind)
    with concerning(argument="path"):
        if require_writable(path).exists():
            raise FileError(f"{path} exists already, and is left as it is.", fix="Give another name.")
    write_text(path, text)
    return NewProfile(str(path), kind)


def _amount(offer: Offer | None) -> Decimal | None:
    return offer.size.amount if offer and offer.size else None
