"""What every layer shares: errors, amounts, cards, files. No NumPy."""
