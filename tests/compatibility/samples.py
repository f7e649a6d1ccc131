"""What each release's files are made from. Their answers are known on paper. Change none: add."""

HANDS = 12
SAVED_RANGE = "QQ+,AKs:0.5"
POLAR_RIVER = {
    "board": "Ks8d4c2h2s",
    "pot": 100,
    "stack": 100,
    "oop_range": "AA:0.4,55:0.6",
    "ip_range": "QQ",
    "oop": {"bets": "allin"},
}
# Quads against no outs, so the EV is the pot plus the calls that the lock forces.
LOCKED_TURN = {
    "board": "AsAh7d2c",
    "pot": 100,
    "stack": 200,
    "oop_range": "AdAc",
    "ip_range": "KK",
    "oop": {"bets": {"turn": ["50%"], "river": ["50%"]}},
    "locks": [{"node": "b50", "strategy": {"f": 0.25, "c": 0.75}}],
}
DRAWS = {
    "board": "Kh9h7s2s",
    "pot": 10,
    "stack": 30,
    "oop_range": "AA,99,T8s,A5s:0.5",
    "ip_range": "KQs,JJ,QJs,77",
    "bets": "75%",
    "raises": {"turn": ["allin"]},
}
EVERY_KEY = {
    "board": "Ks7d2c4h",
    "pot": 10,
    "stack": 40,
    "bb": 1,
    "chip": 0.5,
    "oop_range": "AA,76s:0.5",
    "ip_range": "KQs",
    "rake": {"rate": "5%", "cap": 3},
    "bets": {"turn": ["33%", "x3.5"], "river": ["75%"]},
    "raises": ["3x"],
    "leads": {"river": []},
    "ip": {"bets": {"turn": ["50%"]}},
    "raise_cap": 1,
    "allin_threshold": "80%",
    "sizes_at": {"x, b5": ["2x"]},
    "locks": [{"node": "x, b5", "hands": "AA", "strategy": {"c": 1}}],
}
NUTS_ON_FLOPS = {"pot": 10, "stack": 10, "oop_range": "AdAc", "ip_range": "KK", "bets": {"flop": ["50%"]}}
FLOPS = ["AsAh7d", "AsAh2c"]

# From 0.2.0 on. Aces that have hit four of a kind win all of the pot, whatever is bet.
QUADS = {"line": "6max 0.5/1 8bb: CO r2.5, BB c | AsAh7d", "oop_range": "AdAc", "ip_range": "KK"}
# Queens could only lose by calling, so they do so no more than they must.
PRIZES_RIVER = POLAR_RIVER | {
    "oop_range": "AA",
    "icm": {"prizes": [60, 40], "stacks": [100, 100, 100]},
    "locks": [
        {"node": "", "strategy": {"b100": 1}},
        {"node": "b100", "at_least": {"c": 0.25}},
    ],
}
