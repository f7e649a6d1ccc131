"""A parsed formula and a 50-rule profile, beside Python's own compiled expressions on Decimals."""

from collections.abc import Callable
from decimal import Decimal

from timing import best_of, report

from foldline.formula import Formula
from foldline.profile.display import display
from foldline.profile.file import parse_profile
from foldline.profile.situation import Situation
from foldline.table import Line

ROUNDS = 15
RULES = 50
TABLE = Line.parse("6max 0.5/1: BTN r2.5, BB c | Kh7h2c b2").table()
POT, CALL, HBET, STACK, RAISE, NC, BB = map(Decimal, ("7.5", "2", "0", "97.5", "2", "0", "1"))
SHARE = Decimal("0.75")

PEERS: dict[str, Callable[[], Decimal]] = {
    "pot*0.75": lambda: POT * SHARE,
    "raise*(3+nc)": lambda: RAISE * (3 + NC),
    "if(spr<2, allin, max(75%, 3bb))": lambda: (
        HBET + STACK if STACK / POT < 2 else max(HBET + CALL + SHARE * (POT + CALL), 3 * BB)
    ),
}


def compare(
    what: str, ours: Callable[[], object], peer: Callable[[], object], calls: int, target: int
) -> None:
    if ours() != peer():
        raise SystemExit(f"{what}: {ours()} is not Python's {peer()}.")
    best = best_of(ROUNDS, lambda: [ours() for _ in range(calls)], lambda: [peer() for _ in range(calls)])
    mine, theirs = (1e6 * time / calls for time in best)
    measured = f"{mine:.1f} us; Python {theirs:.2f} us; {mine / theirs:.0f} times as long"
    report(what, measured, f"{target} us", mine < target)


def time_formula(text: str) -> None:
    formula, decision = Formula(text), TABLE.decision()
    compare(text, lambda: formula.evaluate(decision.variables), PEERS[text], 1000, 20)


def time_profile() -> None:
    """Every rule passes its other filters, so every condition is worked out, and only the last holds."""
    depths = [*range(100, 100 + RULES - 1), 1]
    rule = '[[rule]]\nstreet = "flop"\nfacing = "bet"\nwhen = "call > 0 and spr > {}"\nsize = "raise*3"\n'
    profile = parse_profile("".join(map(rule.format, depths)))
    compare(
        f"{RULES} rules, from the table to the bet box",
        lambda: display(profile, Situation.of(TABLE)).betbox,
        lambda: next(RAISE * 3 for depth in depths if CALL > 0 and depth < STACK / POT),
        20,
        2000,
    )


if __name__ == "__main__":
    for each in PEERS:
        time_formula(each)
    time_profile()
