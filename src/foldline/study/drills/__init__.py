"""`drill`: timed questions, and hands against a solution."""
