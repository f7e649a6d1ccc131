"""The `defend` command: how much of a range continues against a wager, and which hands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from foldline.core.amounts import AmountLike, format_amount
from foldline.core.cards import Cards, CardsLike, Street
from foldline.core.errors import RangeError
from foldline.core.results import HIDDEN, Result
from foldline.odds import Wager
from foldline.ranges import Range, RangeLike
from foldline.ranges.classes import classify
from foldline.ranges.combos import CELL_NAMES, CELL_OF, COMBO_CARDS, COMBO_NAMES
from foldline.showdown.defence import TIE, Ranking
from foldline.study.facing import Stakes, mdf_cautions
from foldline.study.inputs import read_board, read_range

AGAINST_RANDOM = "No betting range was given, so hands are ranked against a random hand."
CALLED_ALREADY = (
    "Another player has called, so a bluff has failed already. The defence is your part of the MDF,"
    " less the hands that lack the price against all who are in."
)


@dataclass(frozen=True)
class DefendingHand:
    weight: float
    equity: float
    defend: float  # how often it continues, from 0 to 1


@dataclass(frozen=True)
class Boundary:
    """The weakest hand that continues."""

    hand: str
    hand_class: str
    equity: float
    defend: float


@dataclass(frozen=True)
class Defence(Result):
    mdf: float
    call_equity: float
    pot_odds: float
    combos: float
    defended: float
    profitable: float  # combos whose call pays at showdown against the betting range
    text: str  # the defending range, to paste
    weakest: Boundary
    hands: Mapping[str, DefendingHand]  # best first
    board: Cards
    notes: tuple[str, ...]
    warnings: tuple[str, ...]
    range: Range = field(metadata=HIDDEN)
    defending: Range = field(metadata=HIDDEN)

    def place_of(self, equity: float) -> float:
        """How often a hand of this equity would continue."""
        gap = equity - self.weakest.equity
        return self.weakest.defend if abs(gap) <= TIE else float(gap > 0)


def defend(
    range: RangeLike,  # noqa: A002 - the player's word, and the command's flag
    *,
    facing: AmountLike,
    pot: AmountLike = 1,
    board: CardsLike = "",
    vs: RangeLike | None = None,
    invested: AmountLike = 0,
    villain_invested: AmountLike = 0,
    stack: AmountLike | None = None,
    threads: int | None = None,
) -> Defence:
    """Keep the hands with the most equity against the betting range `vs`, until MDF is met."""
    stakes = Stakes.read(pot, facing, invested, villain_invested, stack)
    cards = read_board(board)
    warnings = list(stakes.warnings)
    defender = read_range(range, "range", cards, warnings, "range")
    bettor = None if vs is None else read_range(vs, "betting range", cards, warnings, "vs")
    return defence_against(
        stakes.wager(), defender, bettor, cards, threads, mdf_cautions(Street.of(cards)), warnings
    )


def rank(defender: Range, bettor: Range | None, board: Cards, threads: int | None) -> Ranking:
    return Ranking.of(defender, Range("random") if bettor is None else bettor, board, threads)


def defence_against(
    wager: Wager,
    defender: Range,
    bettor: Range | None,
    board: Cards,
    threads: int | None,
    notes: Sequence[str] = (),
    warnings: Sequence[str] = (),
) -> Defence:
    said = [*warnings, *[AGAINST_RANDOM] * (bettor is None)]
    return _defence(wager, wager.mdf, defender, rank(defender, bettor, board, threads), board, notes, said)


def shared_defence(
    wager: Wager, defender: Range, field: Sequence[Range], board: Cards, sharing: int
) -> Defence:
    """Against a bettor and those who have called. `sharing` players had the wager to answer."""
    from foldline.showdown.field import field_equities

    equities = np.where(defender.weights > 0, field_equities(field, board), np.nan)
    ranking = Ranking(np.where(np.isnan(equities), 0.0, defender.weights), equities)
    if not ranking.weights.any():
        raise RangeError("The ranges of those in the pot can never be dealt together.", fix="Widen one.")
    paying = ranking.weights[np.nan_to_num(equities) > wager.call_equity].sum() / ranking.weights.sum()
    share = min(wager.mdf_each(sharing), float(paying))
    return _defence(wager, share, defender, ranking, board, [CALLED_ALREADY], [])


def _defence(
    wager: Wager,
    share: float,
    defender: Range,
    ranking: Ranking,
    board: Cards,
    notes: Sequence[str],
    warnings: Sequence[str],
) -> Defence:
    weights, equities, continues = ranking.weights, ranking.equities, ranking.defend(share)
    held = np.flatnonzero(weights)[::-1]
    order: list[int] = held[np.argsort(-equities[held].round(9), kind="stable")].tolist()
    last = next((combo for combo in reversed(order) if continues[combo]), order[0])
    hand_class = classify(COMBO_CARDS[last].tolist(), board) if board else CELL_NAMES[CELL_OF[last]]
    defending = Range.from_weights(weights * continues)
    added = []
    if (impossible := defender.combos - float(weights.sum())) > TIE:
        added.append(f"{format_amount(impossible)} combos block every betting hand, so they are left out.")
    return Defence(
        mdf=wager.mdf,
        call_equity=wager.call_equity,
        pot_odds=wager.pot_odds,
        combos=float(weights.sum()),
        defended=defending.combos,
        profitable=float(weights[np.nan_to_num(equities) > wager.call_equity + TIE].sum()),
        text=defending.rounded(3).text_on(board),
        weakest=Boundary(COMBO_NAMES[last], str(hand_class), float(equities[last]), float(continues[last])),
        hands={
            COMBO_NAMES[combo]: DefendingHand(
                float(weights[combo]), float(equities[combo]), float(continues[combo])
            )
            for combo in order
        },
        board=board,
        notes=tuple(notes),
        warnings=(*warnings, *added),
        range=Range.from_weights(weights),
        defending=defending,
    )
