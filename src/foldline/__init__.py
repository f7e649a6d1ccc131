"""Foldline: bet sizing and defence in no-limit hold'em.

The names in `__init__.pyi` are the public API; everything else is internal. Each loads on first use,
so that arithmetic does not wait for NumPy or Numba. docs/python.md describes them.
"""

import lazy_loader

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    export = _load(name)
    if not isinstance(export, type):  # a class checks its own arguments
        from foldline.core.arguments import checked

        export = checked(export)
        export.__module__ = __name__  # where pickle will look for it
    globals()[name] = export
    return export
