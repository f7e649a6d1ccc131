"""The `hands` command: each hand of some histories as a line, and why any was skipped."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from foldline.core.cards import Cards
from foldline.core.errors import FileError
from foldline.core.results import Result
from foldline.core.work import Progress
from foldline.history.pipeline import PlayedText, process
from foldline.history.skips import SkipCount, SkipTally
from foldline.history.sources import Skipped, Source, find_hands
from foldline.table import Line


@dataclass(frozen=True)
class RealHand:
    file: str
    id: str
    site: str
    total_pot: Decimal  # with rake and house money, without uncalled bets
    rake: Decimal | None  # None where the history does not tell
    board: Cards  # the first run
    line: Line
    players: dict[str, str]  # names by seat
    cards: dict[str, Cards]  # the hole cards that are known, by seat
    hero: str | None  # a seat
    currency: str  # empty for chips
    time: datetime | None
    notes: tuple[str, ...]
    won: dict[str, Decimal] | None = None  # collected less put in, by seat; None where it cannot be told


@dataclass(frozen=True)
class Hands(Result):
    hands: tuple[RealHand, ...]
    skipped: tuple[Skipped, ...]
    warnings: tuple[str, ...] = ()
    skip_counts: tuple[SkipCount, ...] = ()


def read_hands(
    *paths: Source,
    text: str | None = None,
    encoding: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Hands:
    """Read files, folders, zip archives, `(name, binary stream)` pairs or pasted `text`.

    `encoding` is that of the files, where the guess is wrong.
    """
    if not paths and text is None:
        raise FileError(
            "There is nothing to read.",
            fix="Name a file, a folder or a zip archive, or paste text.",
            argument="paths",
        )
    results = list(process(find_hands(paths, text, progress, encoding), _describe, threads))
    skipped = tuple(result for result in results if isinstance(result, Skipped))
    return Hands(
        tuple(result for result in results if isinstance(result, RealHand)),
        skipped,
        skip_counts=SkipTally(skipped).counts(),
    )


def _describe(played: PlayedText) -> RealHand:
    hand = played.hand
    seated = zip(played.line.setup.seats, played.players, strict=True)
    players = {seat: name for seat, name in seated if name is not None}
    return RealHand(
        file=played.source.file,
        id=hand.id,
        site=hand.site,
        total_pot=played.total_pot,
        rake=played.rake,
        board=hand.board,
        line=played.line,
        players=players,
        cards={seat: hand.cards[name] for seat, name in players.items() if name in hand.cards},
        hero=next((seat for seat, name in players.items() if name == hand.hero), None),
        currency=hand.currency,
        time=hand.time,
        notes=played.notes,
        won=played.won_by_seat,
    )
