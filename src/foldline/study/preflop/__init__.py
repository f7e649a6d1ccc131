"""`preflop`: the solution before the flop."""
