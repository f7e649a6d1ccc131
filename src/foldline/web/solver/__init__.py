"""The parts of the Solver page. `grid` and `node_view` show any `NodeReport`, on any page."""
