"""Write the sample hands of the Hands page, and Foldline's review of hero's play in them.

Everyone plays the preflop solver's mix, and after the flop the multiway rule, bent by a habit or two. So the
play is plausible and has leaks to find. Run it again when `history.reviews.METHOD` changes.

Run it with Foldline installed from this checkout: python scripts/make_sample_hands.py
"""

import json
import zipfile
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from foldline.core.amounts import format_exact, round_to
from foldline.core.cards import Cards, Street, format_cards
from foldline.history.reviews import METHOD
from foldline.history.store import Store
from foldline.ranges import Range
from foldline.study.game.line_ranges import LineRanges
from foldline.study.game.rough_street import RoughStreet, rough_mix
from foldline.study.game.solver import line_solver
from foldline.study.game.street_game import before
from foldline.study.leaks.importing import import_hands
from foldline.study.leaks.samples import HANDS_MEMBER, REVIEWS_MEMBER, SAMPLE_HERO, SAMPLES_FILE
from foldline.study.playing.opponents import SolverOpponents
from foldline.study.playing.practice import Practice
from foldline.study.reviews.hand_job import HandJob
from foldline.table import Line, Move, Table

HANDS = 300
SETUP = Line.parse("6max 0.5/1 100bb").setup  # a shipped chart fits it, so a hand opens with no preflop solve
START = datetime(2025, 3, 7, 19, 30, tzinfo=UTC)
TEMPTING = Range("40%")
STRONG = 0.4  # a hand that the rule raises this often is never given up
POT_SHARES = {
    Street.FLOP: ("0.33", "0.33", "0.5", "0.7"),
    Street.TURN: ("0.5", "0.7", "0.7"),
    Street.RIVER: ("0.5", "0.7", "1"),
}


class Habits(NamedTuple):
    wagers: float  # times as often as the rule has it
    gives_up: float  # the share of the rule's calls on the turn and the river that fold instead
    pays_off: float = 0  # the share of the rule's folds after the flop that call instead
    flats: float = 0  # the share of the solver's folds of a tempting hand to an open that call instead


PLAYERS = {
    SAMPLE_HERO: Habits(1.5, 0.3, pays_off=0.4, flats=0.5),
    "Alder": Habits(1.9, 0.6),
    "Birch": Habits(1.4, 0.8),
    "Cedar": Habits(1.9, 0.4),
    "Hazel": Habits(1.6, 0.8),
    "Rowan": Habits(1.7, 0.7),
}


class Players:
    def __init__(self, names: list[str]) -> None:
        self._names = names  # by seat

    def choose(self, table: Table, cards: Cards, rng: Random) -> tuple[Move, Decimal | None]:
        habits = PLAYERS[self._names[table.hero]]
        if not table.board:
            move, total = SolverOpponents().choose(table, cards, rng)
            is_tempted = cards in TEMPTING and sum(action.is_wager for action in table.actions) == 1
            return (
                Move.CALL if move is Move.FOLD and is_tempted and rng.random() < habits.flats else move
            ), total
        total = size(table, rng)
        wagers, stays = rough_mix(table, ranges(Line.of(table)), cards, total)
        draw = rng.random()
        if draw < wagers * (1 if table.to_call else habits.wagers):
            return table.wager_move, total
        if not table.to_call:
            return Move.CHECK, None
        if draw >= wagers + stays:
            return Move.CALL if rng.random() < habits.pays_off else Move.FOLD, None
        gives_up = wagers < STRONG and table.street > Street.FLOP and rng.random() < habits.gives_up
        return Move.FOLD if gives_up else Move.CALL, None


def size(table: Table, rng: Random) -> Decimal | None:
    decision = table.decision()
    if not decision.can_wager:
        return None
    total = decision.bet + Decimal(rng.choice(POT_SHARES[table.street])) * (decision.pot + decision.call)
    all_in = decision.hbet + decision.variables["effStack"]
    return decision.legal(all_in if 3 * total > 2 * all_in else round_to(total, SETUP.bb / 4))


