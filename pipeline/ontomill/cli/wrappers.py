"""Commands that learn, apply and repair wrappers."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontomill.cli.fetching import DEFAULT_MAX_PAGES, Delay, Follow, Hosts, MaxPages, Render, fetched_pages
from ontomill.cli.options import Sources, print_json
from ontomill.formats.escaping import without_controls

if TYPE_CHECKING:
    from ontomill.model.records import FieldWarning, Page
    from ontomill.wrappers.wrapper import Wrapper

MAX_PAGES_TO_RANK = 1000

commands = typer.Typer()


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"
    XML = "xml"
    HTML = "html"


class Rows(StrEnum):
    RECORDS = "records"
    VALUES = "values"


@commands.command()
def extract(
    sources: Sources,
    wrapper: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A wrapper file. Default: the built-in article wrapper.")
    ] = None,
    output_format: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="html is a page with only the extracted content.")
    ] = Format.JSON,
    embedded: Annotated[
        bool, typer.Option("--embedded", help="Add the page's JSON-LD, microdata, RDFa and OpenGraph as items.")
    ] = False,
    full_links: Annotated[
        bool, typer.Option("--full-links", help="Give full URLs, though the examples had relative links.")
    ] = False,
    render: Render = False,
    follow: Follow = False,
    hosts: Hosts = None,
    delay: Delay = None,
    max_pages: MaxPages = DEFAULT_MAX_PAGES,
) -> None:
    """Pull fields and records out of pages. Prints one JSON line per page."""
    from ontomill.wrappers import article, output
    from ontomill.wrappers.extracting import extract_pages
    from ontomill.wrappers.wrapper import load_wrapper

    if embedded and output_format is not Format.JSON:
        raise typer.BadParameter("items are nested, so they are printed only as JSON.", param_hint="--embedded")
    loaded = load_wrapper(wrapper) if wrapper else None
    pages = fetched_pages(sources, loaded, render, follow, hosts or [], delay, max_pages)
    results = extract_pages(pages, loaded, embedded, full_links or follow)
    if output_format is Format.JSON:
        for page, extraction in results:
            parts = {name: part for name, part in asdict(extraction).items() if part is not None}
            print_json({"id": page.id, "url": page.url, **parts})
    elif output_format is Format.CSV:
        names = (loaded.field_names, loaded.record_field_names) if loaded else (article.FIELD_NAMES, ())
        _write(output.as_csv(results, *names))
    else:
        _write(output.as_xml(results) if output_format is Format.XML else output.as_html(results))


@commands.command()
def learn(
    examples: Annotated[
        Path,
        typer.Argument(metavar="EXAMPLES", help="Pages and the values wanted, as JSON Lines or a table."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write the wrapper.")],
    method: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="auto, ttp, ttp-forward, ttp-backward, ttp-heuristic, plr, lr, hlrt, oclr, hoclrt, n-lr, n-hlrt, "
            "softmealy, stalker, kernel or kernel-plain.",
        ),
    ] = "auto",
    unlabelled: Annotated[
        list[str] | None,
        typer.Option(metavar="SOURCE", help="More pages of the site, to choose between rules. May be repeated."),
    ] = None,
    rows: Annotated[
        Rows | None,
        typer.Option(case_sensitive=False, help="What a page's several rows in a table are. Default: a guess."),
    ] = None,
) -> None:
    """Learn a wrapper from example pages and the values wanted from them."""
    from ontomill.sources.files import read_html_file
    from ontomill.wrappers.learning.example_files import read_examples
    from ontomill.wrappers.learning.learner import learn_wrapper
    from ontomill.wrappers.learning.reports import learning_report, next_page_report

    check_output(output)
    labelled = read_examples(examples, read_html_file, None if rows is None else rows is Rows.RECORDS)
    known = {example.page.content for example in labelled}
    others = [page for page in _pages(unlabelled or [], MAX_PAGES_TO_RANK) if page.content not in known]
    learned = learn_wrapper(labelled, method.lower(), others)
    learned.wrapper.save(output)
    _print(learning_report(learned, [example.page for example in labelled]))
    if unlabelled:
        _print(next_page_report(learned, others))
    report_saved(learned.wrapper, learned.warnings, output)


@commands.command()
def repair(
    sources: Sources,
    wrapper: Annotated[Path, typer.Option(metavar="FILE", help="The wrapper that the redesign broke.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write the new wrapper.")],
    examples: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Labels on the new pages, for what is not found without.")
    ] = None,
) -> None:
    """Relearn a wrapper from a site's redesigned pages, and show the difference."""
    from ontomill.model.errors import OntomillError
    from ontomill.sources.files import read_html_file
    from ontomill.wrappers.learning.example_files import read_examples
    from ontomill.wrappers.repair.relearning import MAX_REPAIR_PAGES, repair_wrapper
    from ontomill.wrappers.repair.report import repair_report
    from ontomill.wrappers.wrapper import load_wrapper

    check_output(output)
    old, pages = load_wrapper(wrapper), list(_pages(sources, MAX_REPAIR_PAGES))
    rows_are_records = None if old.fields and old.records else not old.fields
    labelled = read_examples(examples, read_html_file, rows_are_records) if examples else []
    repaired = repair_wrapper(old, pages, labelled)
    repaired.wrapper.save(output)
    _print(repair_report(old, repaired, pages))
    report_saved(repaired.wrapper, repaired.warnings, output)
    if repaired.lost:
        lost = ", ".join("the records" if name is None else f"'{name}'" for name in repaired.lost)
        raise OntomillError(f"{lost} could not be found again. Label one new page, and give it with --examples.")


def check_output(output: Path) -> None:
    """Only a wrapper is overwritten, so that a slip in `-o` costs no page, examples or project file."""
    from ontomill.model.errors import InputError
    from ontomill.wrappers.wrapper import load_wrapper

    if output.is_dir() or not output.parent.is_dir():
        raise InputError("cannot be written. Name a file in a folder that exists.", output)
    if output.is_file() and output.stat().st_size:
        try:
            load_wrapper(output)
        except InputError:
            raise InputError("exists and is not a valid wrapper. Delete it, or choose another name.", output) from None


def _pages(sources: list[str], limit: int) -> Iterator["Page"]:
    from itertools import islice

    from ontomill.model.records import Page
    from ontomill.sources.reading import read_sources

    pages = (page for page in read_sources(sources) if isinstance(page, Page) and page.format == "html")
    return islice(pages, limit)


def _write(pieces: Iterable[str]) -> None:
    for piece in pieces:
        sys.stdout.buffer.write(without_controls(piece).encode("utf-8", "backslashreplace"))


def _print(lines: Iterable[str]) -> None:
    _write(f"{line}\n" for line in lines)
    sys.stdout.buffer.flush()


def report_saved(wrapper: "Wrapper", warnings: Iterable["FieldWarning"], output: Path) -> None:
    from ontomill.wrappers.findings import warning_text

    for warning in warnings:
        print(f"warning: {without_controls(warning_text(warning))}", file=sys.stderr)
    names = ", ".join((*wrapper.field_names, *wrapper.record_field_names))
    print(f"Wrote {output}, which extracts {names}.", file=sys.stderr)
