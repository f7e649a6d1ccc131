"""Sizes side by side, by the EV that each gives up."""

from collections.abc import Iterator

from foldline.core.amounts import format_amount, format_rate
from foldline.core.cards import format_cards
from foldline.render.blocks import Block, Facts, Heading, Table, Text
from foldline.render.views import notes, view
from foldline.study.game.solver import QUICK_GAME_ERROR
from foldline.study.solving.compare import Comparison, SizeOption


def subject(comparison: Comparison) -> str:
    player = comparison.player.upper()
    after = f", after {comparison.node}" if comparison.node else ""
    return f"Sizes for {player} on {format_cards(comparison.board)}{after}"


def verdict(comparison: Comparison) -> str:
    first, *close = comparison.best
    if len({option.amount for option in comparison.options}) == 1:
        return "There is only one amount here. Add another size to compare it with."
    if len({option.amount for option in comparison.options if option.formula in comparison.best}) > 1:
        return f"Too close to call: {', '.join(comparison.best[:-1])} and {close[-1]} earn the same alone."
    best = next(option for option in comparison.options if option.formula == first)
    if best.tie:
        cost = "nothing that can be measured"
    elif amount_lost(best) < 0:  # where the game is not constant-sum, fewer sizes can even earn more
        cost = "nothing"
    else:
        cost = format_amount(best.ev_lost) if best.prize_ev_lost is None else loss(best)
    return f"With one size, use {first}. It gives up {cost}."


def amount_lost(option: SizeOption) -> float:
    """In what is played for: prizes where there are any, or else chips."""
    return option.ev_lost if option.prize_ev_lost is None else option.prize_ev_lost


def loss(option: SizeOption) -> str:
    if option.tie:
        return "tie"
    if option.prize_ev_lost is not None:
        return f"{format_amount(option.prize_ev_lost)} in prizes"
    return f"{format_amount(option.ev_lost)} ({format_rate(option.ev_lost_share, 2)} of pot)"


def figures(comparison: Comparison) -> list[tuple[str, str, str]]:
    accuracy = (
        f"±{format_amount(max(option.accuracy or 0 for option in comparison.options))}",
        "a smaller loss is a tie",
    )
    if comparison.options[0].prize_ev is not None:
        accuracy = accuracy[0], "in chips; ties are judged in prizes"
    if comparison.quick:
        accuracy = (
            "not measured",
            f"a quick solve: under {format_rate(2 * QUICK_GAME_ERROR)} of the pot is a tie",
        )
    whole = f"over the whole game, from a pot of {format_amount(comparison.pot)}"
    if comparison.options[0].prize_ev is not None:
        whole = f"in chips {whole}"
    return [
        ("EV with every size", format_amount(comparison.ev_all), whole),
        ("Accuracy", *accuracy),
        ("Node reached", format_rate(comparison.reach), "of hands, with every size on offer"),
    ]


def table(comparison: Comparison) -> Table:
    rows = [
        (
            option.formula,
            format_amount(option.amount) + (" all-in" if option.all_in else ""),
            format_amount(option.ev),
            loss(option),
            format_rate(option.frequency),
        )
        for option in comparison.options
    ]
    return Table(
        (
            "Size",
            "Amount",
            "EV" if comparison.options[0].prize_ev is None else "Chip EV",
            "EV lost",
            "In mix",
        ),
        rows,
    )


@view.register
def _comparison(comparison: Comparison) -> Iterator[Block]:
    yield Heading(subject(comparison))
    yield Text(verdict(comparison), "strong")
    yield table(comparison)
    yield Facts(figures(comparison))
    yield from notes(comparison.notes)
