"""The prose of a Markdown file, and what its front matter says."""

import re
from contextlib import suppress
from dataclasses import replace

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from ontomill.formats.html import parse_html
from ontomill.model.errors import PageError
from ontomill.model.records import Page, SkippedPage
from ontomill.sources.records import Columns, read_record

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(.{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_NOTE_MARK = re.compile(r"\[\^[\w-]{1,30}\]:?")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]")


def read_markdown(source: str, uri: str) -> Page:
    """Code blocks, pictures and struck-out words say nothing, and are left out."""
    settings, source = _front_matter(source)
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source)
    blocks = [text for token in tokens if (text := " ".join(_block_text(token).split()))]
    page = read_record({**settings, "text": "\n\n".join(blocks)}, "", Columns({"text": "text"}), uri)
    if isinstance(page, SkippedPage):
        raise PageError(page.reason, page.detail)
    heading = _block_text(tokens[1]) if tokens[0].type == "heading_open" else None
    return replace(page, title=page.title or heading)


def _front_matter(source: str) -> tuple[dict[str, object], str]:
    if not (found := _FRONT_MATTER.match(source)) or not re.match(r"\s*[\w-]+:", found[1]):
        return {}, source
    settings = None
    with suppress(yaml.YAMLError, RecursionError):
        if not any(isinstance(token, yaml.AliasToken) for token in yaml.scan(found[1])):  # These expand without bound.
            settings = yaml.load(found[1], yaml.BaseLoader)
    if not isinstance(settings, dict):
        raise PageError("malformed front matter", "write plain 'key: value' lines, with quotes around a value with ':'")
    return settings, source[found.end() :]


def _block_text(token: Token) -> str:
    if token.type == "html_block":
        with suppress(PageError):
            return " ".join(parse_html(token.content).xpath("//text()[not(ancestor::script or ancestor::style)]"))
    pieces, is_struck = [], False
    for child in token.children or ():
        if child.type in ("s_open", "s_close"):
            is_struck = child.type == "s_open"
        elif child.type in ("text", "code_inline") and not is_struck:
            pieces.append(child.content)
        elif child.type.endswith("break") or child.content.lower().startswith("<br"):
            pieces.append(" ")
    return _WIKI_LINK.sub(r"\1", _NOTE_MARK.sub("", "".join(pieces)))
