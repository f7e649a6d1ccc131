"""From a site's seats and posts to the table's setup."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from operator import attrgetter
from typing import TypeAlias

from foldline.core.amounts import SMALLEST_AMOUNT, ZERO
from foldline.core.cards import Street
from foldline.core.errors import HandError, quoted
from foldline.history.hand import Forced, Hand, Post, Verb
from foldline.table import Setup
from foldline.table.seats import MAX_SEATS, seat_names
from foldline.table.setup import DEFAULT_STACK_BB, Extra, Posting, usual_chip

Order: TypeAlias = tuple[str | None, ...]  # the players from the first seat to the big blind; None is empty

_NUMBER = attrgetter("number")
# Reading a member from an enum class is slow.
_ANTE, _SMALL_BLIND, _BIG_BLIND = Forced.ANTE, Forced.SMALL_BLIND, Forced.BIG_BLIND
_STRADDLE, _DEAD = Forced.STRADDLE, Forced.DEAD
_CALL, _RAISE_TO, _PREFLOP = Verb.CALL, Verb.RAISE_TO, Street.PREFLOP


def is_bomb_pot(hand: Hand) -> bool:
    """Antes, no blinds, and nothing but checks before the flop."""
    for act in hand.acts:
        if act.street is not _PREFLOP:
            break
        if act.amount or act.verb not in (Verb.CHECK, _CALL):
            return False
    kinds = {post.kind for post in hand.posts if post.amount}
    # In a tournament with no action, the antes have put the blinds all-in.
    return kinds - {_DEAD} == {_ANTE} and bool(hand.acts or not hand.tournament)


def orders(hand: Hand) -> Iterator[Order]:
    """The ways in which the players may have sat, the likeliest first."""
    dealt = {post.name for post in hand.posts} | {act.name for act in hand.acts}
    if hand.may_stop:
        dealt |= {seat.name for seat in hand.seats if seat.stack != ZERO}
    if len(dealt) > MAX_SEATS:
        raise HandError(f"A table has at most {MAX_SEATS} seats, and this hand has {len(dealt)} players.")
    by_number = [seat.name for seat in sorted(hand.seats, key=_NUMBER) if seat.name in dealt]
    if len(by_number) != len(set(by_number)):
        raise HandError("Two seats have the same name.")
    if is_bomb_pot(hand):
        yield from _bomb_orders(hand, by_number, dealt)
        return
    smalls = [post.name for post in hand.posts if post.kind is _SMALL_BLIND]
    bigs = list(dict.fromkeys(post.name for post in hand.posts if post.kind is _BIG_BLIND))
    if len(by_number) == len(dealt):
        for big in _big_blinds(hand, by_number, smalls, bigs):
            cut = by_number.index(big) + 1
            yield from _with_gaps(hand, (*by_number[cut:], *by_number[:cut]), smalls)
    # Some sites list seats out of order, or leave a player out of the list.
    acting = [act.name for act in hand.acts if act.street is _PREFLOP]
    for big in bigs:
        blinds = [*(name for name in smalls[:1] if name != big), big]
        others = [name for name in dict.fromkeys([*acting, *by_number, *sorted(dealt)]) if name not in blinds]
        yield from _with_gaps(hand, (*others, *blinds), smalls)


def setup_for(hand: Hand, order: Order, *, loose: bool) -> tuple[Setup, list[str]]:
    """The setup, and notes on any stack that the site's list does not give as played."""
    if not 2 <= len(order) <= MAX_SEATS:
        raise HandError(f"A table has 2 to {MAX_SEATS} seats, and this hand needs {len(order)}.")
    stacks, notes = _stacks(hand, order)
    antes = {post.name: post.amount for post in hand.posts if post.kind is _ANTE}
    ante, bb_ante, extras = _antes(antes, order, stacks)
    straddle = ZERO
    if bomb := is_bomb_pot(hand):
        sb, bb, others = hand.sb, hand.bb, [post for post in hand.posts if post.kind is _DEAD]
    else:
        sb, bb, others = _blinds(hand, order, stacks, antes)
    for post in others:
        seat = order.index(post.name)
        if post.kind is _DEAD and seat == len(order) - 1 and not bb_ante:
            bb_ante = post.amount
        elif post.kind is _STRADDLE and seat == 0 and post.amount > bb and not straddle and len(order) > 2:
            straddle = post.amount
        elif post.kind is _STRADDLE or (post.kind is not _DEAD and post.amount > bb):
            extras.append(Extra(Posting.STRADDLE if post.amount > bb else Posting.POST, seat, post.amount))
        else:
            extras.append(Extra(Posting.DEAD if post.kind is _DEAD else Posting.POST, seat, post.amount))
    setup = Setup(
        seat_names(len(order)),
        sb,
        bb,
        tuple(stacks),
        ante,
        bb_ante,
        straddle,
        _chip(hand, sb, bb),
        extras=tuple(extras),
        house=hand.house,
        loose=loose,
        bomb=bomb,
    )
    return setup, notes


