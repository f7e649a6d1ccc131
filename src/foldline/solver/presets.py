"""Ready-made trees. The fewer streets are left, the more sizes a tree can afford."""

from dataclasses import dataclass
from decimal import Decimal

from foldline.core.cards import Street
from foldline.core.errors import TreeError, did_you_mean, quoted
from foldline.formula import Formula
from foldline.solver.spot import Sizes, SizesByStreet

ALLIN_THRESHOLD = Decimal("0.67")  # what a larger wager leaves behind is too little to fold for

_RAISE = "if(hbet>0,allin,60%)"  # a re-raise is all-in, which ends the line
_SHOVE = "if(spr<2.5,allin,75%)"

# By tree and root street: the bets, the raises and the leads of each street from the root on.
_LISTS = {
    "small": {
        Street.FLOP: ("33% | 75% | 75%", f"{_RAISE} | allin | allin", " | | "),
        Street.TURN: ("33% 75% | 50% 100%", f"{_RAISE} | {_RAISE}", " | 50%"),
        Street.RIVER: ("33% 75% 150%", _RAISE, "33% 75%"),
    },
    "standard": {
        Street.FLOP: (f"33% 75% | 75% | 75% {_SHOVE}", f"{_RAISE} | {_RAISE} | allin", " | | 50%"),
        Street.TURN: ("33% 75% 125% | 33% 75% 150% allin", "60% | 60% allin", "33% | 33% 75%"),
        Street.RIVER: ("25% 50% 75% 100% 150% allin", "50% 100% allin", "25% 50% 100% allin"),
    },
    "large": {
        Street.FLOP: ("33% 75% | 50% 100% | 50% 100%", f"{_RAISE} | {_RAISE} | allin", "33% | 50% | 50%"),
        Street.TURN: (
            "25% 50% 75% 100% 150% | 25% 50% 75% 100% 150% allin",
            "50% 100% | 50% 100% allin",
            "25% 50% 100% | 25% 50% 100% allin",
        ),
        Street.RIVER: (
            "10% 25% 33% 50% 75% 100% 150% 200% allin",
            "33% 60% 100% allin",
            "10% 25% 33% 50% 75% 100% 150% allin",
        ),
    },
}

# A review reads only the root's street, and solves the next one afresh. So the rest can be coarse.
# A turn still needs small and large river bets: without them, the wrong hands come to the river.
_REVIEW = {
    Street.FLOP: ("33% 75% | 75% | 75%", f"{_RAISE} | allin | ", "33% | | "),
    Street.TURN: ("33% 75% 125% | 33% 75% 150% allin", f"60% | {_RAISE}", "33% 75% | 33% 100%"),
    Street.RIVER: _LISTS["standard"][Street.RIVER],
}


@dataclass(frozen=True)
class Preset:
    sizes: Sizes
    leads: SizesByStreet
    only_played: bool = False  # where a wager was made, it is the only size


def preset(name: str, root: Street) -> Preset:
    lists = _LISTS.get(name.strip().lower())
    if lists is None:
        fix = did_you_mean(name, _LISTS) or f"Use one of {', '.join(_LISTS)}."
        raise TreeError(f"There is no tree called {quoted(name)}.", fix=fix)
    bets, raises, leads = (_by_street(text, root) for text in lists[root])
    return Preset(Sizes(bets, raises), leads)


def review_preset(root: Street) -> Preset:
    """Bets, leads and raises at every decision of the root's street."""
    bets, raises, leads = (_by_street(text, root) for text in _REVIEW[root])
    # A solver splits its hands among sizes as no player does, which would leave the one used a sliver.
    return Preset(Sizes(bets, raises), leads, only_played=True)


def _by_street(text: str, root: Street) -> SizesByStreet:
    return {
        Street(street): tuple(map(Formula.size, sizes.split()))
        for street, sizes in enumerate(text.split("|"), root)
    }
