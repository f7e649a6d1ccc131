"""The profile editor of the Table page."""
