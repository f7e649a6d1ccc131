"""A weighted range: how often a player holds each of the 1,326 combos."""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from foldline.core.arguments import checked
from foldline.core.cards import Cards, CardsLike, format_cards, parse_board, parse_cards
from foldline.core.errors import RangeError, quoted
from foldline.core.results import Displayable
from foldline.ranges import printing
from foldline.ranges.classes import class_mask, starts_with_class
from foldline.ranges.combos import CELL_COMBOS, COMBO_NAMES, COMBOS, Weights, blocked_by, combo_index
from foldline.ranges.parsing import read_hands
from foldline.ranges.sources import Source, find_source, is_saved

MAX_RANGE_CHARACTERS = 500_000  # room for every combo with the longest weight that can be printed

_Parts: TypeAlias = tuple[Weights, tuple[str, ...], str | None, bool]  # what `_hold` takes

_EVERY_HAND = (
    "Classes alone take in every hand that fits, even one that is folded before the flop."
    " To narrow a range, put it first, as in btn-open & top pair+."
)
_NOISE = 1e-9  # how far arithmetic may carry a weight beyond 0 or 1


class Range(Displayable):
    """Hands with weights from 0 to 1, such as `Range("QQ+,AKs,AQo:0.5")`. It never changes.

    The text may also be a name (`btn-open`) or a file (`@button.txt`).
    A `board` removes the combos that it blocks, and allows classes: `22+,AT+ & top pair+`.
    Classes alone are every hand in them.
    """

    __slots__ = ("_is_filter", "_name", "_warnings", "_weights")

    def __init__(self, text: str = "", board: CardsLike = ()) -> None:
        self._hold(*_read(text, parse_board(board)))

    @staticmethod
    def of(hands: "RangeLike", board: CardsLike = ()) -> "Range":
        """A range from text or from a range, without the combos that `board` blocks."""
        return hands.without(parse_board(board)) if isinstance(hands, Range) else Range(hands, board)

    @staticmethod
    def from_weights(weights: ArrayLike) -> "Range":
        """A range from 1,326 weights in PioSOLVER's order."""
        return _holding(_checked(weights), ())

    def _hold(self, weights: Weights, warnings: tuple[str, ...], name: str | None, is_filter: bool) -> None:
        # An array over bytes cannot be made writable again. Adding zero turns -0.0 into 0.0 for the hash.
        self._weights: Weights = np.frombuffer((weights + 0.0).tobytes())
        self._warnings = warnings
        self._name = name
        self._is_filter = is_filter

    @property
    def name(self) -> str | None:
        """The name that it was read from, unless hand classes then narrowed it."""
        return self._name

    @property
    def is_filter(self) -> bool:
        """Whether it was typed as hand classes with no range, so that it may narrow a range in play."""
        return self._is_filter

    @property
    def weights(self) -> Weights:
        """Each combo's weight, in PioSOLVER's order. Read-only."""
        return self._weights

    @property
    def combos(self) -> float:
        """The number of combos, each counted by its weight."""
        return math.fsum(self._weights.tolist())

    @property
    def warnings(self) -> tuple[str, ...]:
        """How ambiguous parts of the text were read."""
        return self._warnings

    @property
    def text(self) -> str:
        """Compact text that reads back as the same weights."""
        return printing.compact(self._weights)

    def text_on(self, board: CardsLike) -> str:
        """Shorter text that is right on this board: `77`, not the three combos that a seven leaves."""
        return printing.compact(self._weights, blocked_by(board))

    @checked
    def export(self, dialect: str) -> str:
        """Text for `pio`, `pio-weights`, `gto+`, `flopzilla`, `gto-wizard` or `equilab`."""
        return printing.export(self._weights, dialect)

    def by_combo(self) -> dict[str, float]:
        """The weight of each combo that has one, in the order of the grid."""
        weights = self._weights.tolist()
        return {
            COMBO_NAMES[combo]: weights[combo] for cell in CELL_COMBOS for combo in cell if weights[combo]
        }

    def without(self, cards: CardsLike) -> "Range":
        """The range less every combo that holds one of `cards`."""
        weights = np.where(blocked_by(cards), 0.0, self._weights)
        return _holding(weights, self._warnings, self._name, self._is_filter)

    def rounded(self, places: int = 2) -> "Range":
        """The range with its weights rounded, for display."""
        return _holding(
            np.array([round(weight, places) for weight in self._weights.tolist()]), self._warnings
        )

    def require_hands(self, name: str, cards: CardsLike = ()) -> None:
        """Refuse a range that has no hand once `cards` are dealt. The error speaks of `name`."""
        dealt = parse_cards(cards)
        if not self:
            why = f": it has no hand that can be dealt with {format_cards(dealt, ' ')}" if dealt else ""
            raise RangeError(f"{name} is empty{why}.", fix="Give it at least one hand, such as QQ+ or AhKh.")
        if not self.without(dealt):
            blockers = [card for card in dealt if self._weights[blocked_by([card])].any()]
            cause = (
                f"{name} is empty: all of {quoted(self.text)} is blocked by {format_cards(blockers, ' ')}."
            )
            raise RangeError(cause, fix="A card can be dealt only once. Change the range or the cards.")

    def __getitem__(self, hand: CardsLike) -> float:
        return float(self._weights[combo_index(hand)])

    def __contains__(self, hand: CardsLike) -> bool:
        return self[hand] > 0

    __iter__ = None  # or Python would iterate by calling __getitem__ with numbers

    def __bool__(self) -> bool:
        return bool(self._weights.any())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Range):
            return NotImplemented
        return bool(np.array_equal(self._weights, other._weights))

    def __hash__(self) -> int:
        return hash(self._weights.tobytes())

    def __reduce__(self) -> tuple[Callable[..., "Range"], _Parts]:
        return _holding, (self._weights, self._warnings, self._name, self._is_filter)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Range({self.text!r})"


