"""What players do: each command as one function that returns one result."""
