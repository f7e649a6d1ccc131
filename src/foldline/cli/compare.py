"""The `compare` command."""

import typer

commands = typer.Typer()
