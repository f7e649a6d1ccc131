"""The `range` command: what a range holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from foldline.core.cards import Cards, CardsLike
from foldline.core.errors import concerning
from foldline.core.results import HIDDEN, Result
from foldline.ranges import Range, RangeLike
from foldline.ranges.classes import Draw, Made, class_mask
from foldline.ranges.combos import blocked_by
from foldline.study.inputs import read_board


@dataclass(frozen=True)
class RangeReport(Result):
    combos: float
    share: float  # of all the hands that can be dealt beside the board
    text: str
    weights: Mapping[str, float]
    board: Cards
    classes: Mapping[str, float]  # combos in each hand class on the board
    warnings: tuple[str, ...]
    range: Range = field(metadata=HIDDEN)


def describe_range(
    range: RangeLike,  # noqa: A002 - the player's word
    board: CardsLike = "",
    *,
    dialect: str | None = None,
) -> RangeReport:
    """Count a range, by hand class when there is a board, and print it back, in `dialect` if given."""
    cards = read_board(board)
    with concerning(argument="range"):
        hands = Range.of(range, cards)
    names = [str(kind) for kind in (*reversed(Made), *Draw)] if cards else []
    classes = {name: float(hands.weights @ class_mask(name, cards)) for name in names}
    return RangeReport(
        combos=hands.combos,
        share=hands.combos / int((~blocked_by(cards)).sum()),
        text=hands.export(dialect) if dialect else hands.text,
        weights=hands.by_combo(),
        board=cards,
        classes={name: combos for name, combos in classes.items() if combos},
        warnings=hands.warnings,
        range=hands,
    )
