"""`review`: a hand beside the solver's play."""