def _antes(
    antes: dict[str, Decimal], order: Order, stacks: Sequence[Decimal]
) -> tuple[Decimal, Decimal, list[Extra]]:
    """The table's ante, the big blind's, and those of the seats that paid something else."""
    if not antes:
        return ZERO, ZERO, []
    if len(antes) == 1:  # one player pays for the table
        ((name, amount),) = antes.items()
        if name == order[-1]:
            return ZERO, amount, []
        return ZERO, ZERO, [Extra(Posting.DEAD, order.index(name), amount)] if amount else []
    paid = {seat: antes.get(name, ZERO) for seat, name in enumerate(order) if name}
    counts = Counter(paid.values())
    usual = max(counts, key=lambda amount: (counts[amount], amount))
    odd = [Extra(Posting.ANTE, seat, own) for seat, own in paid.items() if own != min(usual, stacks[seat])]
    return usual, ZERO, odd


def _after(names: Sequence[str], circle: list[str]) -> list[str]:
    return [circle[(circle.index(name) + 1) % len(circle)] for name in names]


def _big_blinds(hand: Hand, circle: list[str], smalls: list[str], bigs: list[str]) -> Iterator[str]:
    """Who may hold the big blind. A player who is all-in for the ante posts none, yet holds its place."""
    yield from bigs
    likely = dict.fromkeys(_after(smalls[:1], circle) + _big_by_button(hand, circle))
    yield from (name for name in likely if name not in bigs)


def _big_by_button(hand: Hand, circle: list[str]) -> list[str]:
    # The button may be at an empty seat, so go by the last player at or before it.
    before = [seat for seat in hand.seats if seat.name in circle and seat.number <= (hand.button or 0)]
    last = [max(before, key=_NUMBER).name] if before else circle[-1:]
    return _after(_after(last, circle) if len(circle) > 2 else last, circle)


def _bomb_orders(hand: Hand, circle: list[str], dealt: set[str]) -> Iterator[Order]:
    """Seated by the button or, where that is missing or stale, by who is first to act on the flop."""
    if unseated := dealt - set(circle):
        raise HandError(f"{quoted(min(unseated))} plays in a bomb pot, but has no seat.")
    first = [act.name for act in hand.acts if act.street is not _PREFLOP][:1]
    by_action = _after(first, circle) if len(circle) > 2 else first
    by_button = _big_by_button(hand, circle)
    for big in dict.fromkeys(by_button + by_action if hand.button else by_action + by_button):
        cut = circle.index(big) + 1
        yield (*circle[cut:], *circle[:cut])


