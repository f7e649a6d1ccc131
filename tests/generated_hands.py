"""Seeded PokerStars cash hands, dealt in whole cents by rules that share no code with Foldline."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from random import Random
from typing import NamedTuple

HERO = "Hero"
_DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
_STREETS = ("preflop", "flop", "turn", "river")
_YEAR = timedelta(days=365)


class Faced(NamedTuple):
    street: str
    defender: str
    bettor: str
    folded: bool
    folds_needed: float


class Generated(NamedTuple):
    text: str
    faced: list[Faced]


def generate(count: int, seed: int = 0, regulars: int = 5000) -> Iterator[Generated]:
    """A year at six-handed tables: sessions of 200 hands at one of three stakes, as players come and go."""
    rng = Random(seed)
    for number in range(count):
        if number % 200 == 0:
            bb = rng.choice((10, 50, 100))
            names = [HERO, *(f"player{n}" for n in rng.sample(range(regulars), 5))]
        if rng.random() < 0.05 and (newcomer := f"player{rng.randrange(regulars)}") not in names:
            names[rng.randint(1, 5)] = newcomer
        time = datetime(2024, 1, 1, tzinfo=UTC) + _YEAR * (number / count)
        yield _Deal(rng, names, number % 6, bb).play(200_000_000_000 + seed * 10**8 + number, time)


def history(count: int, seed: int = 0) -> str:
    return "".join(hand.text for hand in generate(count, seed))


def _money(cents: int) -> str:
    return f"${cents // 100}.{cents % 100:02}" if cents % 100 else f"${cents // 100}"


class _Deal:
    def __init__(self, rng: Random, names: list[str], button: int, bb: int) -> None:
        self.rng, self.names, self.button, self.bb = rng, names, button, bb
        self.stacks = {name: rng.randint(60 * bb, 180 * bb) for name in names}
        self.live = [names[(button + 1 + step) % 6] for step in range(6)]
        deck = rng.sample(_DECK, 17)
        self.board = deck[12:]
        self.cards = {name: " ".join(deck[2 * seat : 2 * seat + 2]) for seat, name in enumerate(names)}
        self.pot, self.seen = 0, 0
        self.lines: list[str] = []
        self.faced: list[Faced] = []

    def play(self, number: int, time: datetime) -> Generated:
        sb, bb, (small, big) = self.bb // 2, self.bb, self.live[:2]
        self.lines += [
            f"PokerStars Hand #{number}:  Hold'em No Limit (${sb / 100:.2f}/${bb / 100:.2f} USD)"
            f" - {time:%Y/%m/%d %H:%M:%S} ET",
            f"Table 'Generated' 6-max Seat #{self.button + 1} is the button",
            *(
                f"Seat {n}: {name} ({_money(self.stacks[name])} in chips)"
                for n, name in enumerate(self.names, 1)
            ),
            f"{small}: posts small blind {_money(sb)}",
            f"{big}: posts big blind {_money(bb)}",
            "*** HOLE CARDS ***",
            f"Dealt to {HERO} [{self.cards[HERO]}]",
        ]
        self._round(0, [*self.live[2:], small, big], {small: sb, big: bb})
        for street in (1, 2, 3):
            if len(self.live) > 1:
                known = f"[{' '.join(self.board[: self.seen])}] " if self.seen else ""
                new, self.seen = " ".join(self.board[self.seen : street + 2]), street + 2
                self.lines.append(f"*** {_STREETS[street].upper()} *** {known}[{new}]")
                self._round(street, list(self.live), {})
        self._finish()
        return Generated("\n".join(self.lines) + "\n\n\n", self.faced)

    def _round(self, street: int, waiting: list[str], blinds: dict[str, int]) -> None:
        order, bets = list(waiting), dict.fromkeys(waiting, 0) | blinds
        bet, bettor, needed = max(bets.values()), "", 0.0
        while waiting and len(self.live) > 1:
            name = waiting.pop(0)
            owed, pot, luck = bet - bets[name], self.pot + sum(bets.values()), self.rng.random()
            share = self.rng.choice((0.33, 0.5, 0.66, 0.75, 1, 1.5))
            total = bet + max(bet, self.bb, int(share * (pot + owed)))
            folds = bool(owed) and luck > (0.55 if street else 0.27)
            if bettor:
                self.faced.append(Faced(_STREETS[street], name, bettor, folds, needed))
            if folds:
                self.live.remove(name)
                self.lines.append(f"{name}: folds")
            elif luck < (0.07 if bettor else 0.4 if street else 0.22) and total < min(self.stacks.values()):
                words = f"raises {_money(total - bet)} to" if bet else "bets"
                self.lines.append(f"{name}: {words} {_money(total)}")
                bettor, needed = name, (total - bets[name]) / (pot + total - bets[name])
                bet = bets[name] = total
                after = order.index(name)
                waiting = [other for other in order[after + 1 :] + order[:after] if other in self.live]
            else:
                self.lines.append(f"{name}: calls {_money(owed)}" if owed else f"{name}: checks")
                bets[name] = bet
        if uncalled := bet - sorted(bets.values())[-2]:
            self.lines.append(f"Uncalled bet ({_money(uncalled)}) returned to {self.live[0]}")
        self.pot += sum(bets.values()) - uncalled
        self.stacks = {name: self.stacks[name] - bets[name] for name in self.live}

    def _finish(self) -> None:
        """The winner of a showdown is drawn by lot: no reader ranks the hands."""
        winner, rake = self.rng.choice(self.live), self.pot // 20 if self.seen else 0
        won = _money(self.pot - rake)
        if len(self.live) > 1:
            self.lines.append("*** SHOW DOWN ***")
            self.lines += [f"{name}: shows [{self.cards[name]}] (a hand)" for name in self.live]
        self.lines += [f"{winner} collected {won} from pot", "*** SUMMARY ***"]
        self.lines.append(f"Total pot {_money(self.pot)} | Rake {_money(rake)}")
        if self.seen:
            self.lines.append(f"Board [{' '.join(self.board[: self.seen])}]")
        for seat, name in enumerate(self.names, 1):
            lost = "mucked" if name in self.live else "folded before Flop"
            self.lines.append(f"Seat {seat}: {name} {f'collected ({won})' if name == winner else lost}")
