"""The command that finds records and fields with no examples."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ontomill.cli.options import Sources, print_json
from ontomill.cli.wrappers import check_output, report_saved

commands = typer.Typer()


class Method(StrEnum):
    MDR = "mdr"
    IEPAD = "iepad"
    PLR = "plr"


@commands.command()
def discover(
    sources: Sources,
    method: Annotated[
        Method,
        typer.Option(
            case_sensitive=False, help="mdr and iepad find lists. plr finds the fields of detail pages of one template."
        ),
    ] = Method.MDR,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Where to save what is found, as a wrapper.")
    ] = None,
    region: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The list to save. Default: 1, the main list.")
    ] = None,
) -> None:
    """Find records or fields with no examples. Prints one JSON line per page."""
    from ontomill.sources.reading import read_sources
    from ontomill.wrappers.discovery.reports import FieldDiscovery, ListDiscovery

    if region and (output is None or method is Method.PLR):
        raise typer.BadParameter("it chooses the list to save, so it needs -o and mdr or iepad.", param_hint="--region")
    if output:
        check_output(output)
    pages = read_sources(sources)
    discovery = FieldDiscovery(pages) if method is Method.PLR else ListDiscovery(pages, method, region or 1)
    for report in discovery.reports():
        print_json(report)
    if output:
        learned = discovery.learn()
        learned.wrapper.save(output)
        report_saved(learned.wrapper, learned.warnings, output)
