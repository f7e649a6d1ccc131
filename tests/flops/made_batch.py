"""A batch with round figures, so that every mean can be worked by hand."""

from foldline.flops.folder import Folder, Listed
from foldline.flops.job import Job

SPOT = {"pot": 10, "stack": 5, "oop_range": "AA", "ip_range": "QQ"}
# board, weight, deals, equity, EV, OOP's bets, IP's defence, IP's bets, OOP's defence
FLOPS = [
    ("Ks7d2c", 1, 3, 0.6, 6, 0.5, 0.8, 0.2, 0.5),
    ("Jh8h4h", 2, 0.5, 0.4, 2, 0.25, 0.1, 0.8, 0.9),
]


def node(to_act, frequencies, reach, defence=None):
    wagers = {"b5": {"amount": 5, "pot_share": 0.5}} if "b5" in frequencies else {}
    facing = {"mdf": None if defence is None else 2 / 3, "defence": defence}
    return {"to_act": to_act, "frequencies": frequencies, "reach": reach, "wagers": wagers, **facing}


def make_batch(path, setting=None):
    folder = Folder(path)
    jobs = [Job({**SPOT, "board": flop[0]}, 0.003, False, 1) for flop in FLOPS]
    listed = [
        Listed(board=flop[0], weight=flop[1], key=job.key) for flop, job in zip(FLOPS, jobs, strict=True)
    ]
    folder.begin(listed, 0.54, setting)
    for job, (_, _, deals, equity, ev, bet, met, stab, stab_met) in zip(jobs, FLOPS, strict=True):
        nodes = {
            "": node("oop", {"x": 1 - bet, "b5": bet}, 1),
            "b5": node("ip", {}, bet, met),
            "x": node("ip", {"x": 1 - stab, "b5": stab}, 1 - bet),
            "x, b5": node("oop", {}, (1 - bet) * stab, stab_met),
        }
        run = {"exploitability": 0.002, "iterations": 1, "seconds": 1, "deals": deals}
        folder.keep(job, {"oop_ev": ev, "ip_ev": 10 - ev, "oop_equity": equity, "nodes": nodes, **run})
    return path
