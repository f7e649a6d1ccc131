"""`bet`, `raise`, `call`, `chart` and `plan`: a wager's figures from typed amounts."""