def _with_gaps(hand: Hand, order: Order, smalls: Sequence[str]) -> Iterator[Order]:
    if len(order) < 2:
        return
    if order[-2] not in smalls and not _all_in_for_ante(hand, order):
        yield (*order[:-1], None, order[-1])
    yield order
    if len(order) == 2:  # the button has left, so the small blind is first to act on every street
        yield (None, *order)


def _all_in_for_ante(hand: Hand, order: Order) -> bool:
    """Whether the player before the big blind is the small blind, with nothing left to post."""
    seat = next((seat for seat in hand.seats if seat.name == order[-2]), None)
    if seat is None or (seat.number == hand.button and len(order) > 2):
        return False
    return (seat.name, _ANTE, seat.stack) in hand.posts


def _blinds(
    hand: Hand, order: Order, stacks: Sequence[Decimal], antes: dict[str, Decimal]
) -> tuple[Decimal, Decimal, list[Post]]:
    """The blinds as they were posted, which a stale header may not say, and the posts beside them."""
    others = [post for post in hand.posts if post.kind is not _ANTE and post.amount]
    blinds = []
    for seat, kind, stake in ((-2, _SMALL_BLIND, hand.sb), (-1, _BIG_BLIND, hand.bb)):
        name = order[seat]
        posted = ZERO
        for post in others:
            if post.name == name and post.kind is kind:
                others.remove(post)
                posted = post.amount
                break
        short = name is None or posted + antes.get(name, ZERO) >= stacks[seat] or posted >= stacks[seat]
        if not (posted or short or kind is _SMALL_BLIND):
            raise HandError(f"{quoted(name or '')} is in the big blind's place, but posts none.")
        blinds.append(max(stake, posted) if short else posted)
    return min(blinds), blinds[1], others


def _stacks(hand: Hand, order: Order) -> tuple[list[Decimal], list[str]]:
    listed = {name: stack for _, name, stack in hand.seats}
    spent, all_in = _spending(hand)
    stacks, notes = [], []
    for name in order:
        stack = ZERO if name is None else listed.get(name)
        if stack and hand.cap:
            stack = min(stack, hand.cap)
        if name and name in spent and (name in all_in or (stack and spent[name] > stack)):
            if spent[name] != stack and not hand.cap:
                notes.append(f"The stack of {quoted(name)} is taken from the chips put in.")
            stack = spent[name]
        if name and not stack:
            notes.append(f"The stack of {quoted(name)} is not given, and is taken to be deep.")
            stack = DEFAULT_STACK_BB * hand.bb + max(spent.values(), default=ZERO)
        stacks.append(stack or ZERO)
    return stacks, notes


def _spending(hand: Hand) -> tuple[dict[str, Decimal], set[str]]:
    """What each player put in by the site's own figures, and who is said to be all-in."""
    spent: dict[str, Decimal] = {}
    live: dict[str, Decimal] = {}
    for name, kind, posted in hand.posts:
        added = posted - live.get(name, ZERO) if kind is _STRADDLE else posted
        spent[name] = spent.get(name, ZERO) + added
        if kind is not _ANTE and kind is not _DEAD:
            live[name] = live.get(name, ZERO) + added
    current, all_in = _PREFLOP, set()
    for name, street, verb, amount, is_all_in in hand.acts:
        if amount is None:
            if verb is _CALL:  # only the replay can tell
                return {}, set()
            continue
        if street is not current:
            current, live = street, {}
        added = amount - live.get(name, ZERO) if verb is _RAISE_TO else amount
        live[name] = live.get(name, ZERO) + added
        spent[name] = spent.get(name, ZERO) + added
        if is_all_in:
            all_in.add(name)
    return spent, all_in


def _chip(hand: Hand, sb: Decimal, bb: Decimal) -> Decimal:
    chip = usual_chip(sb, bb)
    for act in hand.acts:
        while act.amount and act.amount % chip:
            chip /= 100
            if chip < SMALLEST_AMOUNT:
                raise HandError(f"{quoted(str(act.amount))} has too many decimals to be chips.")
    return chip
