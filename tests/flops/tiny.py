"""A spot that solves in a moment."""

SPOT = {
    "pot": 10,
    "stack": 10,
    "oop_range": "AA,QQ,76s",
    "ip_range": "KK,JJ,AQs",
    "bets": {"flop": ["50%"], "river": ["allin"]},
}
FLOPS = ["Ks7d2c", "Jh8h4h", "2c7dQs", "9s9d3c", "Ah5h4d", "Tc6c2d"]


def figures(report):
    """Every number of every flop, but for its time."""
    return {row.board: (row.figures, row.exploitability) for row in report.flops}
