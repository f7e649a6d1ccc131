"""Importing this ends the program on a Python that is too old, so even Python 2 must be able to read it."""

import platform
import sys

OLDEST = (3, 11)  # as requires-python in pyproject.toml
REFUSAL = """Error: Foldline needs Python {}.{} or later, and this is {}.
Get one from https://www.python.org/downloads/. If you have one, it may be called python3 or py."""

if sys.version_info[:2] < OLDEST:
    sys.exit(REFUSAL.format(OLDEST[0], OLDEST[1], platform.python_version()))
