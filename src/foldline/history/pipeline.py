"""From a hand's text to a hand that adds up, one at a time or on every core."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from foldline.core.errors import FoldlineError, HandError, quoted
from foldline.core.work import thread_count
from foldline.history.hand import Hand
from foldline.history.reading import MAX_HAND_CHARACTERS, UNREAD_DATE, SkipError, SkipKind, is_dated
from foldline.history.replay import Played, replay
from foldline.history.sites import readers
from foldline.history.sources import find_hands
from foldline.history.splitting import HandOrSkip, HandText, Skipped, other_language
from foldline.history.workers import map_in_workers

_T = TypeVar("_T")
_In = TypeVar("_In")

_BATCH_HANDS = 250
_BATCH_CHARACTERS = 1_000_000
_STAGE_HANDS = 25
_FEW_BATCHES = 6  # this many are read in about the time that workers take to start
_ID_CHARACTERS = 80
_PLAIN_PUNCTUATION = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")


@dataclass(frozen=True, slots=True)
class PlayedText(Played):
    """A hand that adds up, with the file and the text that it came from."""

    source: HandText


def read_hand(hand_text: HandText, *, unfinished: bool = False) -> PlayedText | Skipped:
    """The hand, or the reason why it cannot be trusted."""
    return _attempt(partial(_play, unfinished=unfinished), hand_text, hand_text)


def hand_from_text(text: str, *, unfinished: bool = False) -> PlayedText:
    """One pasted hand. Raises HandError when there is none, when there are more, or when it is unsound."""
    first, *more = islice(find_hands((), text), 2)
    if more:
        raise HandError("The text holds more than one hand.", fix="Paste one hand at a time.")
    if isinstance(first, Skipped):
        raise HandError(first.reason, fix="Paste one hand, from its first line.")
    played = read_hand(first, unfinished=unfinished)
    if isinstance(played, Skipped):
        raise HandError(played.reason)
    return played


def process(
    found: Iterable[HandOrSkip], work: Callable[[PlayedText], _T], threads: int | None = None
) -> Iterator[_T | Skipped]:
    """`work` of each hand that adds up, and each skip, in order. A fault in `work` skips that hand.

    To run on every core, `work` must be importable from a module, and its results must pickle.
    """
    return _process(_batches(found), partial(_work_through, work), thread_count(threads))


def _process(
    batches: Iterator[list[HandOrSkip]], job: Callable[[list[HandOrSkip]], list[_T]], workers: int
) -> Iterator[_T]:
    first = list(islice(batches, _FEW_BATCHES + 1 if workers > 1 else 0))
    every = chain(first, batches)
    for results in map_in_workers(job, every, workers) if len(first) > _FEW_BATCHES else map(job, every):
        yield from results


def _batches(found: Iterable[HandOrSkip]) -> Iterator[list[HandOrSkip]]:
    batch, characters = [], 0
    for item in found:
        batch.append(item)
        characters += len(item.text) if isinstance(item, HandText) else 0
        if len(batch) == _BATCH_HANDS or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A batch makes many objects that are soon freed, and searching them for cycles is wasted."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@_collector_paused()
def _work_through(work: Callable[[PlayedText], _T], batch: list[HandOrSkip]) -> list[_T | Skipped]:
    """A few hands go through each stage together, so that its code stays in the processor's cache."""
    results: list[_T | Skipped] = []
    for start in range(0, len(batch), _STAGE_HANDS):
        items = batch[start : start + _STAGE_HANDS]
        hands = [_first_reading(item) for item in items]
        played = [
            item if isinstance(item, Skipped) else _attempt(partial(_play, hand=hand), item, item)
            for item, hand in zip(items, hands, strict=True)
        ]
        results += [one if isinstance(one, Skipped) else _attempt(work, one, one.source) for one in played]
    return results


def _first_reading(item: HandOrSkip) -> Hand | None:
    """Nothing where there is any fault: `_play` then reads the hand itself, and gives the reason."""
    if isinstance(item, Skipped) or len(item.text) > MAX_HAND_CHARACTERS:
        return None
    try:
        return readers()[item.site].read(item.text)
    except Exception:
        return None


def _attempt(step: Callable[[_In], _T], given: _In, source: HandText) -> _T | Skipped:
    try:
        return step(given)
    except FoldlineError as error:
        reason, kind = error.cause, error.kind if isinstance(error, SkipError) else SkipKind.GARBLED
    except RecursionError:
        reason, kind = "The nesting of the hand's values is too deep.", SkipKind.GARBLED
    except MemoryError:
        raise
    except Exception as error:  # one odd hand must not cost the million after it
        reason = f"This is Foldline's fault, not the hand's. Please report it: {quoted(repr(error))}."
        kind = SkipKind.OUR_FAULT
    return Skipped(source.file, _id_of(source), reason, kind)


def _play(source: HandText, hand: Hand | None = None, *, unfinished: bool = False) -> PlayedText:
    if len(source.text) > MAX_HAND_CHARACTERS:
        raise SkipError(
            f"The hand is too long: the limit is {MAX_HAND_CHARACTERS:,} characters.", SkipKind.TOO_LONG
        )
    played = _replay_text(source.site, source.text, hand, unfinished)
    return PlayedText(
        played.hand,
        played.line,
        played.players,
        played.total_pot,
        played.rake,
        played.notes,
        source,
        won=played.won,
    )


def _replay_text(site: str, text: str, hand: Hand | None, unfinished: bool) -> Played:
    read = readers()[site].read
    try:
        return _replayed(hand or read(text), text, unfinished)
    except FoldlineError:
        # A forum or a word processor curls the punctuation. It is a second try because a name may be curly.
        if (plain := text.translate(_PLAIN_PUNCTUATION)) != text:
            with suppress(FoldlineError):
                return _replayed(read(plain), plain, unfinished)
        if reason := other_language(text):
            raise SkipError(reason, SkipKind.OTHER_LANGUAGE) from None
        raise


def _replayed(hand: Hand, text: str, unfinished: bool) -> Played:
    if hand.time is None and is_dated(hand.site, text):
        hand.notes += (UNREAD_DATE,)
    try:
        return replay(hand, unfinished=unfinished)
    except SkipError:
        raise
    except FoldlineError as error:
        raise SkipError(error.cause, SkipKind.UNSOUND) from None


def _id_of(source: HandText) -> str:
    try:
        return readers()[source.site].hand_id(source.text)[:_ID_CHARACTERS]
    except Exception:  # the reader has just failed on this text, and may again
        return ""
