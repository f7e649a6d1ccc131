"""One spot solved on many flops: choosing them, solving them here or on a cluster, and keeping them."""
