"""`review --all`: every decision of a player's stored hands, the costliest hands, and the leaks."""

import datetime
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from threading import Event

from foldline.core.cards import Cards, Street
from foldline.core.files import PathLike
from foldline.core.messages import advice
from foldline.core.results import HIDDEN, Result
from foldline.core.work import Reporter, duration, thread_count
from foldline.flops.runners import run_here, run_on_cluster, run_on_cores
from foldline.history import reviews
from foldline.history.database import connect, try_a_write
from foldline.history.disk_faults import UnwritableError
from foldline.history.facts import POT_TYPES
from foldline.history.pipeline import process
from foldline.history.records import Record, key_of, record_of
from foldline.history.reviews import Grade
from foldline.history.sources import find_hands
from foldline.history.store import PlayerHand, Store
from foldline.study.leaks.importing import import_hands
from foldline.study.leaks.report_selection import Choice, Selection, check_limit, stored_selection
from foldline.study.reviews.hand_job import HandJob

LEAKS = 3
TOURNAMENT = "tournament"

_FEW_HANDS = 8  # they are done in about the time that workers take to start
_PREFLOP_POTS = ("unraised", *POT_TYPES[1:])  # a pot is not limped until it is over
_NOISE = "Each grade has a solve's error, so even faultless play shows a small loss."


@dataclass(frozen=True)
class Mistake:
    action: int  # its place in the line's actions
    street: Street
    played: str
    best: str
    kind: str
    ev_lost_bb: float


@dataclass(frozen=True)
class CostlyHand:
    key: str
    line: str
    seat: str
    cards: Cards
    ev_lost_bb: float
    won_bb: float | None
    ungraded: int
    costliest: Mistake | None


@dataclass(frozen=True)
class Loss:
    """The mistakes of one group."""

    name: str
    mistakes: int
    ev_lost_bb: float
    bb_per_100: float
    key: str  # of the hand with the costliest of them


@dataclass(frozen=True, kw_only=True)
class SessionReview(Result):
    hands: tuple[CostlyHand, ...]  # the costliest first
    ev_lost_bb: float
    ev_lost_bb_per_100: float | None
    graded: int  # decisions
    ungraded: int
    reviewed: int  # hands, this time
    reused: int
    left: int  # not reviewed yet
    leaks: tuple[Loss, ...] = field(metadata=HIDDEN)  # the largest few, in words
    losses: Mapping[str, tuple[Loss, ...]]  # by street, seat, pot_type and kind
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    listed: int | None = field(default=None, metadata=HIDDEN)  # hands that were asked for


def review_all(
    text: str | None = None,
    *,
    db: PathLike | None = None,
    street: Choice = None,
    against: Choice = None,
    size: Choice = None,
    relative: Choice = None,
    seat: Choice = None,
    pot_type: Choice = None,
    players: Choice = None,
    stakes: Choice = None,
    site: Choice = None,
    date: str | datetime.date | None = None,
    since: str | datetime.date | None = None,
    until: str | datetime.date | None = None,
    who: str | None = None,
    player: str | None = None,
    where: str | None = None,
    limit: int | None = None,
    stored_only: bool = False,
    scheduler: str | None = None,
    threads: int | None = None,
    progress: Reporter | None = None,
    stop: Event | None = None,
) -> SessionReview:
    """Review hero's stored hands, or `player`'s, that pass `report`'s filters. Each is stored as it ends.

    `text` is hand histories, which are imported first, and then only they count. `stored_only` reviews
    nothing new. Setting `stop` gives what is done so far. `limit` is the most hands to list.
    """
    spot = {"street": street, "against": against, "size": size, "relative": relative, "seat": seat}
    game = {"pot_type": pot_type, "players": players, "stakes": stakes, "site": site}
    rest = {"date": date, "since": since, "until": until, "who": who, "player": player, "where": where}
    selection, cores = Selection.read(spot | game | rest), thread_count(threads)
    if limit is not None:
        check_limit(limit)
    keys, warnings = (None, []) if text is None else _imported(text, db, cores)
    with Store.open(db, progress and (lambda done: progress(done, "updating the store"))) as store:
        selection = stored_selection(store, selection)
        chosen = [
            hand
            for hand in store.played(selection.filters, selection.where)
            if keys is None or hand.key in keys
        ]
        before = reviews.reviewed(store.connection)
    known = [hand for hand in chosen if hand.cards]
    missing = [] if stored_only else [hand for hand in known if (hand.number, hand.player) not in before]
    if missing and (refusal := _refusal(db)):
        if len(missing) == len(known):
            raise refusal
        warnings.append(f"{len(missing):,} of the hands are left without a review. " + refusal.cause)
        missing = []
    failures = _review(missing, db, scheduler, cores, progress, stop) if missing else Counter[str]()
    warnings += [f"{count:,} of the hands could not be reviewed: {why}" for why, count in failures.items()]
    warnings += _unknown(chosen, known, selection)
    with Store.open(db) as store:
        return _summed(store, known, before, limit, warnings)


def _refusal(db: PathLike | None) -> UnwritableError | None:
    """Why no review could be kept."""
    try:
        with connect(db, write=True) as connection:
            try_a_write(connection)
    except UnwritableError as error:
        return error
    return None


