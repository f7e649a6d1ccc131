"""One hand to study, from wherever the player has it: a line, a pasted history, or the store."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from foldline.core.cards import Cards
from foldline.core.errors import FoldlineError
from foldline.core.files import PathLike
from foldline.table import Line


@dataclass(frozen=True)
class FoundHand:
    line: Line
    hero: str | None = None  # a seat, where the history names its owner
    cards: Mapping[str, Cards] = field(default_factory=dict)  # by seat


def find_hand(
    text: Line | str | None = None, stored: str | None = None, db: PathLike | None = None
) -> FoundHand:
    """`text` is a line, or a history as a site prints it. `stored` is the key of an imported hand."""
    if (text is None) == (stored is None):
        cause = (
            f"Give a line, a hand history or the key of a stored hand{'' if text is None else ', not two'}."
        )
        raise FoldlineError(
            cause, fix="Such as '6max 0.5/1: BTN r2.5, BB c | Kh7h2c x, b2, c', or --stored KEY."
        )
    if stored is not None:
        from foldline.history.store import Store

        with Store.open(db) as store:
            kept = store.hand(stored)
        return _seated(kept.line, kept.players, kept.hero, kept.cards)
    if isinstance(text, str) and is_history(text):
        from foldline.history.pipeline import hand_from_text

        played = hand_from_text(text)
        return _seated(played.line, played.players, played.hand.hero, played.hand.cards)
    return FoundHand(text if isinstance(text, Line) else Line.parse(text or ""))


def is_history(text: str) -> bool:
    from foldline.history.misfits import other_language
    from foldline.history.sites import readers

    return any(reader.recognises(text) for reader in readers().values()) or bool(other_language(text))


def _seated(
    line: Line, players: tuple[str | None, ...], hero: str | None, cards: Mapping[str, Cards]
) -> FoundHand:
    seats = {name: seat for name, seat in zip(players, line.setup.seats, strict=True) if name is not None}
    return FoundHand(
        line, seats.get(hero or ""), {seats[name]: held for name, held in cards.items() if name in seats}
    )
