"""A small news page, with room for what a test adds."""

import json

from ontomill.formats.html import parse_html
from ontomill.model.records import Page
from ontomill.wrappers.article.extraction import extract_article

PARAGRAPHS = [
    f"On the {day} day of the works the harbour board met again, and its members argued for hours about who should "
    "pay for the new sea wall and when the ferries could return."
    for day in ("first", "second", "third", "fourth", "fifth")
]
BODY = "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)
GERMAN = (
    "Der Stadtrat hat am Dienstag beschlossen, die alte Brücke über den Fluss zu sperren, weil sie nicht sicher ist."
)


def fields(head="", top="", body=BODY, after="", url="https://gazette.example/news/sea-wall", lang="en", h1="Sea wall"):
    html = f"<html lang={lang}><head>{head}</head><body><article><h1>{h1}</h1>{top}{body}</article>{after}"
    return extract_article(Page(html, url=url), parse_html(html)).fields


def linked(value):
    return f'<script type="application/ld+json">{value if isinstance(value, str) else json.dumps(value)}</script>'


def article(**properties):
    return linked({"@type": "NewsArticle", **properties})


def meta(name, content):
    return f'<meta property="{name}" content="{content}">'
