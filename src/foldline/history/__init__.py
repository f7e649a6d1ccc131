"""Real hands: a reader for each site, the rules that check them, the store and its reports."""
