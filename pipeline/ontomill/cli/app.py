"""The `ontomill` command."""

import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from ontomill.cli import discovery, kb, language, rules, run, serve, wrappers
from ontomill.model.errors import InputError, OntomillError

app = typer.Typer(
    help="Turns web pages into a knowledge base in which every fact leads back to its sentence or field.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in (run, kb, wrappers, discovery, language, rules, serve):
    app.add_typer(module.commands)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"ontomill {version('ontomill')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):  # Pages hold any character, whatever the terminal's encoding.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app()
    except (OntomillError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
