"""Fuzz one parser with Atheris (`pip install atheris`):

    python fuzz/run.py TARGET FOLDER [-max_total_time=180] [other libFuzzer options]

FOLDER keeps the inputs found. For a site's reader, first copy a few of that site's hands into it.
Put each crash into tests/test_fuzz_finds.py once it is mended.
"""

import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import atheris

# Numba cannot compile instrumented code, and Atheris leaves a module out only by its full name.
SOURCE = Path(find_spec("foldline").origin).parent
KERNELS = [
    f"foldline.{package}.{path.stem}"
    for package in ("showdown", "solver.kernels")
    for path in SOURCE.joinpath(*package.split(".")).glob("*.py")
]

with atheris.instrument_imports(include=["foldline"], exclude=KERNELS):
    from targets import TARGETS, seeds

    from foldline import FoldlineError

    if sys.argv[1] == "solution":
        import foldline.solver.solution  # noqa: F401


def attempt(data):
    with suppress(FoldlineError):
        TARGETS[sys.argv[1]](data)


folder = Path(sys.argv[2])
folder.mkdir(parents=True, exist_ok=True)
for number, seed in enumerate(seeds(sys.argv[1])):
    (folder / f"seed-{number}").write_bytes(seed)
atheris.Setup([sys.argv[0], *sys.argv[2:]], attempt)
atheris.Fuzz()
