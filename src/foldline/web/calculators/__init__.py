"""The parts of the Calculators page: its fields, its answers and its curves."""
