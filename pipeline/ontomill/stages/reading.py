"""The wrapper stage for one page: its site, its fields, and the text to analyse."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from lxml.html import HtmlElement

from ontomill.formats.dates import read_date
from ontomill.formats.html import is_script_shell, parse_html, script_shell
from ontomill.formats.languages import language_code
from ontomill.formats.urls import is_home_page, tidy_url
from ontomill.language.parsing.parsers import Parsers
from ontomill.mapping.documents import document_iri
from ontomill.model.errors import PageError
from ontomill.model.project import Project, Site
from ontomill.model.records import Extraction, FieldWarning, Page, Text
from ontomill.model.schema import Schema
from ontomill.stages.sites import SitePlan, find_site, plan_sites
from ontomill.wrappers.article.extraction import canonical_url, declared_organizations, extract_article
from ontomill.wrappers.article.kind import is_article
from ontomill.wrappers.article.language import detect_language

MAX_ANALYSED_CHARACTERS = 1_000_000
MIN_HEADLINE_WORDS, MAX_HEADLINE_WORDS = 3, 40


@dataclass(frozen=True)
class Reading:
    page: Page
    document: str
    declared_url: str | None
    site: Site | None
    plan: SitePlan
    wrapped: Extraction  # by the site's own wrapper
    article: Extraction  # by the built-in one, for the fields that the site's own does not have
    language: str | None
    text: Text | None  # None: there is none, or see `not_analysed`
    not_analysed: str | None
    organizations: frozenset[str] = frozenset()  # names that the page declares to be such

    @property
    def warnings(self) -> tuple[FieldWarning, ...]:
        """For those who do not map the page. The mapper finds an unreadable date by itself."""
        found = [*self.page.warnings, *self.wrapped.warnings, *self.article.warnings]
        for published in {**self.article.fields, **self.wrapped.fields}.get("published", ())[:1]:
            try:
                read_date(published, self.site.locale if self.site else None, self.language)
            except ValueError as error:
                found.append(FieldWarning("published", str(error)))
        return tuple(found)


class PageReader:
    def __init__(self, project: Project, schema: Schema, parsers: Parsers | None = None) -> None:
        self._parsers = parsers or Parsers(project, None)
        self._project = project
        self._schema = schema
        self._plans = plan_sites(project, schema)
        self.extract_article: Callable[[Page, HtmlElement], Extraction] = extract_article

    def read(self, page: Page) -> Reading:
        root = parse_html(page.content) if page.format == "html" else None
        declared_url = None if root is None else canonical_url(page, root)
        site = find_site(self._project, page, declared_url)
        plan = self._plans[site.name] if site else SitePlan()
        plan = SitePlan(columns=plan.columns) if root is None else plan
        page = _with_date_settled(page, site)
        if root is not None and not plan.wrapper and plan.reads_articles and _is_front_page(page, root, declared_url):
            raise script_shell() if is_script_shell(page.content) else PageError("index page")
        organizations = frozenset[str]() if root is None else declared_organizations(root)
        wrapped = Extraction() if root is None else self._wrap(page, root, plan)
        article = _given_fields(page) if root is None else _article_fields(page, root, plan, self.extract_article)
        given = {"title": (page.title,) if page.title else (), "authors": page.authors}
        known = {**article.fields, **{name: values for name, values in given.items() if values}}
        article = replace(article, fields={k: v for k, v in known.items() if k not in wrapped.fields})

        fields = {**article.fields, **wrapped.fields}
        if root is not None and replace(wrapped, fields=fields).is_scant and is_script_shell(page.content):
            raise script_shell()
        is_body_doubtful = any(warning.field in (None, "body") for warning in wrapped.warnings)
        body = "" if is_body_doubtful and "body" in wrapped.fields else "\n\n".join(fields.get("body", ()))
        if plan.reads_articles and not plan.wrapper and not body.strip():
            raise PageError("no article text")
        document = document_iri(page, declared_url, self._project.base)
        language = self._language(page, site, fields.get("language", ()), body)
        text, not_analysed = None, None
        if len(body) > MAX_ANALYSED_CHARACTERS and page.format != "conllu":
            not_analysed = f"text longer than {MAX_ANALYSED_CHARACTERS:,} characters; split it"
        elif body and not language:
            not_analysed = "language not recognised"
        elif body and language and page.format != "conllu" and (obstacle := self._parsers.obstacle(language)):
            not_analysed = obstacle
        elif body and language:
            published = next(iter(fields.get("published", ())), None)
            body = _under_headline(body, fields.get("title", ())) if page.format == "html" else body
            text = Text(body, document, language, _iso_date(published, site, language), page.format == "conllu")
        return Reading(
            page, document, declared_url, site, plan, wrapped, article, language, text, not_analysed, organizations
        )

    def _wrap(self, page: Page, root: HtmlElement, plan: SitePlan) -> Extraction:
        if plan.wrapper:
            return plan.wrapper.extract(page, root, full_links=True)
        if plan.records and plan.records.item_class:
            from ontomill.wrappers.discovery.ontology import records_by_ontology

            return records_by_ontology(root, self._schema, plan.records.item_class, page.url)
        return Extraction()

    def _language(self, page: Page, site: Site | None, found: tuple[str, ...], body: str) -> str | None:
        stated = page.lang or (site and site.language) or next(iter(found), None)
        if stated:
            return language_code(stated)
        if page.format == "conllu":
            return _conllu_language(page, self._project.languages)
        return detect_language(body, self._project.languages[:1]) if body else None


def _conllu_language(page: Page, listed: tuple[str, ...]) -> str | None:
    """`it_budget.conllu` need not be Italian: a name counts for a treebank, or if the project or the words agree."""
    words = " ".join(re.findall(r"(?m)^\d+\t([^\t]*)", page.content))
    name = re.search(r"/([a-z]{2,3})_(\w+-ud-)?[^/]*$", page.file_uri or "")
    named = language_code(name[1]) if name else None
    if name and (name[2] or named == detect_language(words)):
        return named
    return detect_language(words, [named] if named in listed else listed[:1])


def _under_headline(body: str, titles: tuple[str, ...]) -> str:
    """A headline often tells the event most plainly."""
    headline = " ".join(titles[0].split()) if titles else ""
    is_sentence = MIN_HEADLINE_WORDS <= len(headline.split()) <= MAX_HEADLINE_WORDS
    return f"{headline}\n\n{body}" if is_sentence and not " ".join(body[:1000].split()).startswith(headline) else body


def _is_front_page(page: Page, root: HtmlElement, declared_url: str | None) -> bool:
    """Articles too sometimes declare the home page as their URL, so the address alone does not decide."""
    url = tidy_url(page.url or declared_url or "")
    return url is not None and is_home_page(url) and not is_article(replace(page, url=None), root)


def _with_date_settled(page: Page, site: Site | None) -> Page:
    if not (
        site and site.locale and (published := _iso_date(page.unread_date, site, language_code(page.lang or "en")))
    ):
        return page
    return replace(page, published=published, warnings=tuple(w for w in page.warnings if w.field != "published"))


def _given_fields(page: Page) -> Extraction:
    return Extraction({"body": (page.content,), "published": (page.published,) if page.published else ()})


def _article_fields(
    page: Page, root: HtmlElement, plan: SitePlan, extract: Callable[[Page, HtmlElement], Extraction]
) -> Extraction:
    if plan.reads_articles:
        return extract(page, root)
    title, language = " ".join((root.findtext(".//title") or "").split()), root.get("lang")
    return Extraction({"title": (title,) if title else (), "language": (language,) if language else ()})


def _iso_date(published: str | None, site: Site | None, language: str) -> str | None:
    try:
        return read_date(published, site.locale if site else None, language) if published else None
    except ValueError:  # The mapper reports it.
        return None
