"""The command line: read the arguments, call one function, show its result."""

from foldline.cli.app import main

__all__ = ["main"]
