"""The preflop solver: any table, over the 169 classes of starting hand."""
