"""What the engines share: compiling kernels, running them on threads, and vectors."""
