"""`exploit`: playing against a read."""