def _imported(text: str, db: PathLike | None, cores: int) -> tuple[set[str], list[str]]:
    added = import_hands(text=text, db=db, threads=cores)
    records = (each for each in process(find_hands((), text), record_of, cores) if isinstance(each, Record))
    said = [f"{added.imported:,} of these hands were added to the store."] * bool(added.imported)
    said += [f"{added.skipped:,} were skipped, the first because: {skip.reason}" for skip in added.skips[:1]]
    return {key_of(record.digest) for record in records}, said


def _review(
    hands: Sequence[PlayerHand],
    db: PathLike | None,
    scheduler: str | None,
    cores: int,
    progress: Reporter | None,
    stop: Event | None,
) -> Counter[str]:
    """Gives the reasons of those that failed."""
    jobs = {HandJob(hand.key, hand.line, hand.seat, hand.cards or ()): hand for hand in hands}
    if scheduler:
        finished = run_on_cluster(list(jobs), scheduler)
    else:
        finished = (run_on_cores if cores > 1 and len(jobs) > _FEW_HANDS else run_here)(list(jobs), cores)
    failures, started = Counter[str](), time.monotonic()
    if progress:
        progress(0, f"0 of {len(jobs):,} hands")
    with connect(db, write=True) as connection, closing(finished):
        for count, (job, answer) in enumerate(finished, 1):
            if isinstance(answer, str):
                failures[answer] += 1
            else:
                reviews.keep(
                    connection, jobs[job].number, jobs[job].player, answer["grades"], answer["ungraded"]
                )
            if progress:
                left = duration((time.monotonic() - started) * (len(jobs) / count - 1))
                progress(count / len(jobs), f"{count:,} of {len(jobs):,} hands, about {left} left")
            if stop and stop.is_set():
                break
    return failures


def _unknown(chosen: Sequence[PlayerHand], known: Sequence[PlayerHand], selection: Selection) -> list[str]:
    if not chosen and "player" not in selection.chosen:
        return [advice("No hand of hero's matches. If the hands name no hero, give {player}.")]
    if not chosen:
        return ["No hand matches. Drop a filter."]
    hidden = len(chosen) - len(known)
    return [f"The player's cards are not known in {hidden:,} of these hands, which are left out."] * bool(
        hidden
    )


def _summed(
    store: Store,
    known: Sequence[PlayerHand],
    before: Mapping[tuple[int, str], reviews.Reviewed],
    limit: int | None,
    warnings: Sequence[str],
) -> SessionReview:
    results = reviews.reviewed(store.connection)
    done = {place: hand for hand in known if (place := (hand.number, hand.player)) in results}
    made = [(done[place], grade) for place, grade in reviews.mistakes(store.connection) if place in done]
    worst = {(hand.number, hand.player): grade for hand, grade in reversed(made)}
    ranked = sorted(done, key=lambda place: -results[place].lost_bb)[:limit]
    lost, reused = sum(results[place].lost_bb for place in done), sum(place in before for place in done)

    def by(name: Callable[[PlayerHand, Grade], str]) -> tuple[Loss, ...]:
        return _losses(((name(hand, grade), hand, grade) for hand, grade in made), len(done))

    games = {hand.stakes == TOURNAMENT for hand in done.values()}
    return SessionReview(
        hands=tuple(_costly(done[place], results[place], worst.get(place)) for place in ranked),
        ev_lost_bb=lost,
        ev_lost_bb_per_100=100 * lost / len(done) if done else None,
        graded=sum(results[place].graded for place in done),
        ungraded=sum(results[place].ungraded for place in done),
        reviewed=len(done) - reused,
        reused=reused,
        left=len(known) - len(done),
        leaks=by(_leak)[:LEAKS],
        losses={
            "street": by(lambda _, grade: str(Street(grade.street))),
            "seat": by(lambda _, grade: grade.seat),
            "pot_type": by(lambda _, grade: _pot(grade)),
            "kind": by(lambda _, grade: grade.kind),
        },
        notes=(
            *[_NOISE] * bool(done),
            *["Tournament hands are graded in chips, since no history gives the prizes."] * (True in games),
            *[advice("These are cash and tournament hands. {stakes} picks one kind.")] * (len(games) > 1),
        ),
        warnings=tuple(warnings),
        listed=limit,
    )


def _costly(hand: PlayerHand, result: reviews.Reviewed, worst: Grade | None) -> CostlyHand:
    mistake = worst and Mistake(
        worst.action, Street(worst.street), worst.played, worst.best, worst.kind, worst.lost_bb
    )
    return CostlyHand(
        hand.key,
        hand.line,
        hand.seat,
        hand.cards or (),
        result.lost_bb,
        hand.won_bb,
        result.ungraded,
        mistake,
    )


def _losses(named: Iterable[tuple[str, PlayerHand, Grade]], hands: int) -> tuple[Loss, ...]:
    """`named` has the costliest first, and so has the answer."""
    groups, keys = defaultdict(list), dict[str, str]()
    for name, hand, grade in named:
        groups[name].append(grade.lost_bb)
        keys.setdefault(name, hand.key)
    losses = (
        Loss(name, len(each), sum(each), 100 * sum(each) / hands, keys[name]) for name, each in groups.items()
    )
    return tuple(sorted(losses, key=lambda loss: -loss.ev_lost_bb))


def _pot(grade: Grade) -> str:
    return (POT_TYPES if grade.street else _PREFLOP_POTS)[grade.pot_type]


def _leak(_hand: PlayerHand, grade: Grade) -> str:
    when = f"on the {Street(grade.street)}" if grade.street else "before the flop"
    return f"{grade.kind.capitalize()} {when}, in {_pot(grade)} pots"
