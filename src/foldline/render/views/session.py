"""A session's review: what it lost, its leaks, and its costliest hands."""

from collections.abc import Iterator, Sequence

from foldline.core.cards import format_cards
from foldline.core.messages import advice
from foldline.render.blocks import Block, Heading, Table, Text
from foldline.render.views import counted, notes, sheet, view
from foldline.study.reviews.session import CostlyHand, Loss, SessionReview
from foldline.table.action import action_words

_LISTED = 10
_GROUPS = {"street": "Street", "seat": "Seat", "pot_type": "Pot", "kind": "Mistake"}


@view.register
def _session(review: SessionReview) -> Iterator[Block]:
    yield from summary(review)
    if costly := [hand for hand in review.hands[: review.listed or _LISTED] if hand.costliest]:
        yield Heading("The costliest hands")
        rows = [
            (
                hand.key,
                f"{hand.seat} {format_cards(hand.cards)}",
                f"{hand.ev_lost_bb:.1f}",
                _won(hand),
                mistake_words(hand),
            )
            for hand in costly
        ]
        yield Table(("Key", "Hand", "Lost bb", "Won bb", "Costliest decision"), rows, words=(0, 1, 4))
        yield Text(advice("To open one: {@review.stored:KEY} {from_street:preflop}"), "note")
    yield from breakdown(review)
    yield from notes(review.notes)


def summary(review: SessionReview) -> Iterator[Block]:
    if review.ev_lost_bb_per_100 is not None:
        hands = counted(review.reviewed + review.reused, "hand")
        yield Heading(
            f"EV lost: {review.ev_lost_bb:,.1f}bb in {hands}, {review.ev_lost_bb_per_100:.1f}bb/100"
        )
        ungraded = f" {review.ungraded:,} were not, mostly in multiway pots, and are left out." * bool(
            review.ungraded
        )
        yield Text(f"{counted(review.graded, 'decision')} graded.{ungraded}")
    if review.left:
        yield Text(f"{counted(review.left, 'hand')} not reviewed yet.", "warning")
    if review.leaks:
        yield Heading("What costs most")
        yield _table("Leak", review.leaks)


def breakdown(review: SessionReview) -> Iterator[Block]:
    if review.leaks:
        yield Heading("Where it went")
        yield from (_table(name, review.losses[group]) for group, name in _GROUPS.items())


def mistake_words(hand: CostlyHand) -> str:
    if not (worst := hand.costliest):
        return ""
    return f"{worst.street}: {action_words(worst.played)}, best {action_words(worst.best)}"


def _won(hand: CostlyHand) -> str:
    return "-" if hand.won_bb is None else f"{hand.won_bb:+z.1f}"


def _table(name: str, losses: Sequence[Loss]) -> Table:
    rows = [
        (each.name, f"{each.mistakes:,}", f"{each.ev_lost_bb:,.1f}", f"{each.bb_per_100:.1f}")
        for each in losses
    ]
    return Table((name, "Times", "Lost bb", "bb/100"), rows)


@sheet.register
def _session_data(review: SessionReview) -> Table:
    """The hands, then the sums. `table` says which a row belongs to."""
    columns = (
        "table",
        "name",
        "key",
        "seat",
        "cards",
        "line",
        "decision",
        "mistakes",
        "ev_lost_bb",
        "won_bb",
    )
    hands = [
        (
            *("hands", hand.costliest.kind if hand.costliest else "", hand.key, hand.seat),
            *(format_cards(hand.cards), hand.line, mistake_words(hand), "", str(hand.ev_lost_bb)),
            "" if hand.won_bb is None else str(hand.won_bb),
        )
        for hand in review.hands
    ]
    sums = [
        (group, each.name, each.key, "", "", "", "", str(each.mistakes), str(each.ev_lost_bb), "")
        for group, losses in {"leaks": review.leaks, **review.losses}.items()
        for each in losses
    ]
    return Table(columns, [*hands, *sums], words=range(7))
