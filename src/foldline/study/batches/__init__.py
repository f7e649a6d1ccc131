"""`batch`: one spot on many flops, and its report."""
