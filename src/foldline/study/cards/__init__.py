"""What hands and ranges do: equity, outs, the defence, and the ranges that a line implies."""
