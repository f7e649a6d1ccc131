"""Questions that need cards. Each gives None at a spot that has no fair question."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

import numpy as np

from foldline.core.amounts import format_rate
from foldline.core.cards import Cards, format_cards, parse_hand
from foldline.core.errors import RangeError
from foldline.ranges import Range
from foldline.ranges.classes import Draw, class_mask, classify
from foldline.ranges.combos import COMBO_NAMES, COMBOS, Weights, blocked_by, index_of
from foldline.showdown.evaluator import strengths_on
from foldline.study.cards.defence import Defence, defence_against
from foldline.study.cards.outs import Outs, outs
from foldline.study.drills.drill_prices import about, describe, worked_mdf
from foldline.study.drills.drill_question import OUTS, Question
from foldline.study.drills.drill_spots import DrillSpot
from foldline.study.inputs import only
from foldline.study.spots.spot_ranges import SpotRanges

SECONDS = 30
# A hand that is asked about is this far from the weakest that continues, by both measures.
CLEAR_OF_RANGE, CLEAR_OF_EQUITY = 0.1, 0.03

_OBVIOUS = 0.35  # of the range; further than this from the boundary, a hand teaches little
_DRAWS = (Draw.FLUSH_DRAW, Draw.OPEN_ENDED, Draw.GUTSHOT)
_DRAW_BIAS = 10  # how much likelier a draw is to be dealt than another hand
_DEALS = 6  # tried, for a hand that has an out


def outs_question(number: int, kind: str, spot: DrillSpot, rng: Random) -> Question | None:
    if not (ranges := _ranges(spot)):
        return None
    board, (mine, theirs, _) = spot.line.board, ranges
    strengths = strengths_on(board)
    draws = np.any([class_mask(str(draw), board) for draw in _DRAWS], axis=0)
    for _ in range(_DEALS):
        villain = deal_from(theirs.weights, rng)
        behind = (strengths < strengths[index_of(*villain)]) & ~blocked_by(villain)
        weights = mine.weights * behind * np.where(draws, _DRAW_BIAS, 1)
        if not weights.any():
            continue
        hand = deal_from(weights, rng)
        counted = outs(hand, board=board, vs=only(villain), threads=1)
        if clean := sum(card.kind == "clean" for card in counted.cards.values()):
            return Question(
                **about(number, kind, spot),
                prompt=f"You have {format_cards(hand)} on {format_cards(board)}, and {spot.bettor} shows"
                f" {format_cards(villain)}. How many clean outs do you have: next cards that put you ahead?",
                unit=OUTS,
                seconds=SECONDS,
                hand=hand,
                villain_hand=villain,
                answer=clean,
                expected=str(clean),
                working=tuple(_counting(counted)),
            )
    return None


def defence_question(number: int, kind: str, spot: DrillSpot, rng: Random) -> Question | None:
    if not (ranges := _ranges(spot)):
        return None
    board, (mine, theirs, names) = spot.line.board, ranges
    defence = defence_against(spot.wager, mine, theirs, board, None)
    if not (places := _clear_of_boundary(defence)):
        return None
    # The side comes first, or against a small bet "yes" would nearly always be right.
    continues = rng.choice(sorted({defence.hands[name].defend > 0 for name in places}))
    side = [name for name in places if (defence.hands[name].defend > 0) == continues]
    name = rng.choice([name for name in side if abs(places[name] - defence.mdf) < _OBVIOUS] or side)
    hand, weakest, answer = parse_hand(name), defence.weakest, "Yes" if continues else "No"
    return Question(
        **about(number, kind, spot),
        prompt=f"{describe(spot)} You are {spot.defender} with {name} on {format_cards(board)}."
        f" Is it in the defence, the best hands by equity up to MDF? {names}",
        choices=("Yes", "No"),
        seconds=SECONDS,
        hand=hand,
        answer=answer,
        expected=answer,
        working=(
            worked_mdf(spot.wager),
            f"The weakest hand to continue is {weakest.hand} ({weakest.hand_class}),"
            f" with {format_rate(weakest.equity)} equity.",
            f"{name} ({classify(hand, board)}) has {format_rate(defence.hands[name].equity)},"
            f" and is {format_rate(places[name], 0)} of the way down your range.",
        ),
    )


def deal_from(weights: Weights, rng: Random) -> Cards:
    return parse_hand(COMBO_NAMES[rng.choices(range(COMBOS), weights.tolist())[0]])


def _ranges(spot: DrillSpot) -> tuple[Range, Range, str] | None:
    """The defender's, the bettor's, and what they are."""
    try:
        ranges = SpotRanges(spot.line, None, None, "preflop", None)
    except RangeError:  # a real player may take a line that no named range takes
        return None
    seat, picked = spot.line.setup.seat, ranges.picked
    narrowed = ", cut to MDF at each call since" if ranges.narrowing else ""
    names = f"The ranges are {picked[spot.defender]} against {picked[spot.bettor]}{narrowed}."
    return ranges.held[seat(spot.defender)], ranges.held[seat(spot.bettor)], names


def _clear_of_boundary(defence: Defence) -> dict[str, float]:
    """Those hands, each with the share of the range that is at least as good."""
    shares = np.cumsum([hand.weight for hand in defence.hands.values()]) / defence.combos
    return {
        name: share
        for (name, hand), share in zip(defence.hands.items(), shares.tolist(), strict=True)
        if abs(share - defence.mdf) >= CLEAR_OF_RANGE
        and abs(hand.equity - defence.weakest.equity) >= CLEAR_OF_EQUITY
    }


def _counting(counted: Outs) -> Iterator[str]:
    clean: dict[str, list[str]] = defaultdict(list)
    spoilt: dict[str, list[str]] = defaultdict(list)
    for name, card in counted.cards.items():
        if card.kind == "clean":
            clean[card.makes].append(name)
        elif card.kind != "blank":
            better = next(iter(card.beaten_by), None)
            why = "in their hand" if not card.live else f"you lose to {better}" if better else "a tie"
            spoilt[why].append(name)
    yield from (f"{len(cards)} for {makes}: {' '.join(cards)}" for makes, cards in clean.items())
    yield from (f"Not {' '.join(cards)}: {why}" for why, cards in spoilt.items())
    counts = [len(cards) for cards in clean.values()]
    yield f"Clean outs = {' + '.join(map(str, counts))}" + (f" = {sum(counts)}" if len(counts) > 1 else "")
