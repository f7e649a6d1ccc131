"""Reviewing one hand: each of hero's decisions in turn, and their sum."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from foldline.core.cards import Cards, Street, format_cards
from foldline.ranges import Range
from foldline.study.cards.preflop import preflop_range
from foldline.study.game.line_ranges import LineRanges, mdf_ranges, rare_note
from foldline.study.game.rough_street import ROUGH, RULE
from foldline.study.game.solver import QUICK, Solver
from foldline.study.game.street import SOLVED
from foldline.study.game.street_game import before
from foldline.study.reviews.grading import graded
from foldline.study.reviews.review import Review, Turn
from foldline.study.reviews.review_decision import ReviewedDecision
from foldline.study.spots.spot import Spot
from foldline.table import Line

GIVEN = "given"

_BY_STREET = (
    "The accuracy is that of each street's solve. Solving street by street adds an error of its own,"
    " about 1% of the pot, so take a smaller loss as a close decision."
)


def review_hand(
    line: Line,
    turns: Sequence[Turn],
    cards: Cards,
    typed: Mapping[int, Range],
    start: Street,
    solver: Solver,
    *,
    named: bool,
) -> Review:
    """`typed` are held when `start` begins. With `named`, so are the named ranges, cut to MDF."""
    table, notes, threads = turns[-1][0].table(), list[str](), solver.threads
    hero = table.hero
    names = {
        seat: typed[seat].name or GIVEN if seat in typed else SOLVED for seat in (hero, table.opponent())
    }
    if named and start:
        missing = [seat for seat in before(line, start).table().live if seat not in typed]
        picked, notes = mdf_ranges(before(line, start), missing, threads)
        names |= {seat: preflop_range(line, seat).name for seat in names if seat in picked}
        typed = {**typed, **picked}
    # A street that hero never acts on is not solved.
    played = Line(
        line.setup, tuple(each for each in line.actions if each.street <= table.street), table.board
    )
    worked = LineRanges(played, solver, typed=typed, start=start, hero=(hero, cards), hero_from=start)
    decisions = [graded(worked, *turn, cards, in_full=True) for turn in turns]
    decisions = [
        one if one.node else _with_spot(one, turn, cards, typed, start, solver)
        for one, (turn, _) in zip(decisions, turns, strict=True)
    ]
    lost, seats = counted_loss(decisions), line.setup.seats
    ungraded = sum(one.action is not None and one.ev_lost is None for one in decisions)
    notes += [*worked.notes, *_outside(worked, hero, cards, start)]
    notes += [_BY_STREET] * any(one.evs and Street.PREFLOP < one.street < Street.RIVER for one in decisions)
    notes += [
        f"The total leaves out {ungraded} of {len(decisions)} decisions, which could not be graded."
    ] * bool(ungraded and lost is not None)
    is_solved = any(one.evs for one in decisions)
    return Review(
        line=str(line),
        seat=seats[hero],
        hand=cards,
        opponent=seats[table.opponent()] if is_solved else None,
        decisions=tuple(decisions),
        quick=QUICK in notes,
        ev_lost=lost,
        ev_lost_bb=None if lost is None else lost / float(line.setup.bb),
        bb=line.setup.bb,
        ungraded=ungraded,
        prize_ev_lost=counted_loss(decisions, in_prizes=True),
        ranges={seats[seat]: name for seat, name in names.items() if is_solved},
        caveats=(
            *rare_note(line, [each for each in worked.rare if each.seat != hero]),
            *[ROUGH] * (RULE in notes),
        ),
        notes=tuple(dict.fromkeys((*rare_note(line, worked.rare), *notes))),
        warnings=tuple(worked.warnings),
    )


def _with_spot(
    decision: ReviewedDecision,
    turn: Line,
    hand: Cards,
    typed: Mapping[int, Range],
    start: Street,
    solver: Solver,
) -> ReviewedDecision:
    """A decision before the flop, or in a multiway pot, gets its equity and defence from `spot`."""
    table = turn.table()
    if table.board and len(before(turn, table.street).table().live) == 2:
        return decision
    spot = Spot(turn).study(
        hand=hand,
        hero_range=typed.get(table.hero),
        villain_range=typed.get(table.opponent()),
        from_street=start,
        threads=solver.threads,
        stop=solver.stop,
    )
    return replace(decision, spot=spot, equity=spot.hand.equity if spot.hand else None)


def counted_loss(decisions: Iterable[ReviewedDecision], *, in_prizes: bool = False) -> float | None:
    """The sum, leaving out each loss that is none to speak of. None when nothing was graded."""
    losses = [(one.prize_ev_lost if in_prizes else one.ev_lost, one.within_accuracy) for one in decisions]
    known = [0.0 if is_small else loss for loss, is_small in losses if loss is not None]
    return sum(known) if known else None


def _outside(worked: LineRanges, hero: int, hand: Cards, start: Street) -> list[str]:
    cards, seat = format_cards(hand), worked.line.setup.seats[hero]
    for street, played in worked.streets.items():
        if street >= max(start, Street.FLOP) and not played.reason and not played.held(0)[hero][hand]:
            return [
                f"{cards} is outside {seat}'s range on the {street}, so it was added at a tiny weight, too"
                " small for the opponent to adapt."
            ]
    return []
