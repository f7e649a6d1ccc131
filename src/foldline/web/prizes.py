"""A tournament on a page: the fields for its prizes, and the figures that follow from them."""

from collections.abc import Iterable

from foldline.core.amounts import format_rate
from foldline.odds.prize_price import PrizePrice
from foldline.web.form import Form
from foldline.web.frame import div

PRIZE_FIELDS = ("prizes", "others")


def prize_fields(form: Form) -> None:
    """Boxes of several lines, since a lobby's column is pasted one to a line."""
    with div("fields"):
        form.text("prizes", hint="For ICM: 50/30/20", lines=True, label="Prizes")
        form.text("others", hint="Not in this hand", lines=True, label="Other stacks")


def call_figure(price: PrizePrice) -> tuple[str, str, str]:
    premium = f"a risk premium of {format_rate(price.risk_premium)}"
    return "Equity needed in prizes", format_rate(price.call_equity), premium


def mdf_figure(price: PrizePrice) -> tuple[str, str, str]:
    return "MDF in prizes", format_rate(price.mdf), "must continue, to stop any bluff"


def marked_chips(figures: Iterable[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """For the usual figures, when those in prizes stand beside them."""
    return [(f"{name} in chips", figure, words) for name, figure, words in figures]
