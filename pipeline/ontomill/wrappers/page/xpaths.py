"""Runs XPath 1.0 expressions, and writes their pieces."""

import re
from functools import lru_cache
from typing import Annotated, Any

from lxml import etree
from lxml.html import HtmlElement
from pydantic import AfterValidator

from ontomill.model.errors import InputError
from ontomill.wrappers.page.document import ELEMENT, TAIL, TEXT, Value, fold_space, raw_text_of, text_of

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")
_XML_SPACE = re.compile(r"[ \t\r\n]+")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@lru_cache(maxsize=4096)
def _compiled(expression: str) -> etree.XPath:
    return etree.XPath(expression, regexp=False)


def _valid(expression: str) -> str:
    try:
        _compiled(expression)(etree.Element("html"))
    except (etree.XPathError, ValueError) as error:
        raise ValueError(f"{expression!r} is not XPath 1.0 ({error}). Check its brackets and quotes.") from None
    return expression


Expression = Annotated[str, AfterValidator(_valid)]


def select(expression: str, scope: HtmlElement) -> list[Any]:
    """Elements and strings, as lxml returns them."""
    try:
        result = _compiled(expression)(scope)
    except etree.XPathError as error:
        raise InputError(f"the XPath {expression!r} cannot be run ({error}). Use only XPath 1.0.") from None
    return result if isinstance(result, list) else [result]


def select_elements(expression: str, scope: HtmlElement) -> list[HtmlElement]:
    return [item for item in select(expression, scope) if isinstance(item, HtmlElement)]


def select_values(expression: str, scope: HtmlElement) -> list[Value]:
    return [value for item in select(expression, scope) if (value := as_value(item)).text]


def select_joined(expression: str, scope: HtmlElement) -> list[Value]:
    """One value for each element whose children or texts are selected: their text, read as one."""
    pieces: dict[HtmlElement | None, list[str]] = {}
    for item in select(expression, scope):
        if isinstance(item, HtmlElement):
            pieces.setdefault(item.getparent(), []).append(raw_text_of(item))
        else:
            pieces.setdefault(as_value(item).element, []).append(str(item))
    return [Value(text, parent) for parent, texts in pieces.items() if (text := fold_space("".join(texts)))]


def as_value(item: Any) -> Value:
    if isinstance(item, HtmlElement):
        return Value(text_of(item), item, ELEMENT)
    if not isinstance(item, etree._ElementUnicodeResult):
        return Value(f"{item:.15g}" if isinstance(item, float) else str(item).lower())
    part = f"@{item.attrname}" if item.is_attribute else TAIL if item.is_tail else TEXT
    return Value(fold_space(item), item.getparent(), part)


def literal(text: str) -> str:
    """XPath 1.0 has no escapes, so a text with both kinds of quote is joined from pieces."""
    if "'" not in text:
        return f"'{text}'"
    if '"' not in text:
        return f'"{text}"'
    return "concat('" + "', \"'\", '".join(text.split("'")) + "')"


def can_quote(text: str) -> bool:
    return not _CONTROL.search(text)


def normalize_space(text: str) -> str:
    """As XPath's function does it, which keeps no-break spaces."""
    return _XML_SPACE.sub(" ", text).strip(" ")


def is_name(name: str) -> bool:
    """Whether a tag or attribute can be written as it is. `o:p` and `@click` cannot."""
    return bool(_NAME.fullmatch(name))


def tag_test(element: HtmlElement) -> str:
    return tag if is_name(tag := str(element.tag)) else "*"


def attribute_step(name: str) -> str:
    return f"@{name}" if is_name(name) else f"@*[name()={literal(name)}]"
