"""The `drill` command."""

import typer

commands = typer.Typer()
