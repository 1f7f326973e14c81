"""The `run` and `init` commands."""

from pathlib import Path
from typing import Annotated

import typer

from ontomill.cli.options import ColumnNames, KbFolder, ModelName, ProjectFile, named_columns
from ontomill.formats.atomic import write_whole

commands = typer.Typer()

EXIT_INTERRUPTED = 130


@commands.command()
def run(
    kb: KbFolder,
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SOURCE]...", help="Files, folders, or URLs to crawl. Default: the project's sites."),
    ] = None,
    project: ProjectFile = None,
    workers: Annotated[int | None, typer.Option(min=1, max=1024, metavar="N", help="Default: one per core.")] = None,
    cluster: Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to use instead.")] = None,
    model: ModelName = None,
    delay: Annotated[
        float | None, typer.Option(min=0, max=3600, metavar="SECONDS", help="Between requests to one host. Default: 1.")
    ] = None,
    column: ColumnNames = None,
    keep_parses: Annotated[
        bool | None,
        typer.Option("--keep-parses/--drop-parses", help="Spend disk to rerun quickly. Default: as the last run did."),
    ] = None,
) -> None:
    """Read pages into a knowledge base. What is already done is skipped."""
    from ontomill.batch.origins import project_for
    from ontomill.batch.run import RunOptions, run_project
    from ontomill.cli.run_summary import progress, summary
    from ontomill.model.project import PROJECT_FILE

    chosen = project_for(kb, project, nearby=Path(PROJECT_FILE))
    options = RunOptions(workers, cluster, model, delay, named_columns(column), keep_parses=keep_parses)
    with progress() as show:
        report = run_project(sources or [], kb, chosen, options, show)
    typer.echo(summary(report, kb))
    if report.interrupted:
        raise typer.Exit(EXIT_INTERRUPTED)
    sites = report.sites.values()
    if any(site.failed for site in sites) and not any(site.new + site.updated + site.unchanged for site in sites):
        raise typer.Exit(1)


@commands.command()
def init(folder: Annotated[Path, typer.Argument(help="Where the project starts.")] = Path()) -> None:
    """Write a project file that explains itself."""
    from importlib.resources import files

    from ontomill.model.errors import InputError
    from ontomill.model.project import PROJECT_FILE

    path = folder / PROJECT_FILE
    if path.exists():
        raise InputError("exists already. Edit it, or name another folder.", path)
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(path, (files("ontomill.cli") / PROJECT_FILE).read_bytes())
    typer.echo(f"Wrote {path}. Next, in that folder:\n  ontomill run PAGES --kb kb\n  ontomill serve --kb kb")
