"""Commands that learn, apply and repair wrappers."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ontomill.cli.options import Sources, print_json

commands = typer.Typer()


@commands.command()
def extract(
    sources: Sources,
    wrapper: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A wrapper file. Default: the built-in article wrapper.")
    ] = None,
) -> None:
    """Pull fields and records out of pages. Prints one JSON line per page."""
    from ontomill.sources.reading import read_sources
    from ontomill.wrappers.extracting import extract_pages
    from ontomill.wrappers.wrapper import load_wrapper

    loaded = load_wrapper(wrapper) if wrapper else None
    for page, extraction in extract_pages(read_sources(sources), loaded):
        print_json({"id": page.id, "url": page.url, **asdict(extraction)})
