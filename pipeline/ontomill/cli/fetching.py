"""How `extract` gets its pages: rendered, and by following a list."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ontomill.model.records import Extraction, Page, SkippedPage
    from ontomill.sources.following.walk import Wanted
    from ontomill.wrappers.wrapper import Wrapper

DEFAULT_MAX_PAGES = 1000

Render = Annotated[bool, typer.Option("--render", help="Read each page after its scripts have run, in a browser.")]
Follow = Annotated[bool, typer.Option("--follow", help="Walk each URL's list through its pages, to each item's page.")]
Hosts = Annotated[
    list[str] | None,
    typer.Option(
        "--host", metavar="HOST", help="Also allow this host to scripts, links and redirects. May be repeated."
    ),
]
Delay = Annotated[
    float | None,
    typer.Option(min=0, max=3600, metavar="SECONDS", help="Between requests. Default: 1 with --render or --follow."),
]
MaxPages = Annotated[int, typer.Option(min=1, metavar="N", help="The most pages that --follow fetches.")]


def fetched_pages(
    sources: list[str],
    wrapper: "Wrapper | None",
    render: bool,
    follow: bool,
    hosts: list[str],
    delay: float | None,
    max_pages: int,
) -> Iterator["Page | SkippedPage"]:
    from ontomill.formats.urls import host_of
    from ontomill.model.errors import InputError
    from ontomill.sources.reading import is_url, read_sources

    files = {source: read_sources([source]) for source in sources if not is_url(source)}
    if follow and files:
        raise InputError("--follow starts from a web address. Give the list's URL.", next(iter(files)))
    if bad := next((host for host in hosts if not host_of(host)), None):
        raise InputError(f"'{bad}' is not a host. Write it as cdn.example, or as cdn.example:8080.")
    if not (render or follow or hosts or delay):
        return read_sources(sources)

    def pages() -> Iterator["Page | SkippedPage"]:
        from ontomill.sources.crawl.fetcher import DEFAULT_DELAY
        from ontomill.sources.crawl.web import Web
        from ontomill.sources.following.walk import Walk

        with Web(hosts, DEFAULT_DELAY * (render or follow) if delay is None else delay, render) as web:
            walk = Walk(web, _wanted(wrapper), max_pages)
            for source in sources:
                if source in files:
                    yield from map(web.drawn, files[source])
                else:
                    yield from walk.pages(source) if follow else [web.page(source)]
        if walk.left:
            print(f"warning: stopped after {max_pages:,} pages, with more to come. Raise --max-pages.", file=sys.stderr)

    return pages()


def _wanted(wrapper: "Wrapper | None") -> "Wanted":
    from ontomill.model.errors import PageError
    from ontomill.model.records import Extraction
    from ontomill.sources.following.walk import Wanted

    if wrapper is None:
        return Wanted()

    def read(page: "Page") -> "Extraction":
        with suppress(PageError):
            return wrapper.extract(page)
        return Extraction()

    def is_item(page: "Page") -> bool:
        found = read(page)
        doubted = {warning.field for warning in found.warnings}
        sound = [name for name, values in found.fields.items() if values and name not in doubted]
        return 2 * len(sound) > len(wrapper.fields) if wrapper.fields else bool(found.records)

    return Wanted(lambda page: bool(read(page).records), is_item)
