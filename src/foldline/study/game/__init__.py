"""From what a user names to the game that is solved: the hand, its ranges, its tree, and its solves."""
