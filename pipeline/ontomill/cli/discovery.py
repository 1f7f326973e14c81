"""Commands: discovery."""

import typer

commands = typer.Typer()