def ranges(line: Line) -> Mapping[int, Range]:
    held = LineRanges(before(line, Street.FLOP), line_solver()).at_start(Street.FLOP)
    for street in map(Street, range(Street.FLOP, Street.of(line.board) + 1)):
        actions = tuple(action for action in line.actions if action.street <= street)
        played = Line(line.setup, actions, line.board[: street.board_size])
        live = {seat: held[seat].without(played.board) for seat in before(line, street).table().live}
        held = RoughStreet(played, live, threads=1).held()
    return held


def play(number: int, time: datetime, rng: Random) -> str:
    """One hand as PHH, whose players are numbered from the small blind."""
    names = [list(PLAYERS)[(seat + number) % 6] for seat in range(6)]
    practice, players = Practice.deal(SETUP, seed=rng.getrandbits(64)), Players(names)
    table, cards = practice.table, practice.cards
    while not practice.is_over:
        if not practice.step():
            practice.act(*players.choose(table, cards[table.hero], rng))
    order = [4, 5, 0, 1, 2, 3]
    who = {seat: f"p{at}" for at, seat in enumerate(order, 1)}
    actions = [
        f"d dh {who[seat]} {format_cards(cards[seat]) if names[seat] == SAMPLE_HERO else '????'}"
        for seat in order
    ]
    dealt = 0
    for street in Street:
        if new := table.board[dealt : street.board_size]:
            actions.append(f"d db {format_cards(new)}")
            dealt += len(new)
        for action in (each for each in table.actions if each.street is street):
            passive = "f" if action.kind is Move.FOLD else "cc"
            move = f"cbr {format_exact(action.total)}" if action.is_wager else passive
            actions.append(f"{who[action.seat]} {move}")
    if len(table.live) > 1:
        actions += [f"{who[seat]} sm {format_cards(cards[seat])}" for seat in order if seat in table.live]
    finish = (format_exact(SETUP.stacks[seat] + practice.outcome.net[seat]) for seat in order)
    fields = {
        "variant": "'NT'",
        "antes": [0] * 6,
        "blinds_or_straddles": [0.5, 1, 0, 0, 0, 0],
        "min_bet": 1,
        "starting_stacks": [100] * 6,
        "actions": actions,
        "event": "'Generated by Foldline. Nobody played this hand.'",
        "hand": number,
        "year": time.year,
        "month": time.month,
        "day": time.day,
        "time": time.time(),
        "players": [names[seat] for seat in order],
        "finishing_stacks": f"[{', '.join(finish)}]",
    }
    return f"[{number}]\n" + "".join(f"{key} = {value}\n" for key, value in fields.items())


def session() -> str:
    rng, time, hands = Random(1), START, []
    for number in range(1, HANDS + 1):
        time += timedelta(seconds=rng.randint(20, 70))
        hands.append(play(number, time, rng))
    return "\n".join(hands)


def review(text: str) -> dict[str, tuple[list, int]]:
    """By each hand's key: its grades, and the number of decisions that have none."""
    with TemporaryDirectory() as folder:
        db = Path(folder) / "hands.db"
        assert import_hands(text=text, db=db, hero=SAMPLE_HERO, threads=1).imported == HANDS
        with Store.open(db) as store:
            jobs = [HandJob(hand.key, hand.line, hand.seat, hand.cards) for hand in store.played()]
    answers = {job.key: job.run(threads=1) for job in jobs}
    return {key: (answer["grades"], answer["ungraded"]) for key, answer in answers.items()}


def main() -> None:
    text = session()
    members = {HANDS_MEMBER: text, REVIEWS_MEMBER: json.dumps({"method": METHOD, "hands": review(text)})}
    with zipfile.ZipFile(SAMPLES_FILE, "w") as archive:
        for name, content in members.items():
            archive.writestr(
                zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9
            )  # undated, so repeatable


if __name__ == "__main__":
    main()
