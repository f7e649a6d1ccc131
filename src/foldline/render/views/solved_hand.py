"""A hand against a solution: hero's turn, each decision's score, and the end."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import format_cards
from foldline.render.blocks import Block, Table, Text
from foldline.render.views import view
from foldline.study.drills.solved_hand import Scored, SolvedHand


def verdict(score: Scored) -> str:
    words = score.words[score.action]
    if score.evs[score.action] is None:
        return f"{words}: not scored."
    lost = f"EV lost {format_amount(score.lost, 2)}, {format_rate(score.lost_share)} of the starting pot"
    return f"{words}: {'good' if score.correct else 'a mistake'}. {lost}."


@view.register
def _scored(score: Scored) -> Iterator[Block]:
    yield Text(verdict(score), "good" if score.correct else "bad")
    rows = [
        (
            score.words[action],
            format_rate(score.mix[action]),
            "" if ev is None else format_amount(ev, 2),
            "played" if action == score.action else "",
        )
        for action, ev in score.evs.items()
    ]
    yield Table(("Action", "Solver", "EV", ""), rows, words=(0, 3))


@view.register
def _hand(hand: SolvedHand) -> Iterator[Block]:
    table, seat = hand.practice.table, hand.practice.hero
    assert seat is not None
    if played := _story(hand):
        yield Text(played)
    if outcome := hand.practice.outcome:
        assert outcome.net is not None
        shown = hand.practice.cards.get(hand.opponent)
        if shown:
            yield Text(f"They show {format_cards(shown)} on {format_cards(table.board)}.")
        winners = outcome.pots[0].winners
        result = (
            "You lose" if seat not in winners else "You win" if len(winners) == 1 else "You split the pot"
        )
        yield Text(f"{result}. EV lost in this hand: {format_amount(hand.lost, 2)}.", "strong")
        return
    where = "in position" if hand.hero == "ip" else "out of position"
    if hand.solution.line:
        where += f", as {table.setup.seats[seat]} against {table.setup.seats[hand.opponent]}"
    chips = f"The pot is {format_amount(table.pot)}, with {format_amount(table.stacks[seat])} behind."
    if table.setup.stacks[seat] != table.setup.stacks[hand.opponent]:
        chips += f" They have {format_amount(table.stacks[hand.opponent])}."
    yield Text(
        f"You have {format_cards(hand.hand)} on {format_cards(table.board)}, {where}. {chips}", "strong"
    )
    yield from (Text(f"  {number}) {words}") for number, words in enumerate(hand.actions.values(), 1))


def _story(hand: SolvedHand) -> str:
    """What the opponent did since hero's last action."""
    said: list[str] = []
    for action in reversed(hand.practice.table.actions):
        if action.seat == hand.practice.hero or action.street < hand.solution.spot.street:
            break
        verb = action.kind.name.lower().replace("raise", "raise to")
        amount = f" {format_amount(action.total)}" if action.is_wager else ""
        said.insert(0, f"On the {action.street} they {verb}{amount}.")
    return " ".join(said)
