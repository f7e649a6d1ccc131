"""`audit`: a profile's faults over many turns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from foldline.core.errors import HandError
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.core.results import Result
from foldline.core.work import Progress
from foldline.history.records import StoredHand
from foldline.history.store import Store
from foldline.profile.entries import Profile
from foldline.study.playing.audit_findings import Auditor, Finding
from foldline.study.playing.profiles import load_profile
from foldline.study.playing.usual_spots import usual_spots
from foldline.table import Line

MAX_HANDS = 10_000

_REPORT_EVERY = 100  # turns


@dataclass(frozen=True)
class Audit(Result):
    turns: int
    hands: int | None  # None for the usual spots
    findings: tuple[Finding, ...]
    fired: Mapping[str, int]  # by entry
    warnings: tuple[str, ...]


def audit(
    profile: Profile | PathLike,
    *,
    hands: bool = False,
    db: PathLike | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Audit:
    """Try a profile on a spread of usual spots or, with `hands`, at hero's turns in the imported hands.

    `seed` is for random formulas: the spots are always the same.
    """
    profile = load_profile(profile)
    auditor, warnings = Auditor(profile, Random(seed)), list(profile.warnings)
    stored = _hero_hands(db, warnings) if hands else []
    lines: Sequence[Line] = list(_hero_turns(stored)) if hands else usual_spots()
    if not lines:
        raise HandError(
            "Hero has no turn in the imported hands.", fix="Import hands that you played.", argument="hands"
        )
    if db is not None and not hands:
        warnings.append(advice("The store was not read: add {hands} to audit your own hands."))
    for done, line in enumerate(lines, 1):
        auditor.watch(line)
        if progress and (done % _REPORT_EVERY == 0 or done == len(lines)):
            progress(done / len(lines))
    fired = {entry.name: auditor.fired[entry.name] for entry in auditor.entries}
    return Audit(auditor.turns, len(stored) if hands else None, auditor.findings(), fired, tuple(warnings))


def _hero_hands(db: PathLike | None, warnings: list[str]) -> list[StoredHand]:
    with Store.open(db) as store:
        stored = list(store.hands(with_hero=True, limit=MAX_HANDS + 1))
    if len(stored) > MAX_HANDS:
        warnings.append(f"Only the last {MAX_HANDS:,} hands imported were tried.")
    return stored[:MAX_HANDS]


def _hero_turns(hands: Iterable[StoredHand]) -> Iterator[Line]:
    for hand in hands:
        hero = hand.players.index(hand.hero)
        yield from (hand.line.up_to(at) for at, action in enumerate(hand.line.actions) if action.seat == hero)
