"""The parts of the Preflop page."""
