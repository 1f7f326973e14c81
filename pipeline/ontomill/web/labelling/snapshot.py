"""A copy of a saved page that can be shown and clicked, but runs nothing and loads nothing.

The copy is written from an allow-list, and served under a policy that would stop anything that slipped through.
"""

from collections.abc import Iterator
from html import escape

from lxml import etree
from lxml.html import HtmlElement

from ontomill.wrappers.page.document import BLOCK_TAGS, UNSEEN_TAGS

POLICY = (
    "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)

_INLINE_TAGS = "a abbr b big cite code del em font i img ins kbd label mark q s small span strong sub sup time tt u"
_KEPT_TAGS = (BLOCK_TAGS | set(_INLINE_TAGS.split())) - {"title", "form", "option", "details", "summary"}
_VOID_TAGS = {"br", "hr", "img"}
_HIDDEN_TAGS = {"audio", "canvas", "datalist", "iframe", "math", "noframes", "object", "svg", "title", "video"}
_ATTRIBUTES = "alt class colspan dir id lang rowspan start title"
_STYLING = "align bgcolor border cellpadding cellspacing color face height hidden size style valign width"
_BLANK_IMAGE = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='24' height='18'/>"
_BASE_STYLE = """
    html { background: white; color: #222; font: 15px/1.45 sans-serif }
    * { cursor: default !important }
    a[data-href] { color: #1a4f9c; text-decoration: underline }
    img { max-width: 100% }
    img[data-src] { max-height: 120px; background: #eceef0 }
    [data-hover] { outline: 2px dashed #2456a6 !important; outline-offset: 1px }
    [data-picked] { outline: 2px solid #2456a6 !important; outline-offset: 1px }
    ::highlight(picked) { background: #2456a6; color: white }
    ::highlight(proposed) { background: #dfe3e8; color: #111 }
"""
_FIELD_COLOURS = ("#ffe08a", "#b9e4c9", "#bfdbfe", "#f5c6e0", "#ffd0b0", "#d9ccfa")  # as in label/editor.css


def snapshot(root: HtmlElement, styled: bool) -> str:
    """Each element has its place in `root.iter()` as `data-node`. `styled` keeps the page's own styles."""
    marks = (
        f"::highlight(field-{n}) {{ background: {colour}; color: #111 }}" for n, colour in enumerate(_FIELD_COLOURS)
    )
    sheets = [_BASE_STYLE, *marks, *(style.text or "" for style in root.iter("style") if styled)]
    styles = "".join("<style>{}</style>".format(sheet.replace("<", r"\3c ")) for sheet in sheets)
    attributes = {*_ATTRIBUTES.split(), *(_STYLING.split() if styled else ())}
    body = root.find("body")
    content = "" if body is None else "".join(_markup(body, node_numbers(root), attributes))
    return f'<!doctype html><html><head><meta charset="utf-8">{styles}</head>{content}</html>'


def node_numbers(root: HtmlElement) -> dict[HtmlElement, int]:
    return {element: number for number, element in enumerate(root.iter(etree.Element))}


def _markup(body: HtmlElement, numbers: dict[HtmlElement, int], attributes: set[str]) -> Iterator[str]:
    for event, element in etree.iterwalk(body, events=("start", "end")):
        own = str(element.tag)
        tag = own if own in _KEPT_TAGS else "div" if own in BLOCK_TAGS else "span"
        if event == "start":
            shown = {"data-node": str(numbers[element]), **_safe_attributes(element, attributes)}
            yield "<{} {}>".format(tag, " ".join(f'{name}="{escape(value)}"' for name, value in shown.items()))
            yield "" if own in UNSEEN_TAGS else escape(element.text or "")
        else:
            yield "" if tag in _VOID_TAGS else f"</{tag}>"
            yield escape(element.tail or "")


def _safe_attributes(element: HtmlElement, allowed: set[str]) -> dict[str, str]:
    """An address is kept where the browser ignores it, so that it can be labelled."""
    kept = {str(name): value for name, value in element.items() if name in allowed}
    kept |= {f"data-{name}": value for name in ("href", "src") if (value := element.get(name))}
    if element.tag == "img":
        kept["src"] = kept.pop("data-src") if kept.get("data-src", "").startswith("data:image/") else _BLANK_IMAGE
    if element.tag in _HIDDEN_TAGS or element.tag in UNSEEN_TAGS:
        kept["style"] = "display: none"
    return kept
