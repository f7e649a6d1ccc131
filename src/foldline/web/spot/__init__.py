"""The parts of the Spot page."""
