"""The price of a wager to the player who faces it."""

from collections.abc import Iterator

from foldline.core.amounts import format_rate, format_ratio
from foldline.odds.prize_price import PrizePrice
from foldline.render.blocks import Block, Facts
from foldline.render.views import view
from foldline.render.views.pricing import points
from foldline.study.facing import Price


def price_rows(mdf: float, pot_odds: float, call_equity: float) -> list[tuple[str, str, str]]:
    return [
        ("MDF", format_rate(mdf), "of your range continues, or any bluff shows a profit"),
        ("Pot odds", format_ratio(pot_odds), "what a call wins against what it costs"),
        ("Equity needed", format_rate(call_equity), "for a call to break even"),
    ]


def prize_rows(icm: PrizePrice | None) -> list[tuple[str, str, str]]:
    if icm is None:
        return []
    return [
        ("ICM equity needed", format_rate(icm.call_equity), "for a call to break even in prizes"),
        ("Risk premium", points(icm.risk_premium), "the equity needed beyond that in chips"),
        ("ICM folds needed", format_rate(icm.folds_needed), "for their bluff to break even in prizes"),
        ("ICM MDF", format_rate(icm.mdf), "continues, or any bluff gains prize equity"),
    ]


@view.register
def _price(price: Price) -> Iterator[Block]:
    yield Facts([*price_rows(price.mdf, price.pot_odds, price.call_equity), *prize_rows(price.icm)])
