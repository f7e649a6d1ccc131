"""The rules of a hand, the line notation, and the variables and legal sizes at a decision."""

from foldline.table.action import Action, Move
from foldline.table.decision import Decision, Size
from foldline.table.line import Line
from foldline.table.pots import Pot
from foldline.table.setup import Setup
from foldline.table.table import Table

__all__ = ["Action", "Decision", "Line", "Move", "Pot", "Setup", "Size", "Table"]
