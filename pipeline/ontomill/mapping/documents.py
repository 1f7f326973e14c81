"""Which document a page is."""

from urllib.parse import quote

from ontomill.formats.urls import is_home_page, page_url, site_of
from ontomill.mapping.terms import digest
from ontomill.model.records import Page


def source_iri(page: Page, base: str) -> str:
    """The page by its own URL, path or id, or failing these its content."""
    if page.url and (url := page_url(page.url)):
        return url
    if page.file_uri:
        return page.file_uri
    name = page.url or page.id
    return f"{base}document/{digest(page.content) if name is None else quote(str(name), safe='', errors='replace')}"


def document_iri(page: Page, declared_url: str | None, base: str) -> str:
    """A page is believed about its canonical URL only on its own site, so it cannot overwrite another site's facts."""
    own, canonical = source_iri(page, base), page_url(declared_url or "")
    if page.url and canonical and site_of(canonical) == site_of(own) and not is_home_page(canonical):
        return canonical
    return own
