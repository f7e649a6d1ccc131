"""The parts of the Solver page. `strategy` and `node_view` show any `NodeReport`, on any page."""
