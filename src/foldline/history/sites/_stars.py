"""The header and the totals, which are the same at every site that writes as PokerStars does."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from foldline.core.errors import HandError
from foldline.history.hand import Hand, Total, Uncalled
from foldline.history.reading import garbled, lines_of, other_game, time_in
from foldline.history.sites._stars_body import Figures, read_body
from foldline.history.sites._stars_words import AMOUNT, amount, currency

# A header may start in the middle of a line that was cut off, but not inside the quotes of chat.
NOT_IN_CHAT = r'(?=[^\n]{0,400}[^"\s][ \t\r]{0,40}\n)'

_DATE = re.compile(r" - [0-9]{4}[/-]")
_DATE_WITHOUT_DASH = re.compile(r"(?<=\)) [0-9]{4}[/-]")
_STAKES = re.compile(
    rf"(?:\(|, )(?:ante {AMOUNT}, )?({AMOUNT}) ?/ ?({AMOUNT})(?:/{AMOUNT})*(?: - ({AMOUNT}) Cap\b)?",
    re.IGNORECASE,
)
_NO_LIMIT, _HOLDEM = r"(?:No[ -]?Limit|\bNL)", r"(?:(?:Texas )?Hold.?em|\bNLHE?)"
_NO_LIMIT_HOLDEM = re.compile(
    r"(?:(6\+|(?:6|Six)[ -]?Plus|Split|Swap|Showtime|Tempest|Double|Short[ -]?Deck) ?)?"
    rf"(?:(?:{_NO_LIMIT} )?{_HOLDEM} ?\(?{_NO_LIMIT}|{_NO_LIMIT} {_HOLDEM}|\bNLHE?)\)?(?: Bomb ?Pot)?"
    r"[ ,-]*(?:Match [^,]*, *)?(?:Level ?\w* *)?$",
    re.IGNORECASE,
)
_TOURNAMENT = re.compile(r"Tournament (?:\([^()]*\) ?)?#", re.IGNORECASE)


class _Game(NamedTuple):
    sb: Decimal
    bb: Decimal
    cap: Decimal | None
    currency: str
    tournament: bool


def read_hand(site: str, header: re.Pattern[str], text: str) -> Hand:
    lines = lines_of(text)
    hand = from_header(site, header, lines)
    hand.totals = totals_of(read_body(hand, lines, ": "))
    return hand


def from_header(site: str, header: re.Pattern[str], lines: list[str]) -> Hand:
    """`header` matches up to the colon after the hand's id, which is its one group."""
    if not (found := header.search(lines[0] + "\n")):
        raise garbled(lines[0])
    title = lines[0][found.end() :]
    date = _DATE.search(title) or _DATE_WITHOUT_DASH.search(title)
    game = _game(title[: date.start()] if date else title)
    return Hand(
        site=site,
        id=found[1],
        sb=game.sb,
        bb=game.bb,
        seats=[],
        posts=[],
        acts=[],
        time=time_in(title[date.start() :]) if date else None,
        currency=game.currency,
        tournament=game.tournament,
        cap=game.cap,
    )


@lru_cache(maxsize=256)
def _game(title: str) -> _Game:
    """A tournament's name may hold any words, so the game is what stands just before the stakes."""
    stakes = max(_STAKES.finditer(title), key=re.Match.start, default=None)
    name = title[: stakes.start()] if stakes else title
    game = _NO_LIMIT_HOLDEM.search(name)
    if not stakes and game:
        raise garbled(title.strip())
    if not stakes or not game or game[1]:
        raise other_game(name.rpartition(", ")[2].partition(" - ")[0])
    if not amount(stakes[2]):
        raise HandError("The big blind is zero.")
    tournament = bool(_TOURNAMENT.search(name))
    return _Game(
        amount(stakes[1]),
        amount(stakes[2]),
        amount(stakes[3]) if stakes[3] else None,
        "" if tournament else currency(title[stakes.start() :].partition("[")[0]),
        tournament,
    )


def totals_of(figures: Figures) -> list[Total]:
    pot = amount(figures.total)
    if figures.collected == pot:  # a tracker's export prints the pot after rake
        pot += figures.fees
    # Old histories and exports print no returned bet, and some of those leave it in the pot.
    uncalled = Uncalled.EITHER if figures.returned is None else Uncalled.OUT
    totals = [Total("the total pot", pot, uncalled)]
    if figures.returned is not None:
        totals.append(Total("the pot with the returned bet", pot + figures.returned, Uncalled.IN))
    if figures.collected and not figures.cashed_out:
        # Not every fee is printed.
        totals.append(Total("what is collected", figures.collected + figures.fees, uncalled, after_rake=True))
    return totals
