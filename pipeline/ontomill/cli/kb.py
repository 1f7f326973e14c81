"""Commands: kb."""

import typer

commands = typer.Typer()
