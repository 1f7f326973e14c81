"""Commands: wrappers."""

import typer

commands = typer.Typer()
