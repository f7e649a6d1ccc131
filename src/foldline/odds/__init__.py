"""Closed-form arithmetic: what a wager costs and earns."""

from foldline.odds.rake import NO_RAKE, Rake
from foldline.odds.wager import Wager

__all__ = ["NO_RAKE", "Rake", "Wager"]
