"""`panel` and `profile`, and the practice table on which a profile is tried."""
