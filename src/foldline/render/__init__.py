"""Results as terminal tables, grids, plots and notebook HTML."""
