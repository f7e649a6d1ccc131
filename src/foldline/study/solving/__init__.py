"""`solve` and `compare`, and the solves that other work asks for."""
