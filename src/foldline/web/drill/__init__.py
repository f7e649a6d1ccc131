"""The parts of the Drill page."""
