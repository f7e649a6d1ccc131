"""The `review` command."""

import typer

commands = typer.Typer()
