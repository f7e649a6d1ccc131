"""A hand in the PokerStars style, from its seats to its summary."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from foldline.core.amounts import ZERO
from foldline.core.cards import Cards, Street
from foldline.core.errors import FoldlineError, HandError
from foldline.history.hand import Act, Forced, Hand, Post, Seat, Uncalled, Verb
from foldline.history.reading import cancelled, cards, cut_off, garbled
from foldline.history.sites._stars_words import AMOUNT, Other, Saying, amount, hole_cards, saying

MAX_LISTED_SEATS = 30


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


# Nearly every seat, which `_SEAT` reads alike but more slowly.
_USUAL_SEAT = re.compile(r"Seat ([0-9]): ([^(]+) \((\$?[0-9]+(?:\.[0-9]+)?) in chips\)$")
_SEAT = _pattern(rf"Seat ([0-9]{{1,2}}): (.+) \(({AMOUNT})(?: in chips)?(?:[, ] ?[^()]*)?\)")
_BUTTON = _pattern(r"Seat #?([0-9]{1,9}) is the button")
_STREET = _pattern(r"\*\*\* ?(?:FIRST )?(FLOP|TURN|RIVER) ?\*\*\*(.*)")
_SECOND_BOARD = _pattern(r"(?:\*\*\* ?SECOND FLOP ?\*\*\*|SECOND Board:?) \[([^\]]*)\]")
_SUMMARY = _pattern(r"\*\*\* ?SUMMARY ?\*\*\*")
_TABLE_TALK = _pattern(
    r"Dealt to (?P<dealt>.+) \[(?P<cards>[^\]]*)\]$"
    rf"|Uncalled bet \((?P<returned>{AMOUNT})\) returned to "
    rf"|(?:Cash Drop|Hold-up|Escape) to Pot ?: total (?P<house>{AMOUNT})$"
    r"|(?P<cancelled>Hand (?:was )?cancell?ed)"
)
_TOTAL = _pattern(rf"Total pot:? ({AMOUNT})")
_FEE = _pattern(rf"\| *([a-z][a-z ]*?):? ({AMOUNT})")
_BOARD = _pattern(r"(?:FIRST )?Board:? \[([^\]]*)\]")
_OUTCOME = _pattern(r"(?: \([a-z ]+\))* (?:(?:showed|mucked) \[([^\]]*)\])?(?:(?:.* and )?(won|collected) )?")
_SHARE = _pattern(rf"\b(?:won|collected) \(?({AMOUNT})")
_CASHED_OUT = _pattern(rf"cashed out the hand for ({AMOUNT})")  # the fee that follows is already taken off
_INSURED = _pattern(rf"(?:(Pays?)|Receives?) (?:Cashout|(?:All-in )?Insurance)[a-z ]* \(({AMOUNT})\)")
_STREETS = {street.name: street for street in Street}
# Reading a member from an enum class is slow.
_PREFLOP, _SMALL_BLIND, _BIG_BLIND = Street.PREFLOP, Forced.SMALL_BLIND, Forced.BIG_BLIND
_EITHER = Uncalled.EITHER
_FULL_BOARD = Street.RIVER.board_size
_SILENT = frozenset(("*** HOLE CARDS ***", "*** SHOW DOWN ***", "*** SHOWDOWN ***"))
_board_word = lru_cache(maxsize=256)(cards)
_new = tuple.__new__  # makes a named tuple faster than its class does, when given every field


@dataclass(slots=True)
class Figures:
    """What the site says of the pot. Sites differ in what each figure includes."""

    total: str = ""  # as printed, since it may be rounded
    fees: Decimal = ZERO  # the rake, jackpot and the like
    collected: Decimal = ZERO
    returned: Decimal | None = None
    cashed_out: bool = False  # so some of the pot went to no player


def read_body(hand: Hand, lines: list[str], after_name: str) -> Figures:
    """Fill in a hand that has only its header. `after_name` parts a player's name from an action."""
    body = _Body(hand, after_name)
    try:
        body.read(lines)
    except FoldlineError:
        if not body.cancelled and not any(map(_SUMMARY.match, lines)):  # half a line is no fault of its own
            raise cut_off() from None
        raise
    if not body.figures.total or not (hand.winners or body.figures.cashed_out):
        raise cut_off()
    return body.figures


