"""Commands: language."""

import typer

commands = typer.Typer()
