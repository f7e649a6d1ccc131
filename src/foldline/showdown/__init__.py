"""Hand strength, exact equity between ranges, and the defence that follows from it."""
