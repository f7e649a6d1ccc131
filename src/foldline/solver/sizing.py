"""A tree's size before it is solved, and the refusal of one that will not fit."""

from foldline.core.cards import Street
from foldline.core.errors import NoRoomError, TreeError
from foldline.core.memory import how_to_allow, room_megabytes
from foldline.core.messages import Key, Message, advice, joined
from foldline.solver.boards import SAME_SUITS, symmetries_of
from foldline.solver.layout import Layout
from foldline.solver.offers import build_tree
from foldline.solver.spot import SolverSpot


def lay_out(spot: SolverSpot, *, isomorphism: bool = True, quick: bool = False) -> Layout:
    """A river is never `quick`: it has no later street to simplify."""
    quick = quick and spot.street < Street.RIVER
    if quick and any(lock.is_later for lock in spot.locks):
        cause = "A quick solve simplifies the later streets, so it can hold a lock only on the flop."
        raise TreeError(cause, fix="Solve it exactly, or start from the lock's street.", argument="quick")
    return Layout(build_tree(spot), symmetries_of(spot) if isomorphism else [SAME_SUITS], quick=quick)


def require_room(layout: Layout, *, compress: bool, threads: int, limit_mb: float | None = None) -> None:
    needed = layout.megabytes(compress=compress, threads=threads)
    if needed > (room := room_megabytes(limit_mb)):
        cause = f"This tree needs {needed:,.0f} MB, and there is room for {room:,.0f} MB."
        raise NoRoomError(cause, fix=joined(ways_to_fit(layout, compress=compress, threads=threads)))


def ways_to_fit(layout: Layout, *, compress: bool, threads: int) -> list[str]:
    needed = layout.megabytes(compress=compress, threads=threads)
    return [*_cuts_to_make(layout, compress=compress, threads=threads), how_to_allow(needed)]


def _cuts_to_make(layout: Layout, *, compress: bool, threads: int) -> list[str]:
    """What to cut, the largest saving first."""
    spot, said = layout.tree.spot, []
    for street in layout.tree.rounds:
        for kind, enough in (("raises", 0), ("bets", 1)):
            most = max((getattr(sizes, kind).get(street, ()) for sizes in spot.sizes), key=len)
            if len(most) > enough:
                said.append(f"{street} {kind} ({', '.join(map(str, most))})")
    cuts = [f"Cut sizes from the {', the '.join(said)}: an early street multiplies all that follows."] * bool(
        said
    )
    if spot.raise_cap is None and any(sizes.raises for sizes in spot.sizes):
        cuts.append(Message(Key(("raise_cap",)), " = 1 removes the re-raises."))
    if not compress:
        cuts.append(
            advice("With {compress} it needs ")
            + f"{layout.megabytes(compress=True, threads=threads):,.0f} MB."
        )
    return cuts or ["Narrow the ranges, or start from a later street."]
