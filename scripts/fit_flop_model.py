"""Fit preflop/data/flop_model.json to quick solves, and measure it on situations that it was not fitted on.

    python scripts/fit_flop_model.py FOLDER

Each round solves a few tables with the model so far, takes their commonest heads-up flops with the ranges
there, solves those on weighted flops, and fits again. Every solve is kept in FOLDER, so a run can resume.
It takes about ten minutes on two cores.

A class's EV varies greatly from flop to flop. So its mean is corrected by how far the solved flops favour it:
a regression on its equities and draws, whose true means are known over all 22,100 flops.
"""

import json
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from foldline.core.cards import format_cards
from foldline.flops.choosing import distinct_flops
from foldline.preflop import flop_model
from foldline.preflop.classes import CLASSES, COUNTS, as_range, pairings
from foldline.preflop.engine import solve
from foldline.preflop.tree import Rules, build_tree
from foldline.ranges import Range
from foldline.ranges.classes import Draw, class_mask
from foldline.ranges.combos import CELL_OF, blocked_by
from foldline.showdown.headsup import matchup
from foldline.showdown.suits import RENAMINGS
from foldline.solver.iteration import Settings, iterate_quickly
from foldline.solver.layout import matchups
from foldline.solver.sizing import lay_out
from foldline.solver.spot_file import spot_from_document
from foldline.solver.walk import Walker
from foldline.table import Line, Table

OUT = Path(__file__).parents[1] / "src/foldline/preflop/data" / flop_model.MODEL_FILE
# By round: the tables, how many situations each gives, and the flops solved for each situation.
ROUNDS = (
    ({"4max 0.5/1 rake 5% cap 2 nfnd": 9, "3max 0.5/1 25bb ante 0.1": 4}, 8),
    (
        {
            "6max 0.5/1 rake 5% cap 1 nfnd": 12,
            "3max 0.5/1 200bb": 5,
            "4max 0.5/1 40bb": 6,
            "2max 0.5/1 15bb": 2,
        },
        12,
    ),
    (
        {
            "6max 0.5/1": 14,
            "2max 0.5/1": 3,
            "5max 0.5/1 20bb bbante 1": 4,
            "4max 0.5/1 60bb rake 5% cap 3 nfnd": 7,
        },
        12,
    ),
)
HELD_OUT = ({"5max 0.5/1 80bb rake 3% cap 1 nfnd": 4, "4max 0.5/1 32bb ante 0.15": 2}, 64)
TREE = {"bets": {"flop": "40%", "turn": "75%", "river": "75%"}, "raises": {"flop": "60%", "river": "60%"}}
ITERATIONS, RAKE, RIDGE = 30, 0.05, 0.05
VISITORS, VISITOR_WEIGHT = 0.2, 0.004  # the share of absent classes that are let in, to learn their worth too
FLOPS = sorted(
    distinct_flops(RENAMINGS), key=lambda flop: (len({card.suit for card in flop.board}), flop.board)
)
CHANCES = np.array([flop.weight for flop in FLOPS]) / 22100


class Situation(NamedTuple):
    name: str
    spr: float
    ranges: np.ndarray  # out of position, then in it
    flops: np.ndarray


def kept(folder: Path, name: str, work: Callable[[], Any]) -> Any:
    if not (path := folder / name).exists():
        path.with_suffix(".part").write_bytes(pickle.dumps(work()))
        path.with_suffix(".part").replace(path)
    return pickle.loads(path.read_bytes())


