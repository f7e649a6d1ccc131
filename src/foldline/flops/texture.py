"""The kinds of flop that a report groups by."""

from dataclasses import dataclass

from foldline.core.cards import RANKS, Cards

_ACE = 12

# Each field of a Texture, and its values in the order that a report gives them.
KINDS = {
    "high_card": tuple(reversed(RANKS)),
    "paired": ("unpaired", "paired", "trips"),
    "suits": ("rainbow", "two-tone", "monotone"),
    "connected": ("disconnected", "draws", "connected"),
}


@dataclass(frozen=True)
class Texture:
    high_card: str
    paired: str  # unpaired, paired or trips
    suits: str  # rainbow, two-tone or monotone
    connected: str  # connected: a straight is possible; draws: an open-ended draw is; else disconnected


def texture_of(flop: Cards) -> Texture:
    ranks = {card.rank for card in flop}
    held = ranks | ({-1} if _ACE in ranks else set())  # the ace also plays low
    straight = any(len(held.intersection(range(low, low + 5))) == 3 for low in range(-1, _ACE - 3))
    # Four in a row are open at both ends only from the deuce to the king.
    draw = any(len(ranks.intersection(range(low, low + 4))) >= 2 for low in range(_ACE - 3))
    return Texture(
        high_card=RANKS[max(ranks)],
        paired=("trips", "paired", "unpaired")[len(ranks) - 1],
        suits=("monotone", "two-tone", "rainbow")[len({card.suit for card in flop}) - 1],
        connected="connected" if straight else "draws" if draw else "disconnected",
    )