class _Body:
    def __init__(self, hand: Hand, after_name: str) -> None:
        self.figures = Figures()
        self.cancelled = False
        self._hand, self._after_name = hand, after_name
        self._names: dict[str, int] = {}  # to seat numbers
        self._street = _PREFLOP
        self._dealt: list[str] = []
        self._tax = ZERO
        self._second_flop: Cards = ()

    def read(self, lines: list[str]) -> None:
        summary = self._read_play(lines, self._read_seats(lines))
        self._read_summary(lines[summary:])
        self._mark_dead_small_blinds()
        if self._tax:
            self._place_tax()
        if self._second_flop:
            self._refuse_double_board()
        if self.figures.returned is None:
            self._hand.collected_uncalled = _EITHER
        # An export that shows everyone's cards does not say whose it is.
        if len(self._dealt) == 1:
            self._hand.hero = self._dealt[0]
        elif "Hero" in self._dealt:
            self._hand.hero = "Hero"

    def _read_seats(self, lines: list[str]) -> int:
        hand, end = self._hand, 1
        for number, line in enumerate(lines[1 : 1 + MAX_LISTED_SEATS], 2):
            if line[-1] == '"':
                continue
            if found := _USUAL_SEAT.match(line) or _SEAT.match(line):
                place, name, stack = int(found[1]), found[2].strip(), amount(found[3])
                hand.seats.append(_new(Seat, (place, name, stack)))
                self._names[name] = place
                end = number
            elif hand.seats and (line.startswith("***") or " posts " in line.lower()):
                break
            elif found := _BUTTON.search(line):
                hand.button = int(found[1])
        return end

    def _read_play(self, lines: list[str], start: int) -> int:
        """Gives the place of the summary."""
        names, after_name, acts = self._names, self._after_name, self._hand.acts
        for number in range(start, len(lines)):
            line = lines[number]
            if line[-1] == '"':  # only chat ends so
                continue
            name, _, rest = line.rpartition(after_name)
            if name in names and (said := saying(rest)):
                kind, paid, all_in, shown = said
                if type(kind) is Verb and not shown:  # most lines, so kept short
                    acts.append(_new(Act, (name, self._street, kind, paid, all_in)))
                else:
                    self._record(name, said)
            elif line in _SILENT:
                continue
            elif line[0] == "*" and (found := _STREET.match(line)):
                self._deal(_STREETS[found[1].upper()], found[2])
            elif line[0] == "*" and _SUMMARY.match(line):
                return number + 1
            elif line[0] == "*" and (found := _SECOND_BOARD.match(line)):
                self._note_second_board(found[1])
            elif not (self._read_table_talk(line) or self._read_by_name(line)):
                self._read_unlisted(line)
        raise cut_off()

    def _read_table_talk(self, line: str) -> bool:
        if not (found := _TABLE_TALK.match(line)):
            return False
        if found["returned"]:
            self.figures.returned = (self.figures.returned or ZERO) + amount(found["returned"])
        elif found["house"]:
            self._hand.house += amount(found["house"])
        elif found["cancelled"]:
            self.cancelled = True
            raise cancelled()
        elif (name := found["dealt"].strip()) in self._names and (held := hole_cards(found["cards"])):
            self._hand.cards[name] = held
            self._dealt.append(name)
        return True

    def _read_by_name(self, line: str) -> bool:
        """One name may begin another, so the longest that fits is the speaker."""
        for name in sorted(filter(line.startswith, self._names), key=len, reverse=True):
            rest = line[len(name) :]
            if rest[:1] not in (" ", ":"):
                continue
            rest = rest.lstrip(" :")
            if rest.startswith("cashed out"):
                self.figures.cashed_out = True
                if found := _CASHED_OUT.match(rest):
                    self._hand.cash_out(name, amount(found[1]))
                else:
                    self._hand.cash_outs[name] = None
                return True
            if found := _INSURED.match(rest):
                self._hand.cash_out(name, amount(found[2]) * (-1 if found[1] else 1))
                return True
            if not rest.startswith("said,") and (said := saying(rest)):
                self._record(name, said)
                return True
        return False

    def _read_unlisted(self, line: str) -> None:
        """A player who is missing from the seats. Only a colon tells such a name from other words."""
        name, _, rest = line.rpartition(": ")
        if self._after_name != ": " or not name or '"' in name or len(self._names) >= MAX_LISTED_SEATS:
            return
        if (said := saying(rest)) and said.kind is not Other.SHOW:
            self._names[name] = 0
            self._record(name, said)

    def _record(self, name: str, said: Saying) -> None:
        hand, kind, paid = self._hand, said.kind, said.amount or ZERO
        if said.cards:
            hand.cards[name] = said.cards
        if type(kind) is Forced:
            hand.posts.append(_new(Post, (name, kind, paid)))
        elif type(kind) is Verb:
            hand.acts.append(Act(name, self._street, kind, said.amount, said.all_in))
        elif kind is Other.COLLECT and paid:
            hand.collect(name, paid)
            self.figures.collected += paid
        elif kind is Other.BOTH_BLINDS:
            hand.posts.append(Post(name, Forced.BIG_BLIND, min(paid, hand.bb)))
            if paid > hand.bb:
                hand.posts.append(Post(name, Forced.DEAD, paid - hand.bb))

    def _deal(self, street: Street, text: str) -> None:
        """Later lines repeat the flop, not always in its order, so only the new card is taken."""
        hand, self._street = self._hand, street
        before, _, new = text.rpartition("[")
        shown = cards(new.partition("]")[0])
        if len(hand.board) + len(shown) == street.board_size:
            hand.board += shown
        elif len(shown := cards(before) + shown) == street.board_size:
            self._extend_board(shown)

    def _extend_board(self, shown: Cards) -> None:
        board = self._hand.board
        if len(shown) > _FULL_BOARD or len(shown) in (1, 2):
            raise HandError(f"A board has 3, 4 or 5 cards, and this one has {len(shown)}.")
        size = min(len(board), len(shown))
        if board[:size] != shown[:size] and set(board[:size]) != set(shown[:size]):
            raise HandError("The board is printed twice, with different cards.")
        self._hand.board += shown[size:]

    def _read_summary(self, lines: list[str]) -> None:
        for line in lines:
            if line[:5] in ("Seat ", "SEAT "):
                if "[" in line or not self.figures.collected:
                    self._read_outcome(line)
            elif line[-1] == '"':
                continue
            elif found := _TOTAL.match(line):
                self._read_total(found)
            elif found := _BOARD.match(line):
                shown = sum(map(_board_word, found[1].split()), ())
                if len(shown) > 2:  # a hand run twice may list only the cards that differ
                    self._extend_board(shown)
            elif found := _SECOND_BOARD.match(line):
                self._note_second_board(found[1])

    def _note_second_board(self, text: str) -> None:
        if len(words := text.split()) > 2 and not self._second_flop:
            self._second_flop = sum(map(_board_word, words[:3]), ())

    def _refuse_double_board(self) -> None:
        """A hand that is run twice has a second flop only when the betting ended before the first."""
        hand = self._hand
        betting = any(act.street is not _PREFLOP for act in hand.acts)
        if betting and set(self._second_flop) != set(hand.board[:3]):
            raise HandError("It is a double-board hand: the players bet on two boards at once.")

    def _place_tax(self) -> None:
        """GGPoker prints a tax alike whether or not it came out of the pot."""
        figures = self.figures
        if figures.collected + figures.fees - self._tax == amount(figures.total):
            self._hand.fees = figures.fees = figures.fees - self._tax

    def _read_total(self, found: re.Match[str]) -> None:
        if self.figures.total:
            raise garbled(found.string)
        self.figures.total = found[1]
        if found.string.endswith("No rake"):
            self._hand.rake = self._hand.fees = ZERO
        for name, fee in _FEE.findall(found.string, found.end()):
            paid = amount(fee)
            self.figures.fees += paid
            self._hand.fees = self.figures.fees
            if name.lower() == "rake":
                self._hand.rake = paid
            elif name.lower() == "tax":
                self._tax = paid

    def _read_outcome(self, line: str) -> None:
        number, _, rest = line[5:].partition(": ")
        for seat in self._hand.seats:
            if not rest.startswith(seat.name) or str(seat.number) != number:
                continue
            if found := _OUTCOME.match(rest, len(seat.name)):
                if held := hole_cards(found[1] or ""):
                    self._hand.cards.setdefault(seat.name, held)
                if found[2]:
                    self._hand.winners.add(seat.name)
                    if "cashed out" in rest:
                        self.figures.cashed_out = True
                        self._hand.cash_outs.setdefault(seat.name, None)
                    elif not self.figures.collected:  # some exports give the winnings only here
                        for share in _SHARE.findall(rest, len(seat.name)):
                            self._hand.collect(seat.name, amount(share))

    def _mark_dead_small_blinds(self) -> None:
        """The table's own small blind is posted first. One that a returning player owes is dead."""
        posts, first = self._hand.posts, None
        for number, post in enumerate(posts):
            if post.kind is not _SMALL_BLIND and post.kind is not _BIG_BLIND:
                continue
            if first is None:
                first = post
            elif post.kind is _SMALL_BLIND:
                if first.kind is Forced.BIG_BLIND and self._sits_before(post.name, first.name):
                    first = post
                else:
                    posts[number] = post._replace(kind=Forced.DEAD)

    def _sits_before(self, name: str, other: str) -> bool:
        dealt = {name, other, *(act.name for act in self._hand.acts)}
        circle = sorted(dealt, key=self._names.__getitem__)
        return name != other and circle[circle.index(other) - 1] == name
