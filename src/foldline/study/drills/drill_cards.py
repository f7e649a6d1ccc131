"""Questions that need cards. Each gives None at a spot that has no fair question."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from foldline.core.amounts import format_rate
from foldline.core.cards import Cards, Street, format_cards, parse_hand
from foldline.core.errors import LineError, RangeError, TreeError
from foldline.ranges import Range
from foldline.ranges.classes import Draw, class_mask, classify
from foldline.ranges.combos import COMBO_NAMES, COMBOS, Weights, blocked_by, index_of
from foldline.showdown.evaluator import strengths_on
from foldline.study.cards.defence import Defence, defence_against
from foldline.study.cards.outs import Outs, outs
from foldline.study.cards.preflop import preflop_range
from foldline.study.drills.drill_prices import about, describe, worked_mdf
from foldline.study.drills.drill_question import OUTS, Question
from foldline.study.drills.drill_spots import DrillSpot
from foldline.study.game.line_ranges import LineRanges, mdf_ranges, rare_note
from foldline.study.game.solver import Solver
from foldline.study.inputs import only
from foldline.table import Move

SECONDS = 30
# A hand that is asked about is this far from the weakest that continues, by both measures.
CLEAR_OF_RANGE, CLEAR_OF_EQUITY = 0.1, 0.03
AGREED = 0.9  # and the solver plays it that way at least this often

_OBVIOUS = 0.35  # of the range; further than this from the boundary, a hand teaches little
_DRAWS = (Draw.FLUSH_DRAW, Draw.OPEN_ENDED, Draw.GUTSHOT)
_DRAW_BIAS = 10  # how much likelier a draw is to be dealt than another hand
_DEALS = 30  # tried, for a hand that has an out
_SELDOM_HELD = 0.05  # of the likeliest hand's weight: a solve hardly trains a lighter one


class SpotCards(NamedTuple):
    """The ranges where a spot's line ends."""

    defender: Range
    bettor: Range
    words: str  # what they are
    stays: Weights | None = None  # how often the solver calls or raises with each combo
    notes: tuple[str, ...] = ()


def ranges_at(spot: DrillSpot, solver: Solver | None) -> SpotCards | None:
    """With no solver they are the named ranges, cut to MDF at each call."""
    try:
        return _solved(spot, solver) if solver else _named(spot)
    except (LineError, RangeError, TreeError):  # a real player may take a line that no range takes
        return None


def outs_question(number: int, kind: str, spot: DrillSpot, ranges: SpotCards, rng: Random) -> Question | None:
    board, mine, theirs = spot.line.board, ranges.defender, ranges.bettor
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
                **about(number, kind, replace(spot, source=f"{spot.source} {ranges.words}")),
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


def defence_question(
    number: int, kind: str, spot: DrillSpot, ranges: SpotCards, rng: Random
) -> Question | None:
    board = spot.line.board
    defence = defence_against(spot.wager, ranges.defender, ranges.bettor, board, None)
    places = {
        name: place for name, place in _clear_of_boundary(defence).items() if _agrees(ranges, defence, name)
    }
    if not places:
        return None
    # The side comes first, or against a small bet "yes" would nearly always be right.
    continues = rng.choice(sorted({defence.hands[name].defend > 0 for name in places}))
    side = [name for name in places if (defence.hands[name].defend > 0) == continues]
    name = rng.choice([name for name in side if abs(places[name] - defence.mdf) < _OBVIOUS] or side)
    hand, weakest, answer = parse_hand(name), defence.weakest, "Yes" if continues else "No"
    return Question(
        **about(number, kind, spot),
        prompt=f"{describe(spot)} You are {spot.defender} with {name} on {format_cards(board)}."
        f" Is it in the defence, the best hands by equity up to MDF? {ranges.words}",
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
            *_solvers_play(ranges, defence, name),
            *ranges.notes,
        ),
    )


def deal_from(weights: Weights, rng: Random) -> Cards:
    return parse_hand(COMBO_NAMES[rng.choices(range(COMBOS), weights.tolist())[0]])


def _solved(spot: DrillSpot, solver: Solver) -> SpotCards:
    line, seat = spot.line, spot.line.setup.seat
    worked = LineRanges(line, solver)
    held, folds = worked.held(), worked.street(Street.of(line.board)).strategy().get("f")
    if any(street and played.reason for street, played in worked.streets.items()):
        words = "The ranges are rough: where three or more players saw a street, a rule narrowed them."
    elif worked.rare:
        words = "The ranges are the solver's, made to play this line, which it hardly ever does."
    else:
        words = "The ranges are what the solver holds after this line."
    stays, notes = None if folds is None else 1 - folds, tuple(rare_note(line, worked.rare))
    return SpotCards(held[seat(spot.defender)], held[seat(spot.bettor)], words, stays, notes)


def _named(spot: DrillSpot) -> SpotCards:
    line = spot.line
    seats = line.setup.seat(spot.defender), line.setup.seat(spot.bettor)
    held, names = mdf_ranges(line, seats, None)[0], (preflop_range(line, seat).name for seat in seats)
    called = any(action.street and action.kind is Move.CALL for action in line.actions)
    words = f"The ranges are {' against '.join(names)}{', cut to MDF at each call since' * called}."
    defender, bettor = (held[seat].without(line.board) for seat in seats)
    return SpotCards(defender, bettor, f"{words} A bet narrows neither.")


def _agrees(ranges: SpotCards, defence: Defence, name: str) -> bool:
    """Whether the solver, where there is one, plays a hand as MDF does."""
    if ranges.stays is None:
        return True
    hand, stays = defence.hands[name], ranges.stays[index_of(*parse_hand(name))]
    is_held = hand.weight >= _SELDOM_HELD * ranges.defender.weights.max()
    return bool(is_held and (stays if hand.defend else 1 - stays) >= AGREED)


def _solvers_play(ranges: SpotCards, defence: Defence, name: str) -> Iterator[str]:
    if ranges.stays is not None:
        weights, stays = defence.range.weights, ranges.stays[index_of(*parse_hand(name))]
        yield (
            f"The solver goes on with {name} {format_rate(stays, 0)} of the time,"
            f" and with {format_rate(weights @ ranges.stays / weights.sum(), 0)} of your range."
        )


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
