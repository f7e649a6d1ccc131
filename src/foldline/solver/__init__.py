"""The heads-up postflop solver: its tree, kernels, iteration, locks and solutions."""
