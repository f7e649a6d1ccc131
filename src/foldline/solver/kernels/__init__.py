"""The compiled part of the solver, with every constant that it builds in: the cache watches this folder."""
