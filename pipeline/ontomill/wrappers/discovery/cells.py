"""Cuts a record, or a page, into its values."""

from collections.abc import Iterator
from dataclasses import dataclass

from lxml.html import HtmlElement

from ontomill.wrappers.discovery.outline import EMPHASIS_TAGS, UNSEEN_TAGS, main_class
from ontomill.wrappers.page.document import TAIL, TEXT, Value, fold_space, text_of

Step = tuple[str, str]  # a tag and its main class; at the end of a path, a part of the element and ""

_ADDRESSES = {"a": "href", "img": "src"}
_NO_ADDRESS = ("#", "javascript:", "data:")
_RUNNING_TAGS = EMPHASIS_TAGS | {"a", "span", "abbr", "code", "small"}
_SHARE_OF_SENTENCE = 0.6
_LONGEST_LABEL = 30


@dataclass(frozen=True, slots=True)
class Cell:
    path: tuple[Step, ...]
    value: Value


def cells_of(top: HtmlElement, with_tail: bool = False) -> Iterator[Cell]:
    """In page order. The top's own class is no part of a path: it often tells the kind or state of a record."""
    waiting: list[tuple[HtmlElement, tuple[Step, ...]] | Cell] = []
    if with_tail:
        waiting += _loose(top, TAIL, ((str(top.tag), ""),))
    waiting.append((top, ((str(top.tag), ""),)))
    while waiting:
        item = waiting.pop()
        if isinstance(item, Cell):
            yield item
        elif item[0].tag not in UNSEEN_TAGS:
            waiting += reversed(list(_parts(*item)))


def _parts(element: HtmlElement, path: tuple[Step, ...]) -> Iterator[tuple[HtmlElement, tuple[Step, ...]] | Cell]:
    if not _is_one_value(element):
        yield from _loose(element, TEXT, path)
        for child in element:
            yield child, (*path, (str(child.tag), main_class(child)))
            yield from _loose(child, TAIL, path)
    elif _has_words(text := text_of(element)):
        yield Cell(path, Value(text, element))
    attribute = _ADDRESSES.get(str(element.tag))
    if attribute and (address := fold_space(element.get(attribute, ""))) and not address.startswith(_NO_ADDRESS):
        yield Cell((*path, (f"@{attribute}", "")), Value(address, element, f"@{attribute}"))


def _loose(node: HtmlElement, part: str, path: tuple[Step, ...]) -> Iterator[Cell]:
    """Loose text has the path of the element that holds it, like the text of one that holds nothing else."""
    text = fold_space((node.text if part == TEXT else node.tail) or "")
    if _has_words(text):
        yield Cell(path, Value(text, node, part))


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _is_one_value(element: HtmlElement) -> bool:
    """Plain text, or a sentence in which some words are marked, as a search marks its terms."""
    if not len(element):
        return True
    if not all(child.tag in _RUNNING_TAGS and not len(child) for child in element):
        return False
    marked = [(child.text or "").strip() for child in element]
    if marked[0].endswith(":"):
        return False
    if element.tag == "a" and not any(main_class(child) for child in element if child.tag not in EMPHASIS_TAGS):
        return True
    loose = sum(len(text.strip()) for text in (element.text, *(child.tail for child in element)) if text)
    if element.tag == "a" or all(child.tag in EMPHASIS_TAGS for child in element):
        return loose > 0 or len(element) == 1
    return loose >= _SHARE_OF_SENTENCE * (loose + sum(map(len, marked))) and loose > _LONGEST_LABEL
