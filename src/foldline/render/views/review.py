"""A reviewed hand, decision by decision."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import format_cards
from foldline.render.blocks import Block, Facts, Heading, Text
from foldline.render.views import counted, remarks, view
from foldline.render.views.node import chips
from foldline.render.views.pricing import choices_table
from foldline.study.game.street import SOLVED
from foldline.study.reviews.review import Review
from foldline.study.reviews.review_decision import ReviewedDecision
from foldline.table.action import action_words


def in_blinds(amount: float | Decimal | None, bb: float | Decimal) -> str:
    """Big blinds, with the chips beside them where those differ."""
    if amount is None:
        return "-"
    return (
        f"{chips(float(amount) / float(bb))}bb"
        + f" ({format_amount(float(amount)) if bb < 1 else chips(float(amount))})" * (bb != 1)
    )


def accuracy_words(decision: ReviewedDecision) -> str:
    kind = (
        "accuracy"
        if decision.accuracy is not None
        else "quick solve, usually"
        if decision.street
        else "usually"
    )
    if decision.prize_evs:
        return f"{kind} ±{chips(max(decision.tolerance, 0.01))}"
    return f"{kind} ±{chips(max(decision.tolerance / decision.bb, 0.01))}bb"


def verdict(decision: ReviewedDecision) -> Text:
    if decision.best is None:
        return Text(f"Not graded. {decision.reason}", "note")
    best, accuracy = action_words(decision.best), accuracy_words(decision)
    if decision.ev_lost is None:
        return Text(f"Highest EV: {_level(decision)} ({accuracy}).", "strong")
    if decision.within_accuracy:
        return Text(f"EV lost: none to speak of ({accuracy}).", "good")
    lost = (
        in_blinds(decision.ev_lost, decision.bb)
        if decision.prize_evs is None
        else f"{chips(decision.prize_ev_lost)} in prizes"
    )
    if (decision.prize_ev_lost or decision.ev_lost) <= decision.tolerance:
        return Text(
            f"Close: {best} shows {lost} more, which the solve cannot be sure of ({accuracy}).", "strong"
        )
    return Text(f"EV lost: {lost}. Highest EV: {best} ({accuracy}).", "bad")


def outcome(decision: ReviewedDecision) -> str:
    if decision.best is None:
        return "Not graded"
    if decision.ev_lost is None:
        return f"Best: {action_words(decision.best)}"
    if not (loss := loss_of(decision)):
        return "No loss"
    if loss <= decision.tolerance:
        return "Close"
    return f"Lost {chips(loss)} in prizes" if decision.prize_evs else f"Lost {in_blinds(loss, decision.bb)}"


def loss_of(decision: ReviewedDecision) -> float:
    lost = decision.prize_ev_lost if decision.prize_evs else decision.ev_lost
    return 0.0 if decision.within_accuracy else lost or 0.0


def first_shown(decisions: Sequence[ReviewedDecision]) -> int:
    """The turn at which the line stops, or else the costliest, or else the last."""
    return max(
        range(len(decisions)), key=lambda at: (decisions[at].action is None, loss_of(decisions[at]), at)
    )


def loss_figure(decision: ReviewedDecision) -> Iterator[tuple[str, str, str]]:
    if decision.prize_ev_lost is not None:
        yield "EV lost in prizes", chips(decision.prize_ev_lost), accuracy_words(decision)
    elif decision.ev_lost is not None:
        yield "EV lost", in_blinds(decision.ev_lost, decision.bb), accuracy_words(decision)


def _level(decision: ReviewedDecision) -> str:
    """The actions that the solve cannot tell from the best."""
    known = {action: ev for action, ev in (decision.prize_evs or decision.evs).items() if ev is not None}
    top, accuracy = max(known.values()), decision.tolerance
    return " or ".join(action_words(action) for action, ev in known.items() if top - ev <= accuracy)


def _heading(decision: ReviewedDecision) -> Heading:
    place = f"{str(decision.street).capitalize()} {format_cards(decision.board)}".rstrip()
    facing = f", {in_blinds(decision.call, decision.bb)} to call" if decision.call else ""
    did = f"you {action_words(decision.action)}" if decision.action else "your turn"
    return Heading(f"{place}, pot {in_blinds(decision.pot, decision.bb)}{facing}: {did}")


def figures(decision: ReviewedDecision) -> list[tuple[str, str, str]]:
    defends = "" if decision.defence is None else f"the solver defends {format_rate(decision.defence)}"
    against = (
        " and ".join(decision.spot.hand.against) if decision.spot and decision.spot.hand else "their range"
    )
    rows: tuple[tuple[str, float | None, str], ...] = (
        ("MDF", decision.mdf, defends or "between all who face it, or any bluff shows a profit"),
        ("Equity needed", decision.call_equity, "for a call to break even"),
        ("Your equity", decision.equity, f"against {against}"),
    )
    if decision.prize_evs:  # the solver's defence and the prize EVs say what the chip prices would get wrong
        rows = (("Defence", decision.defence, "the solver's, for prizes"), rows[2])
    return [(name, format_rate(figure), words) for name, figure, words in rows if figure is not None]


@view.register
def _review(review: Review) -> Iterator[Block]:
    yield Heading(f"{format_cards(review.hand)} in the {review.seat}")
    yield Text(review.line)
    if set(review.ranges.values()) - {SOLVED}:
        yield Text(f"Ranges: {', '.join(f'{seat} {name}' for seat, name in review.ranges.items())}.")
    for decision in review.decisions:
        yield _heading(decision)
        if decision.evs:
            write = partial(in_blinds, bb=review.bb)
            yield choices_table(
                decision.evs,
                decision.prize_evs,
                decision.strategy,
                decision.frequencies,
                write,
                decision.action,
            )
        yield verdict(decision)
        if facts := figures(decision):
            yield Facts(facts)
        yield from map(Text, decision.why)
        yield from (Text(note, "warning") for note in decision.notes)
    if total := total_words(review):
        yield Heading(total)
    unsolved = (note for decision in review.decisions if decision.spot for note in decision.spot.notes)
    shown = {note for decision in review.decisions for note in decision.notes}
    caveats = [caveat for caveat in review.caveats if caveat not in shown]
    yield from remarks(caveats, (*review.notes, *unsolved), in_full=review.explain)


def total_words(review: Review) -> str:
    if review.ev_lost is None:
        return ""
    in_prizes = review.prize_ev_lost is not None
    lost = review.prize_ev_lost if in_prizes else review.ev_lost
    amount = "none to speak of" if not lost else chips(lost) if in_prizes else in_blinds(lost, review.bb)
    scope = f"apart from {counted(review.ungraded, 'ungraded decision')}" if review.ungraded else "in all"
    return f"{'Prize EV' if in_prizes else 'EV'} lost {scope}: {amount}"
