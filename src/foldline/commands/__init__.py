"""Every command and option, declared once. The command line, the API and the pages' labels are built on it."""

from foldline.commands.catalogue import COMMANDS, Command, command_of
from foldline.commands.options import OPTIONS, Option

__all__ = ["COMMANDS", "OPTIONS", "Command", "Option", "command_of"]
