"""Make preflop/data/charts: the shipped solutions. Run it after a change to the solver or its model."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from foldline.preflop.charts import SHIPPED_TABLES, file_name
from foldline.preflop.classes import CLASSES
from foldline.preflop.tree import Rules
from foldline.preflop.walk import TARGET, Work, solve_chart
from foldline.table import Line

OUT = Path(__file__).parents[1] / "src/foldline/preflop/data/charts"
PLAYS = 300


def make(name: str) -> str:
    table = Line.parse(f"{name}:").table()
    chart = solve_chart(
        table, "", np.ones((len(table.stacks), CLASSES)), Rules(), (), TARGET / 2, PLAYS, Work(1)
    )
    with (OUT / file_name(name)).open("wb") as file:
        chart.write(file)
    return f"{name}: no seat gains over {max(chart.gains):.4f}bb"


if __name__ == "__main__":
    OUT.mkdir(exist_ok=True)
    with ProcessPoolExecutor() as pool:
        for said in pool.map(make, sorted(SHIPPED_TABLES, reverse=True)):
            print(said, flush=True)
