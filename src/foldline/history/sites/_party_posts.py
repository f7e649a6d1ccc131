"""The stakes and the posts that PartyPoker leaves unprinted. The hand's totals then test the guess."""

from collections.abc import Container
from decimal import ROUND_DOWN, Decimal

from foldline.core.amounts import ZERO
from foldline.core.cards import Street
from foldline.core.errors import HandError
from foldline.history.hand import Forced, Hand, Post, Verb

_BUY_IN_BB = 100
_CENT = Decimal("0.01")
_BLINDS = (Forced.SMALL_BLIND, Forced.BIG_BLIND)


def complete_posts(hand: Hand, ante: Decimal, buy_in: Decimal, with_dead: Container[str]) -> None:
    """`with_dead` are those whose big blind is printed in one sum with a dead small blind."""
    if not hand.bb:
        _find_stakes(hand, buy_in, with_dead)
    for number, (name, kind, amount) in enumerate(hand.posts[:]):
        if name in with_dead and kind is Forced.BIG_BLIND and amount > hand.bb:
            hand.posts[number] = Post(name, kind, hand.bb)
            hand.posts.append(Post(name, Forced.DEAD, amount - hand.bb))
    if not hand.tournament:
        _add_newcomers(hand)
    elif not any(post.kind in _BLINDS for post in hand.posts):
        if ante and not hand.posts:
            hand.posts += [
                Post(name, Forced.ANTE, min(ante, stack)) for _, name, stack in hand.seats if stack
            ]
        _add_blinds(hand)


def _find_stakes(hand: Hand, buy_in: Decimal, with_dead: Container[str]) -> None:
    """Older headers give only the buy-in. A blind that is a whole stack may be short of the stake."""
    stacks = {seat.name: seat.stack for seat in hand.seats}
    full = [
        post for post in hand.posts if post.amount != stacks.get(post.name) and post.name not in with_dead
    ]
    small, big = (next((post.amount for post in full if post.kind is kind), ZERO) for kind in _BLINDS)
    if not big:
        first = next((act for act in hand.acts if act.amount), None)
        posters = {post.name for post in hand.posts if post.kind in _BLINDS}
        if first and first.verb is Verb.CALL and first.street is Street.PREFLOP and first.name not in posters:
            big = first.amount or ZERO
        else:
            posted = (post.amount for post in hand.posts if post.name not in with_dead)
            big = max(2 * small, buy_in / _BUY_IN_BB, *posted)
    if not big:
        raise HandError("The stakes are not given, and no blind is posted.")
    hand.sb, hand.bb = small or (big / 2).quantize(_CENT, ROUND_DOWN), big


def _add_blinds(hand: Hand) -> None:
    """The blinds follow the button, but the small one is dead if the second player after it acts first."""
    antes = {post.name: post.amount for post in hand.posts}
    button = hand.button or 0
    seats = sorted(hand.seats, key=lambda seat: (seat.number <= button, seat.number))
    left = {name: stack - antes.get(name, ZERO) for _, name, stack in seats if stack}
    circle = list(left)
    if len(circle) < 2:
        return
    first = hand.acts[0].name if hand.acts and hand.acts[0].street is Street.PREFLOP else None
    small: str | None
    if len(circle) == 2:
        small, big = circle if first == circle[0] and left[circle[1]] > hand.sb else circle[::-1]
    else:
        able = [name for name in circle[2:] if left[name] > 0]
        small, big = (None, circle[0]) if able and first == circle[1] else (circle[0], circle[1])
    for name, kind, stake in ((small, Forced.SMALL_BLIND, hand.sb), (big, Forced.BIG_BLIND, hand.bb)):
        if name and left[name] > 0:
            hand.posts.append(Post(name, kind, min(stake, left[name])))


def _add_newcomers(hand: Hand) -> None:
    """One who checks before the flop, or calls for just a big blind too little, has posted one."""
    live = {name: amount for name, kind, amount in hand.posts if kind not in (Forced.ANTE, Forced.DEAD)}
    bet = max([hand.bb, *live.values()])
    stacks = {seat.name: seat.stack for seat in hand.seats}
    for name, street, verb, amount, _ in hand.acts:
        if street is not Street.PREFLOP:
            return
        added = amount or ZERO
        short = verb in (Verb.CHECK, Verb.CALL) and bet - added == hand.bb and added != stacks.get(name)
        if short and name not in live:
            hand.posts.append(Post(name, Forced.BIG_BLIND, hand.bb))
            live[name] = hand.bb
        live[name] = live.get(name, ZERO) + added
        bet = max(bet, live[name])
