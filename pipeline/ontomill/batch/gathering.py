"""A run's pages: its files first, then what the crawler finds."""

from collections.abc import Generator, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from lxml.html import HtmlElement

from ontomill.batch.report import RunReport
from ontomill.batch.unused_columns import noting_unused_columns
from ontomill.formats.html import parse_html
from ontomill.formats.urls import host_of, matches_pattern, tidy_url
from ontomill.model.errors import InputError
from ontomill.model.project import Project, Site
from ontomill.model.records import Page, SkippedPage
from ontomill.sources.files import read_file, read_html_file
from ontomill.sources.reading import ReadFile, is_url, read_sources
from ontomill.sources.records import USUAL_COLUMNS, Columns, read_records

if TYPE_CHECKING:
    from ontomill.sources.crawl.navigator import IsTarget, SiteCrawl

ARCHIVE_FOLDER = "archive"


def gather_pages(
    sources: list[str],
    project: Project,
    folder: Path,
    delay: float | None,
    report: RunReport,
    columns: Columns = USUAL_COLUMNS,
    given: Iterable[object] | None = None,
    read: ReadFile = read_file,
) -> Generator[Page | SkippedPage, None, None]:
    """Checks the sources at once, and reads nothing until asked."""
    files = read_sources((source for source in sources if not is_url(source)), columns, read)
    files = noting_unused_columns(chain(files, read_records(given or (), columns)), project, columns)
    if sources or given is not None:
        sites = _sites_at([source for source in sources if is_url(source)], project)
    elif not (sites := [site for site in project.sites if site.start or site.search]):
        raise InputError("there is nothing to read. Name a file, folder or URL, or give the project's sites a start.")
    return _pages(files, [_plan_crawl(site, delay) for site in sites], folder, report)


def _pages(
    files: Iterator[Page | SkippedPage], crawls: list["SiteCrawl"], folder: Path, report: RunReport
) -> Generator[Page | SkippedPage, None, None]:
    yield from files
    if crawls:
        from ontomill.sources.crawl.crawler import crawl

        try:
            yield from crawl(crawls, folder / ARCHIVE_FOLDER)
        finally:
            for each in crawls:
                site = report.site(each.site.name)
                site.fetched += each.counts["fetched"]
                site.left += each.counts["left"]


def _sites_at(sources: list[str], project: Project) -> list[Site]:
    """A URL is crawled with the settings of the project's sites on its host, or else with the defaults."""
    starts: dict[str, list[str]] = {}
    for source in sources:
        if not (url := tidy_url(source)):
            raise InputError(f"'{source}' is not a web address. Check its host and port.")
        starts.setdefault(host_of(url), []).append(url)
    return [
        site.model_copy(update={"start": tuple(urls), "hosts": tuple(site.named_hosts), "search": None})
        for host, urls in starts.items()
        for site in [site for site in project.sites if host in site.named_hosts] or [Site(name=host)]
    ]


def _plan_crawl(site: Site, delay: float | None) -> "SiteCrawl":
    from ontomill.sources.crawl.fetcher import DEFAULT_DELAY
    from ontomill.sources.crawl.navigator import SiteCrawl

    return SiteCrawl(
        site, next(each for each in (delay, site.delay, DEFAULT_DELAY) if each is not None), _target_test(site)
    )


def _target_test(site: Site) -> "IsTarget":
    from ontomill.sources.crawl.similarity import Likeness
    from ontomill.wrappers.article.kind import is_article
    from ontomill.wrappers.embedded.site_wrapper import EmbeddedWrapper

    likeness = Likeness(parse_html(read_html_file(path).content) for path in site.like)

    def is_target(page: Page, root: HtmlElement) -> bool:
        if site.pages and not any(matches_pattern(page.url or "", pattern) for pattern in site.pages):
            return False
        if site.like:
            return likeness.holds(root)
        if site.embedded:
            return bool(site.pages) or EmbeddedWrapper.of(site).describes(page, root)
        return bool(site.wrapper or site.records) or is_article(page, root)

    return is_target
