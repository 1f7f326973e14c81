"""The `serve` command."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from ontomill.cli.options import KbFolder, ProjectFile

commands = typer.Typer()

MAX_QUERY_SECONDS = 86_400


@commands.command()
def serve(
    kb: KbFolder,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free one.")] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="On any but a loopback address, nothing can be changed.")
    ] = "127.0.0.1",
    query_timeout: Annotated[
        float, typer.Option(min=0.1, max=MAX_QUERY_SECONDS, metavar="SECONDS", help="A longer query is stopped.")
    ] = 30,
    project: ProjectFile = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A name under which others reach this server.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="A web site whose pages may query /sparql.")
    ] = None,
) -> None:
    """Start the workbench and the SPARQL endpoint."""
    from ontomill.batch.origins import project_file_of
    from ontomill.kb.knowledge_base import KnowledgeBase
    from ontomill.model.errors import InputError
    from ontomill.model.project import PROJECT_FILE
    from ontomill.web import app
    from ontomill.web.settings import Settings, origin_of

    if project is None:
        try:
            project = project_file_of(kb)
        except InputError as error:  # It can still be read and queried.
            typer.echo(f"warning: {error}", err=True)
    elif not project.exists():
        raise InputError("does not exist. Name the project's file or folder.", project)
    project_file = project if project and not project.is_dir() else (project or Path()) / PROJECT_FILE
    origins = tuple(map(origin_of, allow_origin or ()))
    settings = Settings(kb.resolve(), project_file.absolute(), host, query_timeout, tuple(allow_host or ()), origins)
    if settings.can_write and not kb.exists():  # labelling a site may well come before the first run
        KnowledgeBase(kb).close()
        typer.echo(f"{kb} is a new, empty knowledge base.", err=True)

    def announce(url: str) -> None:
        typer.echo(f"Workbench: {url}\nSPARQL endpoint: {url}sparql")
        typer.echo("Ctrl-C stops the server." + ("" if settings.can_write else " It is read-only."), err=True)

    with suppress(KeyboardInterrupt):
        app.serve(settings, port, announce)
