"""`spot`: the decision at the end of a line."""