RangeLike: TypeAlias = Range | str


def _holding(
    weights: Weights, warnings: tuple[str, ...], name: str | None = None, is_filter: bool = False
) -> Range:
    hands = Range.__new__(Range)
    hands._hold(weights, warnings, name, is_filter)
    return hands


def is_class_list(text: str) -> bool:
    """Whether the text is classes alone, such as `set, draw`. A saved range of that name comes first."""
    first = text.partition("&")[0]
    return starts_with_class(first) and not is_saved(first)


def _read(text: str, board: Cards, *, look_up: bool = True) -> _Parts:
    if not isinstance(text, str):
        fix = "Type it as 'QQ+,AKs', or give numbers to Range.from_weights."
        raise RangeError(f"A range is text, not {type(text).__name__}.", fix=fix)
    if len(text) > MAX_RANGE_CHARACTERS:
        raise RangeError(f"The range is too long: the limit is {MAX_RANGE_CHARACTERS:,} characters.")
    if is_class_list(text):
        return class_mask(text, board).astype(np.float64), (_EVERY_HAND,), None, True
    hands, ampersand, classes = text.partition("&")
    try:
        source = find_source(hands) if look_up else None
        if source is None:
            weights, warnings = (
                (np.ones(COMBOS), ()) if ampersand and not hands.strip() else read_hands(hands)
            )
    except RangeError as error:
        error.text = text
        raise
    if source is not None:
        weights, warnings = _read_source(source, board)
    if ampersand:
        try:
            weights *= class_mask(classes, board)
        except RangeError as error:
            error.text, error.at = text, len(hands) + (0 if error.at is None else error.at + 1)
            raise
    return (
        np.where(blocked_by(board), 0.0, weights),
        warnings,
        source.name if source and not ampersand else None,
        bool(ampersand) and not hands.strip(),
    )


def _read_source(source: Source, board: Cards) -> tuple[Weights, tuple[str, ...]]:
    try:
        # A file names no other file or range, so there can be no loop.
        weights, warnings, *_ = _read(source.text, board, look_up=False)
    except RangeError as error:
        error.line = None if error.at is None else len(source.text[: error.at + 1].splitlines())
        error.cause = source.place + (f", line {error.line}: " if error.line else ": ") + error.cause
        raise
    return weights, warnings


def _checked(weights: ArrayLike) -> Weights:
    try:
        array = np.asarray(weights, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise RangeError("Weights must be numbers from 0 to 1, one for each of the 1,326 combos.") from None
    if array.shape != (COMBOS,):
        raise RangeError(f"A range has 1,326 weights in one row, not an array of shape {array.shape}.")
    valid = (array >= -_NOISE) & (array <= 1 + _NOISE)
    if not valid.all():
        combo = int(valid.argmin())
        raise RangeError(f"A weight is from 0 to 1, but {COMBO_NAMES[combo]} has {array[combo]}.")
    return array.clip(0.0, 1.0)
