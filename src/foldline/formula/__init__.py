"""The size-formula language: text -> tokens -> tree -> units checked -> closures. It knows no table."""

from foldline.formula.formula import Formula
from foldline.formula.names import AMOUNTS, canonical

__all__ = ["AMOUNTS", "Formula", "canonical"]
