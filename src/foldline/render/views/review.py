"""A reviewed hand, decision by decision."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import format_cards
from foldline.render.blocks import Block, Facts, Heading, Table, Text
from foldline.render.views import notes, view
from foldline.render.views.node import chips, rate
from foldline.study.reviews.review import Review
from foldline.study.reviews.review_decision import ReviewedDecision

_WORDS = {"f": "fold", "x": "check", "c": "call", "b": "bet ", "r": "raise to "}


def action_words(action: str) -> str:
    """`b4.5` as `bet 4.5`."""
    return _WORDS[action[0]] + action[1:]


def accuracy_words(decision: ReviewedDecision) -> str:
    kind = "quick solve, usually" if decision.accuracy is None else "accuracy"
    return f"{kind} ±{chips(max(decision.tolerance, 0.01))}"


def verdict(decision: ReviewedDecision) -> Text:
    if decision.best is None:
        return Text("Not solved. " + decision.reason if decision.reason else "No EVs here.", "note")
    best, accuracy = action_words(decision.best), accuracy_words(decision)
    if decision.ev_lost is None:
        return Text(f"Highest EV: {_level(decision)} ({accuracy}).", "strong")
    if decision.within_accuracy:
        return Text(f"EV lost: none to speak of ({accuracy}).", "good")
    lost = (
        chips(decision.ev_lost)
        if decision.prize_evs is None
        else f"{chips(decision.prize_ev_lost)} in prizes"
    )
    return Text(f"EV lost: {lost} ({accuracy}). Highest EV: {best}.", "bad")


def _level(decision: ReviewedDecision) -> str:
    """The actions that the solve cannot tell from the best."""
    known = {action: ev for action, ev in (decision.prize_evs or decision.evs).items() if ev is not None}
    top, accuracy = max(known.values()), decision.tolerance
    return " or ".join(action_words(action) for action, ev in known.items() if top - ev <= accuracy)


def _heading(decision: ReviewedDecision) -> Heading:
    place = f"{str(decision.street).capitalize()} {format_cards(decision.board)}".rstrip()
    facing = f", {format_amount(decision.call)} to call" if decision.call else ""
    did = f"you {action_words(decision.action)}" if decision.action else "your turn"
    return Heading(f"{place}, pot {format_amount(decision.pot)}{facing}: {did}")


def _actions(decision: ReviewedDecision) -> Table:
    rows = [
        (
            action_words(action) + (" (played)" if action == decision.action else ""),
            chips(ev),
            *([chips(decision.prize_evs[action])] if decision.prize_evs else []),
            rate(decision.strategy.get(action, 0.0), 0),
            rate(decision.frequencies.get(action, 0.0), 0),
        )
        for action, ev in decision.evs.items()
    ]
    return Table(
        ("Action", *(("Chip EV", "Prize EV") if decision.prize_evs else ("EV",)), "Your hand", "Your range"),
        rows,
    )


def _figures(decision: ReviewedDecision) -> list[tuple[str, str, str]]:
    defends = "" if decision.defence is None else f"the solver defends {format_rate(decision.defence)}"
    opponent = f"{decision.spot.opponent}'s" if decision.spot else "their"
    figures: tuple[tuple[str, float | None, str], ...] = (
        ("MDF", decision.mdf, defends or "between all who face it, or any bluff shows a profit"),
        ("Equity needed", decision.call_equity, "for a call to break even"),
        ("Your equity", decision.equity, f"against {opponent} range"),
    )
    if decision.prize_evs:  # the solver's defence and the prize EVs say what the chip prices would get wrong
        figures = (("Defence", decision.defence, "the solver's, for prizes"), figures[2])
    return [(name, format_rate(figure), words) for name, figure, words in figures if figure is not None]


def _total(lost: float) -> str:
    return chips(lost) if lost else "none to speak of"


@view.register
def _review(review: Review) -> Iterator[Block]:
    yield Heading(f"{format_cards(review.hand)} in the {review.seat}")
    yield Text(review.line)
    if review.ranges:
        yield Text(f"Ranges: {', '.join(f'{seat} {name}' for seat, name in review.ranges.items())}.")
    for decision in review.decisions:
        yield _heading(decision)
        if decision.evs:
            yield _actions(decision)
        yield verdict(decision)
        if figures := _figures(decision):
            yield Facts(figures)
        yield from map(Text, decision.why)
        yield from (Text(note, "warning") for note in decision.notes)
    if review.prize_ev_lost is not None:
        yield Heading(f"Prize EV lost in all: {_total(review.prize_ev_lost)}")
    elif review.ev_lost is not None:
        yield Heading(f"EV lost in all: {_total(review.ev_lost)}")
    unsolved = (note for decision in review.decisions if decision.spot for note in decision.spot.notes)
    yield from notes(dict.fromkeys((*review.notes, *unsolved)))
