"""Tells an article from a home, index, section or search page."""

import re

from lxml.html import HtmlElement

from ontomill.formats.urls import is_home_page
from ontomill.model.records import Page
from ontomill.wrappers.article.blocks import HEADINGS, Block, read_blocks, weight_of
from ontomill.wrappers.article.declarations import Declarations
from ontomill.wrappers.article.furniture import find_furniture
from ontomill.wrappers.article.surroundings import main_heading

_LISTING_URL = re.compile(r"/(?:search|suche)(?:\.\w+)?/?(?:\?|$)|[?&](?:q|s|query)=[^&\d]|/page/\d+/?$")
_LISTING_TYPES = frozenset({"CollectionPage", "SearchResultsPage", "ProfilePage"})
_MOST_LINKS = 0.5
_LEAST_DECLARED_WEIGHT = 150
_LEAST_WEIGHT = 200
_LEAST_PARAGRAPHS = 3
_LEAST_LONE_WEIGHT = 800
_MOST_TEASER_SHARE = 0.6
_LEAST_TEASERS = 3


def is_article(page: Page, root: HtmlElement) -> bool:
    """An article has a run of paragraphs. A list has many short runs, each under its link. Leaves `root` as it is."""
    if page.url and (is_home_page(page.url) or _LISTING_URL.search(page.url)):
        return False
    declared = Declarations(root)
    if declared.types & _LISTING_TYPES and not declared.articles:
        return False
    runs = _runs(root)
    longest = max((run for _, run in runs), key=weight_of, default=[])
    weight = weight_of(longest)
    if len(declared.articles) == 1 and weight >= _LEAST_DECLARED_WEIGHT:
        return True
    teasers = [weight_of(run) for follows_link, run in runs if follows_link]
    in_all = sum(weight_of(run) for _, run in runs)
    if len(teasers) >= _LEAST_TEASERS and sum(teasers) > _MOST_TEASER_SHARE * in_all and 2 * weight < in_all:
        return weight >= _LEAST_LONE_WEIGHT and _claims_article(declared)
    if _claims_article(declared):
        return weight >= _LEAST_DECLARED_WEIGHT
    return weight >= (_LEAST_WEIGHT if len(longest) >= _LEAST_PARAGRAPHS else _LEAST_LONE_WEIGHT)


def _claims_article(declared: Declarations) -> bool:
    return "article" in declared.meta("og:type") or bool(declared.meta("article:published_time"))


def _runs(root: HtmlElement) -> list[tuple[bool, list[Block]]]:
    """Sentences that no link comes between, and whether a link comes before them."""
    runs: list[tuple[bool, list[Block]]] = [(False, [])]
    for block in read_blocks(root, find_furniture(root, main_heading(root))):
        if block.link_share > _MOST_LINKS:
            runs.append((True, []))
        elif block.owner.tag == "h1":
            runs.append((False, []))
        elif block.is_prose or (block.owner.tag not in HEADINGS and block.ends_sentence):
            runs[-1][1].append(block)
    return [(follows_link, run) for follows_link, run in runs if run]
