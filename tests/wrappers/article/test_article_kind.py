import pytest
from lxml.html import tostring

from ontomill.formats.html import parse_html
from ontomill.model.records import Page
from ontomill.wrappers.article.kind import is_article

STORY = "<h1>Ferry late</h1>" + "".join(
    f"<p>The ferry was late again on day {day} of the strike.</p>" for day in range(5)
)
SUMMARY = "The harbour board met on Monday and argued for hours about who should pay for the new sea wall."
TEASERS = "".join(f"<div><h2><a href=/news/{n}>Story {n}</a></h2><p>{SUMMARY} {SUMMARY}</p></div>" for n in range(6))
LINKS = "<h1>News</h1><ul>" + "<li><a href=/news/1>The ferry was late again.</a>" * 20
CLAIM = "<meta property=og:type content=article>"


@pytest.mark.parametrize(
    ("html", "path", "expected"),
    [
        (STORY, "/news/1", True),
        (f"{STORY}<aside>{TEASERS}</aside>", "/news/1", True),
        (STORY, "/?p=17", True),
        (STORY, "/", False),
        (STORY, "/search?q=ferry", False),
        (TEASERS, "/business", False),
        (CLAIM + TEASERS, "/business", False),
        (CLAIM + LINKS, "/archive", False),
    ],
    ids=range(8),
)
def test_kind(html, path, expected):
    root = parse_html(html)
    before = tostring(root)
    assert is_article(Page(html, url="https://gazette.example" + path), root) is expected
    assert tostring(root) == before
