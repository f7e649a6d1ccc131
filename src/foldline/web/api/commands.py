"""The commands of the API. A new one is a line in `COMMANDS`, and any new argument a line in `ARGUMENTS`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any

from foldline.core.errors import FileError, quoted
from foldline.core.results import Result
from foldline.profile.file import SHIPPED, parse_profile, shipped_text
from foldline.study.calculators.bet import bet
from foldline.study.calculators.call import call
from foldline.study.calculators.chart import chart
from foldline.study.calculators.plan import plan
from foldline.study.calculators.raising import raise_to
from foldline.study.cards.defence import defend
from foldline.study.cards.equity_report import equity
from foldline.study.cards.outs import outs
from foldline.study.cards.range_report import describe_range
from foldline.study.leaks.hands import read_hands
from foldline.study.playing.profiles import apply_profile, check_profile, panel
from foldline.study.reads.exploit import exploit
from foldline.study.reviews.review import review
from foldline.study.solving.compare import compare
from foldline.study.solving.solve import solve
from foldline.study.spots.spot import Spot
from foldline.web.api.body import ShapeError
from foldline.web.api.time_limit import allowed_seconds, timed


@dataclass(frozen=True)
class Command:
    run: Callable[..., Result]
    summary: str
    required: str  # names from ARGUMENTS
    optional: str
    solves: bool = False  # waits its turn, and is given `stop`, which is set when the caller hangs up


def _spot(line: str, betbox: str | None = None, seed: int | None = None, **rest: Any) -> Result:
    return Spot.parse(line, betbox=betbox, seed=seed).study(**rest)


def _range(**given: Any) -> Result:
    return describe_range(given.pop("range"), **given)


def _equity(ranges: Sequence[str], **rest: Any) -> Result:
    return equity(*ranges, **rest)


def _defend(**given: Any) -> Result:
    return defend(given.pop("range"), **given)


def _profile(profile: str, line: str | None = None, **rest: Any) -> Result:
    if profile not in SHIPPED and not {"=", "\n", "{"} & set(profile):
        cause = f"{quoted(profile)} is not a profile's text, and no request may name a file."
        raise FileError(cause, fix=f"Send the text itself, or the name {' or '.join(SHIPPED)}.")
    read = parse_profile(shipped_text(profile) if profile in SHIPPED else profile)
    return check_profile(read) if line is None else apply_profile(read, line, **rest)


def _solve(stop: Event, time_limit: str | None = None, **rest: Any) -> Result:
    seconds = allowed_seconds(time_limit)
    result: Result = solve(stop=stop, time_limit=seconds, **rest)
    return result


def _exploit(sizes: Sequence[str] = (), **rest: Any) -> Result:
    if len(sizes) > 1:
        raise ShapeError("size: a read is about one wager.", fix="Give one size.")
    return exploit(size=sizes[0] if sizes else None, **rest)


_GAME = "pot stack bb rake rake_cap"
_WAGER = f"size {_GAME} equity folds opponents hand board calls villain_range street seed threads explain"
_FACED = "invested villain_invested"
_SPOT = "size hand hero_range villain_range calls folds from betbox seed threads"
_SOLVE = (
    "spot line tree from oop_range ip_range hero_range villain_range target iterations time threads"
    " compress memory dry_run node export"
)
_STUDY = "line stored from hero_range villain_range target time threads"
_AT_NODE = f"spot {_STUDY} tree oop_range ip_range node"
_READ = f"{_AT_NODE} read folds bluffs row sample size"

COMMANDS = {
    "spot": Command(_spot, "The price, the defence and the EV of any size", "line", _SPOT),
    "range": Command(_range, "Count a range, and write it back", "range", "board dialect"),
    "equity": Command(_equity, "Each range's share of the pot", "ranges", "board dead accuracy seed threads"),
    "defend": Command(
        _defend, "The hands that continue", "range facing", f"pot board vs {_FACED} stack threads"
    ),
    "bet": Command(partial(bet, sizes=()), "The folds that a bet needs", "", _WAGER),
    "raise": Command(
        partial(raise_to, sizes=()), "Both sides of a raise", "facing", f"{_WAGER} {_FACED} villain_equity"
    ),
    "call": Command(
        call, "MDF and pot odds", "facing", f"{_GAME} {_FACED} equity bluffs outs street explain"
    ),
    "chart": Command(chart, "Folds needed, MDF and pot odds for the usual sizes", "", f"size {_GAME} seed"),
    "plan": Command(plan, "Bets over the streets left", "stack", "pot streets size bb seed"),
    "outs": Command(outs, "Every next card against a range", "hand board vs", "threads"),
    "panel": Command(panel, "A panel's text at the end of a line", "text line", "betbox seed"),
    "profile": Command(_profile, "Check a profile, or apply it to a line", "profile", "line betbox seed"),
    "solve": Command(_solve, "Solve a heads-up flop, turn or river", "", _SOLVE, solves=True),
    "compare": Command(timed(compare), "The EV given up by keeping one size", "size", _AT_NODE, solves=True),
    "review": Command(
        timed(review), "The EV lost at each decision of a hand", "", f"{_STUDY} seat hand", solves=True
    ),
    "exploit": Command(timed(_exploit), "The best answer to a read, and its risk", "", _READ, solves=True),
    "hands": Command(read_hands, "Check hand histories, and give each hand as a line", "text", "threads"),
}
