"""Fills in a site's search form, as a browser would submit it."""

from urllib.parse import urlencode

from lxml.html import HtmlElement

from ontomill.model.errors import PageError
from ontomill.model.project import SearchForm
from ontomill.sources.crawl.fetcher import Request, absolute_url
from ontomill.sources.crawl.links import base_url

_USUAL_NAMES = ("q", "s", "query", "search", "keyword", "keywords", "term")


def search_requests(root: HtmlElement, url: str, search: SearchForm) -> list[Request]:
    boxes = [(form, box) for form in root.forms for box in form.iter("input") if _fits(box, search.field)]
    boxes = [(form, box) for form, box in boxes if not form.xpath(".//input[@type='password']")]
    if not boxes:
        wanted = f"an input named '{search.field}'" if search.field else "a text box"
        raise PageError("no search form", f"the page has no form with {wanted}. Check the site's 'search'.")
    form, box = min(boxes, key=lambda pair: (pair[1].get("type") != "search", pair[1].get("name") not in _USUAL_NAMES))
    action = absolute_url(base_url(root, url), form.get("action") or url)
    if action is None:
        raise PageError("no search form", "the form is sent by a script, not to an address")
    others = [(name, value) for name, value in form.form_values() if name != box.get("name")]
    queries = [urlencode([*others, (box.get("name", ""), term)]) for term in search.terms]
    if form.method == "POST":
        return [Request(action, query) for query in queries]
    return [Request(f"{action.partition('?')[0]}?{query}") for query in queries]


def _fits(box: HtmlElement, name: str | None) -> bool:
    if name:
        return box.get("name") == name
    return bool(box.get("name")) and box.get("type", "text").lower() in ("text", "search")
