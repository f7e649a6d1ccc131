"""The equal pot share that puts the stacks in over several streets."""

from decimal import Decimal


def geometric_share(pot: Decimal, stack: Decimal, streets: int) -> Decimal:
    """The share of the pot which, bet and called `streets` times, uses up `stack`.

    The caller sees to it that `pot` and `streets` are above zero and `stack` is not below.
    """
    if streets == 1:
        return stack / pot
    growth = 1 + 2 * stack / pot
    # Decimal's own roots are slow. One Newton step takes a float's root to full precision.
    root = Decimal(repr(float(growth) ** (1 / streets)))
    root += (growth / root ** (streets - 1) - root) / streets
    return (root - 1) / 2
