"""What stacks are worth in prizes, by Malmuth-Harville, and the lists of prizes and stacks as typed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import islice, pairwise
from math import comb
from typing import TypeAlias

from foldline.core.amounts import CURRENCY_SIGNS, SMALLEST_AMOUNT, AmountLike, format_amount, parse_amount
from foldline.core.errors import AmountError, concerning, quoted

AmountsLike: TypeAlias = AmountLike | Iterable[AmountLike]  # text may hold a whole list

MAX_STACKS = 1000
EXACT_STACKS = 20

_MOST_STEPS = 11_000  # of the sum over subsets: enough for ten stacks that are all paid
_PLACE = re.compile(r"\b[0-9]+(?:st|nd|rd|th)\b(?: place)?[:.]?|^ *[0-9]+[.):](?=[ \t])", re.I | re.M)
_LOOSE_SIGN = re.compile(rf" +(?=[%{CURRENCY_SIGNS}](?![0-9]))")
_THOUSANDS = re.compile(r"\D?([0-9]{1,3})(?:,[0-9]{3})+(?:\.[0-9]+)?\D?")


def parse_prizes(typed: AmountsLike) -> tuple[Decimal, ...]:
    """Amounts or percents, first place first: `50/30/20`, `50% 30% 20%`, `$500, $300` or one to a line."""
    with concerning(argument="prizes"):
        items = _items(typed, "prizes")
        if len({isinstance(item, str) and item.endswith("%") for item in items}) > 1:
            raise AmountError("Some prizes are percents and some are not.", fix="Type them all one way.")
        bare = (item.removesuffix("%") if isinstance(item, str) else item for item in items)
        prizes = tuple(parse_amount(item, "A prize") for item in bare)
        check_prizes(prizes)
    return prizes


def check_prizes(prizes: Sequence[Decimal]) -> None:
    if not any(prizes) or min(prizes) < 0:
        raise AmountError("The first prize must be more than zero, and none can be negative.")
    for place, (higher, lower) in enumerate(pairwise(prizes), 2):
        if lower > higher:
            raise AmountError(
                f"The prizes rise with the place: place {place} pays {format_amount(lower)},"
                f" and place {place - 1} only {format_amount(higher)}.",
                fix="Put first place first, with slashes between them, as in 50/30/20.",
            )


def parse_stacks(
    typed: AmountsLike, argument: str = "stacks", *, bb: Decimal | None = None, may_be_zero: int = 0
) -> tuple[Decimal, ...]:
    """Stacks, split as prizes are. With `bb`, one may be in big blinds. The first `may_be_zero` may be 0."""
    stacks = []
    with concerning(argument=argument):
        for place, item in enumerate(_items(typed, "stacks")):
            if bb and isinstance(item, str) and item.lower().endswith("bb"):
                item = parse_amount(item[:-2], "A stack") * bb
            stacks.append(parse_amount(item, "A stack", positive=place >= may_be_zero))
            if stacks[-1] % SMALLEST_AMOUNT:
                raise AmountError(f"The limit for a stack is {-SMALLEST_AMOUNT.adjusted()} decimals.")
    return tuple(stacks)


def prize_equities(
    stacks: Sequence[Decimal | float],
    prizes: Sequence[Decimal | float],
    began: Sequence[Decimal | float] | None = None,
    *,
    first: int | None = None,
) -> tuple[float, ...]:
    """Each stack's prize equity, or only that of the `first` few, which is quicker in a large field.

    A stack of zero has bust, and takes the last place open. Of several, the one who `began` the hand with
    more finishes higher, and equals share their places. Prizes past the number of stacks are not paid.
    """
    count = len(stacks) if first is None else first
    paid = [*map(float, prizes[: len(stacks)]), *[0.0] * (len(stacks) - len(prizes))]
    alive = [seat for seat, stack in enumerate(stacks) if stack > 0]
    chips, open_prizes = [float(stacks[seat]) for seat in alive], [p for p in paid[: len(alive)] if p]
    if is_summed(len(chips), len(open_prizes)):
        worth = _over_subsets(chips, open_prizes)
    else:
        from foldline.odds.icm_field import integrated

        worth = integrated(chips, open_prizes, sum(seat < count for seat in alive))
    equities = dict(zip(alive, worth, strict=False))
    bust = {seat: float(began[seat]) if began else 0.0 for seat, stack in enumerate(stacks) if stack <= 0}
    for seat, start in bust.items():
        place = len(alive) + sum(other > start for other in bust.values())
        tied = sum(other == start for other in bust.values())
        equities[seat] = sum(paid[place : place + tied]) / tied
    return tuple(equities[seat] for seat in range(count))


def is_summed(stacks: int, prizes: int) -> bool:
    """Whether the sum over subsets is quick. If not, the same equities come from an integral."""
    return stacks * sum(comb(stacks, size) for size in range(min(prizes, EXACT_STACKS))) <= _MOST_STEPS


def unpaid_warnings(prizes: Sequence[Decimal], players: int) -> tuple[str, ...]:
    if not any(prizes[players:]):
        return ()
    return (
        f"There are {len(prizes)} prizes and {players} stacks, so only the first {players} are still to be"
        " won. If more players are left, add their stacks.",
    )


def _over_subsets(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    """The next place depends on who has finished higher, and not on their order."""
    equities, chances = [0.0] * len(stacks), {0: 1.0}
    for prize in prizes:
        following: dict[int, float] = defaultdict(float)
        for placed, chance in chances.items():
            left = [seat for seat in range(len(stacks)) if not placed >> seat & 1]
            per_chip = chance / sum(stacks[seat] for seat in left)
            for seat in left:
                following[placed | 1 << seat] += per_chip * stacks[seat]
                equities[seat] += per_chip * stacks[seat] * prize
        chances = following
    return equities


def _items(typed: AmountsLike, what: str) -> list[AmountLike]:
    given = [typed] if isinstance(typed, str) or not isinstance(typed, Iterable) else typed
    parts = list(islice(given, MAX_STACKS + 1))
    items: list[AmountLike] = []
    for part in parts:
        items += _split(part, what, alone=len(parts) == 1) if isinstance(part, str) else [part]
    if not items:
        raise AmountError(f"No {what} were given.", fix="Type them with slashes, as in 50/30/20.")
    if len(items) > MAX_STACKS:
        raise AmountError(f"There are too many {what}: the limit is {MAX_STACKS:,}.")
    return items


def _split(text: str, what: str, alone: bool) -> list[str]:
    """Slashes and line ends come first, so that between them a comma or a space may mark thousands."""
    text = _LOOSE_SIGN.sub("", _PLACE.sub("", text)).strip()
    pieces = re.split(r"[/;\t\r\n]" if re.search(r"[/;\t\r\n]", text) else " ", text)
    pieces = [piece for each in pieces if (piece := each.strip().strip(","))]
    if len(pieces) == 1 and "," in text:
        grouped = _THOUSANDS.fullmatch(pieces[0])
        if not grouped or (alone and len(grouped[1]) == 3 and ",0" not in text):
            if grouped and what == "stacks" and text.count(",") == 1:
                raise _ambiguous(text)
            pieces = [piece for piece in pieces[0].split(",") if piece]
    if any(re.match("0[0-9]", piece) for piece in pieces):
        raise _ambiguous(text)
    return pieces


def _ambiguous(text: str) -> AmountError:
    return AmountError(
        f"In {quoted(text)} a comma or a space could mark thousands, or part two amounts.",
        fix="Put slashes between the amounts, and nothing inside them, as in 1500/900.",
    )