def by_class(figures: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return np.bincount(CELL_OF, np.nan_to_num(figures) * weights) / np.maximum(
        np.bincount(CELL_OF, weights), 1e-12
    )


def controls(number: int) -> np.ndarray:
    """By class, what is quickly known of it on a flop."""
    board = FLOPS[number].board
    wide, tight = (
        matchup(Range("random"), Range(top), board, threads=1).by_combo[0] for top in ("40%", "9%")
    )
    columns = [np.maximum(0, each - edge) for edge in (0, 0.3, 0.5, 0.65, 0.8, 0.9) for each in (wide, tight)]
    columns += [class_mask(str(draw), board) for draw in (Draw.FLUSH_DRAW, Draw.OPEN_ENDED, Draw.GUTSHOT)]
    return np.array([by_class(column, 1.0 * ~blocked_by(board)) for column in columns], np.float32).T


def situations(table_count: tuple[str, int], flops: int) -> list[Situation]:
    """The commonest heads-up flops, with the rarer kinds of pot given their turn."""
    forget_model()
    (text, count), found = table_count, []
    setup, rng = Line.parse(f"{text}:").setup, np.random.default_rng(list(text.encode()))
    nodes = build_tree(table := Table(setup), "", Rules())
    solved = solve(nodes, setup, np.ones((len(setup.seats), CLASSES)), table.folded, 0.01)
    waiting = [(0, np.ones((len(setup.seats), CLASSES)), 1.0)]
    while waiting:
        number, reach, chance = waiting.pop()
        node = nodes[number]
        if (end := node.table) and len(end.live) == 2 and all(end.stacks[seat] for seat in end.live):
            seats = sorted(end.live, key=lambda seat: end.in_position(seat, sum(end.live) - seat))
            appeal = chance * (0.2, 1, 6, 25)[min(3, node.path.count("r"))] * rng.uniform(0.4, 1)
            found.append(
                (appeal, node.path, float(min(end.stacks[seat] for seat in seats) / end.pot), reach[seats])
            )
        for edge, child in enumerate(node.children, solved.edges[number]):
            if (taken := chance * solved.frequencies[edge]) > 1e-4:
                after = reach.copy()
                after[node.seat] *= solved.strategies[edge]
                waiting.append((child, after, taken))
    picked = []
    for _, path, spr, reach in sorted(found, key=lambda each: -each[0])[:count]:
        ranges = (reach / reach.max(axis=1, keepdims=True)).round(2)
        ranges = np.where((ranges == 0) & (rng.random(ranges.shape) < VISITORS), VISITOR_WEIGHT, ranges)
        steps = (rng.random() + np.arange(flops)) / flops
        picked.append(Situation(f"{text} {path}", spr, ranges, np.searchsorted(CHANCES.cumsum(), steps)))
    return picked


def solve_flop(situation: Situation, number: int, cap: float | None = None) -> tuple[np.ndarray, float]:
    """Each class's EV for each player, and the rake paid, in pots."""
    ranges = {
        f"{name}_range": as_range(held).text
        for name, held in zip(("oop", "ip"), situation.ranges, strict=True)
    }
    keys = {
        "board": format_cards(FLOPS[number].board),
        "pot": 100,
        "stack": round(100 * situation.spr, 2),
        **ranges,
    }
    rake = {"rake": {"rate": RAKE, "cap": 100 * cap}} if cap else {}
    layout = lay_out(
        spot_from_document({**keys, **TREE, **rake, "raise_cap": 1, "allin_threshold": 0.67}), quick=True
    )
    streets, outcome = iterate_quickly(layout, Settings(iterations=ITERATIONS, threads=1))
    walker = Walker(streets, streets.dealt_values)
    deals = [(layout.weights[hero] > 0) * matchups(layout.weights[1 - hero]) for hero in range(2)]
    evs = [by_class(walker.evs(walker.root(), hero), deals[hero]) / 100 for hero in range(2)]
    return np.array(evs), 1 - (outcome.oop_ev + outcome.ip_ev) / 100


def solve_kept(folder: Path, job: tuple[Situation, int, float | None]) -> Any:
    name = "".join(filter(str.isalnum, job[0].name)) + f"-{job[1]}-{job[2]}".replace(".", "")
    return kept(folder, name, partial(solve_flop, *job))


@cache
def live_combos() -> np.ndarray:
    return np.array([~blocked_by(flop.board) for flop in FLOPS])


def class_evs(situation: Situation, evs: np.ndarray, known: np.ndarray, hero: int) -> np.ndarray:
    """The mean over all flops, from `evs` by solved flop and class."""
    live = live_combos()
    deals = np.array(
        [np.bincount(CELL_OF, matchups(situation.ranges[1 - hero][CELL_OF] * each) * each) for each in live]
    )
    held = situation.ranges * COUNTS
    of_ranges = np.einsum("fck,pc->fpk", known[..., :2], held / held.sum(axis=1, keepdims=True)).reshape(
        -1, 1, 4
    )
    known = np.concatenate([known, of_ranges.repeat(CLASSES, axis=1), of_ranges * known[..., :1]], axis=2)
    weights = deals[situation.flops] * (situation.ranges[hero] > 0)
    shares = weights / np.maximum(weights.sum(axis=0), 1e-12)
    mean_ev, mean_known = (shares * evs).sum(axis=0), np.einsum("fc,fck->ck", shares, known[situation.flops])
    every = deals * CHANCES[:, None]
    true_known = np.einsum("fc,fck->ck", every / every.sum(axis=0), known)
    rows, lead = (
        (known[situation.flops] - mean_known) * np.sqrt(shares)[..., None],
        (evs - mean_ev) * np.sqrt(shares),
    )
    rows = rows.reshape(-1, rows.shape[2])
    gram = rows.T @ rows
    slopes = np.linalg.solve(gram + 1e-3 * np.diag(gram.diagonal() + 1e-6), rows.T @ lead.ravel())
    return mean_ev + (true_known - mean_known) @ slopes


def terms(situation: Situation, hero: int) -> tuple[np.ndarray, np.ndarray]:
    """By class: its equity, and each of the model's terms, against the opposing range."""
    met, equity, _ = pairings()
    against = met * situation.ranges[1 - hero]
    against /= against.sum(axis=1, keepdims=True)
    pairs = flop_model.pair_terms() if hero else -flop_model.pair_terms().transpose(0, 2, 1)
    mean = np.einsum("thk,hk->ht", pairs, against)
    return (against * equity).sum(axis=1), np.einsum(
        "d,ht->hdt", flop_model.depth_terms(situation.spr), mean
    ).reshape(CLASSES, -1)


def measured(folder: Path, pool: ProcessPoolExecutor, name: str, plan: Any, known: np.ndarray) -> list[Any]:
    """Each side of each situation, with its classes' EVs."""
    tables, flops = plan
    found = kept(
        folder,
        name,
        lambda: [
            each for part in pool.map(partial(situations, flops=flops), tables.items()) for each in part
        ],
    )
    solves = pool.map(
        partial(solve_kept, folder), [(each, number, None) for each in found for number in each.flops]
    )
    evs = np.array([each for each, _ in solves]).reshape(len(found), flops, 2, CLASSES)
    return [
        (each, hero, class_evs(each, own[:, hero], known, hero))
        for each, own in zip(found, evs, strict=True)
        for hero in range(2)
    ]


def fit_weights(sides: list[Any]) -> np.ndarray:
    gram = target = 0
    for situation, hero, evs in sides:
        equity, rows = terms(situation, hero)
        weights = (situation.ranges[hero] > 0) * (0.4 + situation.ranges[hero]) * len(situation.flops) / 12
        gram, target = gram + rows.T * weights @ rows, target + rows.T * weights @ (evs - equity)
    return np.linalg.solve(gram + RIDGE * np.eye(len(gram)), target).reshape(3, -1)


def fit_growth(folder: Path, pool: ProcessPoolExecutor, sides: list[Any]) -> list[float]:
    """The chances of the pot's growths, from the rake that solves pay under three caps."""
    jobs = [
        (each, each.flops[3 + 2 * turn], cap)
        for each, _, _ in sides[::4]
        for turn, cap in enumerate((0.1, 0.25, 0.6))
    ]
    paid = np.array([rake for _, rake in pool.map(partial(solve_kept, folder), jobs)])
    taken = np.array(
        [np.minimum(RAKE * (1 + 2 * np.array(flop_model.growths(each.spr))), cap) for each, _, cap in jobs]
    )
    return np.linalg.lstsq(taken[:, 1:] - taken[:, :1], paid - taken[:, 0])[0].round(3).tolist()


def forget_model() -> None:
    flop_model.fitted.cache_clear()
    flop_model._by_depth_term.cache_clear()


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    OUT.write_text(
        json.dumps({"weights": np.zeros((3, len(flop_model.pair_terms()))).tolist(), "growth": [0, 0]})
    )
    with ProcessPoolExecutor() as pool:
        known, sides = (
            kept(
                folder,
                "controls",
                lambda: np.array(list(pool.map(controls, range(len(FLOPS)), chunksize=20))),
            ),
            [],
        )
        for number, plan in enumerate(ROUNDS):
            new = measured(folder, pool, f"round{number}", plan, known)
            sides += new
            weights = fit_weights(sides)
            if number < 2:  # it hardly depends on the ranges
                growth = fit_growth(folder, pool, new)
            OUT.write_text(json.dumps({"weights": weights.round(5).tolist(), "growth": growth}) + "\n")
            print(f"Round {number + 1}: {len(sides) // 2} situations, growth {growth}", flush=True)
        errors = []
        for situation, hero, evs in measured(folder, pool, "held-out", HELD_OUT, known):
            equity, rows = terms(situation, hero)
            held = situation.ranges[hero] * COUNTS
            errors.append(
                [
                    np.average(abs(guess - evs), weights=held)
                    for guess in (equity + rows @ weights.ravel(), equity)
                ]
            )
            print(f"{situation.name}, SPR {situation.spr:.1f}, {('OOP', 'IP')[hero]}:", end=" ")
            print("{:.1%}, equity {:.1%}".format(*errors[-1]))
        print("Mean error by class: model {:.1%}, raw equity {:.1%}".format(*np.mean(errors, axis=0)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
