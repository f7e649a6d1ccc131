"""Every command and option, declared once for the command line, the API and the pages."""

from foldline.commands.catalogue import COMMANDS, Command, command_of
from foldline.commands.options import OPTIONS, Option

__all__ = ["COMMANDS", "OPTIONS", "Command", "Option", "command_of"]
