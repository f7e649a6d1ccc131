"""The parts of Study's Solver tab. `strategy` and `node_view` show any `NodeReport`, on any page."""
