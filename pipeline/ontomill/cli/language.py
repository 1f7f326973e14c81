"""The `annotate` command."""

import typer

from ontomill.cli.options import ColumnNames, ModelName, ProjectFile, Sources, named_columns, open_project, print_json

commands = typer.Typer()


@commands.command()
def annotate(
    sources: Sources, project: ProjectFile = None, model: ModelName = None, column: ColumnNames = None
) -> None:
    """Print the mentions, facts and events of each document, as one line of JSON."""
    from ontomill.kb.sparql.results import one_line
    from ontomill.model.records import SkippedPage
    from ontomill.sources.reading import read_sources
    from ontomill.sources.records import Columns
    from ontomill.stages.annotation_json import page_json, warnings_of, why_skipped
    from ontomill.stages.page_stages import PageStages

    pages = read_sources(sources, Columns(named_columns(column)))
    stages = PageStages(open_project(project), model)
    stages.prepare()
    failed = succeeded = 0
    for page, result in stages.annotate(pages):
        notes = [f"warning: {warning}" for warning in warnings_of(page)]
        if isinstance(result, SkippedPage):
            notes.append(f"not analysed: {why_skipped(result)}")
            failed += result.failed or isinstance(page, SkippedPage)
        else:
            succeeded += 1
        for note in notes:
            typer.echo(one_line(f"{page.origin or page.id or page.url}: {note}"), err=True)
        print_json(page_json(page, result, stages.schema))
    if failed and not succeeded:
        raise typer.Exit(1)
