"""What marks a node as the one that is meant, and how far each mark can be trusted."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lxml.html import HtmlElement

from ontomill.wrappers.methods.auto.patterns.pattern import Clue
from ontomill.wrappers.page.document import Value
from ontomill.wrappers.page.xpaths import can_quote, is_name, literal

MAX_ATTRIBUTE_LENGTH = 120
MAX_LABEL_LENGTH = 60
MAX_CLASSES = 5
NAME_BONUS = 0.7  # for a mark that has a word of the field's name in it
STATE_RISK = 0.8  # for a class that says how a thing is shown today, not what it is
STEM_LENGTH = 5  # "publisher" and "published" are one word

_MEANING_ATTRIBUTES = frozenset({"itemprop", "property", "rel", "name", "role", "for", "headers", "data-testid"})
_PRESENTATION_ATTRIBUTES = frozenset({"style", "width", "align", "valign", "color", "size", "bgcolor", "colspan"})
_LABEL_TAGS = frozenset({"th", "dt", "label", "b", "strong", "legend", "caption", "h2", "h3", "h4", "h5", "h6"})
_SERIAL = re.compile(r"\d{3}|\d$")
_STATE = re.compile(
    r"(?<![a-z])(?:has|is|no|with|odd|even|alt|first|last|active|selected|current|clear[a-z]*)(?![a-z])"
)
_WORD = re.compile(r"[^\W\d_]{3,}")
_LINK_PART = re.compile(r"^[a-z]+:(?!/)|/[A-Za-z_-]{3,}(?=[/?.])|(?<=[?&])[A-Za-z_-]{3,}=")


class Mark(NamedTuple):
    test: str  # an XPath predicate
    risk: float
    clue: Clue


def name_bonus(field: str, text: str) -> float:
    words = _WORD.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", field).lower())
    return NAME_BONUS if any(word[:STEM_LENGTH] in text.lower() for word in words) else 0


def attribute_marks(element: HtmlElement, field: str) -> list[Mark]:
    return [mark for name, text in element.items() for mark in _weighed_marks(name, text, field)]


@lru_cache(maxsize=4096)
def _weighed_marks(name: str, text: str, field: str) -> list[Mark]:
    marks = _marks_of(name, text) if is_name(name) and can_quote(text) else ()
    return [Mark(test, risk - name_bonus(field, test.partition("'")[2]), clue) for test, risk, clue in marks]


def _marks_of(name: str, text: str) -> Iterator[Mark]:
    if name in ("href", "src"):
        for part in _LINK_PART.findall(text.split("//")[-1])[:3]:
            yield Mark(f"contains(@{name},{literal(part)})", 2.2 + 0.4 * part.count("-"), Clue.NONE)
        return
    if len(text) > MAX_ATTRIBUTE_LENGTH or not text.strip():
        return
    equals, serial = f"@{name}={literal(text)}", 1.5 * bool(_SERIAL.search(text))
    if name == "class":
        classes = text.split()
        yield Mark(
            equals, 0.8 + 0.15 * (len(classes) - 1) + serial / 3 + STATE_RISK * bool(_STATE.search(text)), Clue.STYLE
        )
        for position, word in enumerate(classes[:MAX_CLASSES]):
            # The first class mostly says what a thing is, and later ones what state it is in.
            risk = (0.9 if len(classes) > 1 else 1.1) + 0.15 * position + 0.5 * bool(re.search(r"\d", word))
            risk += STATE_RISK * bool(_STATE.search(word))
            yield Mark(f"contains(@class,{literal(word)})", risk + 0.4 * (len(word) < 4), Clue.STYLE)
    elif name == "id":
        yield Mark(equals, 0.7 + serial, Clue.STYLE)
        if re.search(r"\d", text) and len(stem := max(re.split(r"\d+", text), key=len)) > 2:
            yield Mark(f"contains(@id,{literal(stem)})", 1.1, Clue.STYLE)
    elif name in _MEANING_ATTRIBUTES:
        yield Mark(equals, (0.4 if name in ("itemprop", "property") else 1.2) + serial, Clue.NONE)
    elif name in _PRESENTATION_ATTRIBUTES:
        yield Mark(equals, 2.2, Clue.STYLE)
    else:
        yield Mark(equals, 2.4 + serial + len(text) / 30, Clue.NONE)
        yield Mark(f"@{name}", 2.0, Clue.NONE)


def label_risk(label: Value, field: str, before_colon: bool = False) -> float:
    """How likely a text is to be data, and not the template's caption for what follows."""
    text, holder = label.text, label.element
    tags = set() if holder is None else {holder.tag, getattr(holder.getparent(), "tag", None)}
    bonus = name_bonus(field, text)
    if before_colon or text.endswith((":", "：")):
        risk = 0.2
    elif bonus or (holder is not None and "label" in holder.get("class", "").lower()):
        risk = 0.8
    else:
        risk = 1.3 if tags & _LABEL_TAGS else 2.0
        risk += 0.8 * ("a" in tags)
    has_number = bool(re.search(r"\d", text)) and not bonus
    return risk - bonus + 1.5 * has_number + 0.35 * max(0, len(text.split()) - 3)


def is_wordy(text: str) -> bool:
    return any(map(str.isalnum, text))


def text_marks(text: str, field: str) -> Iterator[Mark]:
    """Tests on a node's own text: a caption inside it, a sign such as a currency's, a unit, digits."""
    if not can_quote(text):
        return
    if caption := re.match(r"[^\W\d_][^:：\d]{1,30}[:：]", text):
        risk = 0.9 - name_bonus(field, caption[0]) + 0.3 * caption[0].count(" ")
        yield Mark(f"contains(.,{literal(caption[0])})", risk, Clue.LABEL)
    if not text[0].isalnum():
        yield Mark(f"starts-with(normalize-space(),{literal(text[0])})", 1.2, Clue.NONE)
    words = _WORD.findall(text)
    for word in dict.fromkeys(words[:1] + words[-1:]) if len(text.split()) > 1 else ():
        is_unit = word.islower() and any(map(str.isdigit, text))
        yield Mark(f"contains(.,{literal(word)})", (1.9 if is_unit else 4.5) - name_bonus(field, word), Clue.LABEL)
    for sign in sorted(set(text[1:]) & set("@$€£%/,-(")):
        yield Mark(f"contains(.,{literal(sign)})", 2.4, Clue.NONE)
    yield Mark(f"translate(.,'0123456789',''){'!=' if any(map(str.isdigit, text)) else '='}.", 2.0, Clue.NONE)
