"""`hands`, `import` and `report`: the player's own hands, and what they show."""
