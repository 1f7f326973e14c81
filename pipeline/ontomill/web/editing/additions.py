"""Brings pages and sites into a project."""

import re
from itertools import count
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from ruamel.yaml.comments import CommentedMap

from ontomill.formats.atomic import write_whole
from ontomill.formats.urls import host_of, tidy_url
from ontomill.model.errors import InputError
from ontomill.model.records import Page
from ontomill.stages.sites import plan_sites
from ontomill.web.editing.project_files import ProjectFiles, list_in

PAGES_FOLDER = "pages"
FIRST_CRAWL_PAGES = 50  # so that a first look takes a minute; the project file can raise it
ENDINGS = (
    ".html",
    ".htm",
    ".xhtml",
    ".txt",
    ".jsonl",
    ".warc",
    ".conllu",
    ".pdf",
    ".docx",
    ".md",
    ".csv",
    ".tsv",
    ".xlsx",
    ".gz",
)
_MAX_NAME = 80


def add_file(files: ProjectFiles, folder: str, name: str, content: bytes) -> Path:
    """Under `pages/`. Another file of that name stays."""
    given = PurePosixPath(name.replace("\\", "/")).name
    ending = re.search(r"(\.\w+)?\.gz$|\.\w+$", given.lower())
    if not ending or not ending[0].endswith(ENDINGS):
        raise InputError(f"is not a kind of file that can be read. Choose one of: {', '.join(ENDINGS)}.", given)
    stem = _file_name(given[: ending.start()]) or "page"
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{ending[0]}" for number in count(1))
    paths = (files.inside(f"{PAGES_FOLDER}/{_file_name(folder) or 'added'}/{one}") for one in names)
    path = next(path for path in paths if not path.exists() or path.read_bytes() == content)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)
    return path


def fetch_file(files: ProjectFiles, address: str) -> Path:
    """Saves the page at this address in a folder named after its host."""
    from ontomill.sources.reading import read_sources

    [page] = read_sources([url := web_address(address)])
    if not isinstance(page, Page):
        raise InputError(f"{url} cannot be fetched ({': '.join(filter(None, (page.reason, page.detail)))}).")
    parts = urlsplit(url)
    name = re.sub(r"\W+", "-", unquote(f"{parts.path.removesuffix('.html')} {parts.query}")).strip("-") or "index"
    ending = ".html" if page.format == "html" else ".txt"
    # The byte order mark overrules any encoding that the page declares.
    return add_file(files, host_of(url), name + ending, page.content.encode("utf-8-sig", "replace"))


def add_site(files: ProjectFiles, address: str) -> str:
    """Gives the project a site that starts at this address, unless it has one. Returns the address in full."""
    url, sites = web_address(address), files.load().sites

    def add(content: CommentedMap) -> None:
        own = next((place for place, site in enumerate(sites) if site.name == host_of(url)), None)
        if any(url in site.start for site in sites):
            return
        if own is None:
            list_in(content, "sites").append(CommentedMap(name=host_of(url), start=url, max_pages=FIRST_CRAWL_PAGES))
        else:
            list_in(list_in(content, "sites")[own], "start").append(url)

    files.change(add, plan_sites)
    return url


def web_address(typed: str) -> str:
    if not (url := tidy_url(typed if "://" in typed else f"https://{typed.strip()}")):
        raise InputError(f"'{typed}' is not a web address. Write it as https://news.example/.")
    return url


def _file_name(text: str) -> str:
    return re.sub(r"[^\w .,()-]+", "-", text)[:_MAX_NAME].strip(" .-")
