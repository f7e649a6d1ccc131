"""The sums behind a price, written out with the user's numbers. The answers come from the wager."""

from dataclasses import dataclass

from foldline.core.amounts import format_amount, format_rate, format_ratio
from foldline.odds import Wager
from foldline.odds.prize_price import PrizePrice
from foldline.study.pricing import PricedSize


@dataclass(frozen=True)
class Step:
    name: str
    sum: str
    answer: str


def wager_steps(size: PricedSize, opponents: int) -> tuple[Step, ...]:
    """From the side of the player who bets or raises."""
    wager = size.wager
    reward, risk, prize = map(format_amount, (wager.reward, wager.risk, wager.prize))
    steps = [
        *_price_steps(wager),
        Step("Folds needed", f"{risk} / ({reward} + {risk})", format_rate(size.folds_needed)),
        Step("Bluff share", f"{format_amount(wager.call)} / {prize}", format_rate(size.bluff_share)),
    ]
    if opponents > 1:
        root = f"{format_rate(size.folds_needed)} ^ (1/{opponents})"
        steps.append(Step("Folds from each", root, format_rate(size.folds_each)))
    called = wager.ev_called(size.equity_when_called or 0)
    if size.is_summed and size.ev_called is not None:
        called = size.ev_called
    elif size.equity_when_called is not None:
        won = f"{format_rate(size.equity_when_called, 2)} * {prize} - {risk}"
        steps.append(Step("EV when called", won, _chips(called)))
    if size.folds_needed_semi_bluff is not None:
        loss = _chips(-called)
        needed = f"{loss} / ({reward} + {loss})" if size.folds_needed_semi_bluff else "a call costs nothing"
        steps.append(Step("Folds with equity", needed, format_rate(size.folds_needed_semi_bluff)))
    if size.folds is not None and size.ev is not None and (size.ev_called is not None or not size.is_summed):
        folds = format_rate(size.folds, 2) + (f"^{opponents}" if opponents > 1 else "")
        folds = format_rate(size.everyone_folds or 0, 2) if size.is_summed else folds
        steps.append(Step("EV", f"{folds} * {reward} + (1 - {folds}) * {_chips(called)}", _chips(size.ev)))
    return (*steps, *prize_steps(size.icm))


def call_steps(wager: Wager, equity: float | None) -> tuple[Step, ...]:
    """From the side of the player who faces the wager."""
    steps = _price_steps(wager)
    if equity is not None:
        share, call = format_rate(equity, 2), format_amount(wager.call)
        won = f"{share} * {format_amount(wager.prize)} - {call}"
        steps.append(Step("EV of a call", won, _chips(wager.call_ev(equity))))
        if equity and (implied := wager.implied_needed(equity)):
            needed = f"{call} / {share}{' + rake' if wager.rake else ''} - {format_amount(wager.final_pot)}"
            steps.append(Step("Implied odds needed", needed, _chips(implied)))
    return tuple(steps)


def _price_steps(wager: Wager) -> list[Step]:
    pot, risk, call = map(format_amount, (wager.pot, wager.risk, wager.call))
    reward, prize, final = map(format_amount, (wager.reward, wager.prize, wager.final_pot))
    others = f" {'-' if wager.others < 0 else '+'} {format_amount(abs(wager.others))}" if wager.others else ""
    steps = [Step("Pot when called", f"{pot} + {risk} + {call}{others}", final)]
    if wager.rake:
        steps += [
            Step("After rake", f"{final} - {format_amount(wager.final_pot - wager.prize)}", prize),
            Step("Won by a fold", f"{pot} - {format_amount(wager.pot - wager.reward)}", reward),
        ]
    return [
        *steps,
        Step("Pot odds", f"({prize} - {call}) : {call}", format_ratio(wager.pot_odds)),
        Step("Equity to call", f"{call} / {prize}", format_rate(wager.call_equity)),
        Step("MDF", f"{reward} / ({reward} + {risk})", format_rate(wager.mdf)),
    ]


def _chips(amount: float) -> str:
    return format_amount(round(amount, 9))


def prize_steps(icm: PrizePrice | None) -> tuple[Step, ...]:
    """The stacks and their prize equities after each outcome, then the two sums that use them."""
    if icm is None:
        return ()
    steps = []
    for end in icm.outcomes:
        held = (
            f"{seat} {format_amount(stack)} worth {_prize(end.equities[seat])}"
            for seat, stack in end.stacks.items()
        )
        steps.append(Step(end.name, ", ".join(held), "stacks"))
    folds, _, wins, loses = map(_prize, icm.caller)
    given_up, stolen, _, caught = map(_prize, icm.bettor)
    calling, bluffing = (
        f"({folds} - {loses}) / ({wins} - {loses})",
        f"({given_up} - {caught}) / ({stolen} - {caught})",
    )
    return (
        *steps,
        Step("ICM equity to call", calling, format_rate(icm.call_equity)),
        Step("ICM folds needed", bluffing, format_rate(icm.folds_needed)),
    )


def _prize(equity: float) -> str:
    return format_amount(equity, 3)
