"""The hierarchy of token classes that SoftMealy's contexts and STALKER's landmarks are written in."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from ontomill.model.errors import did_you_mean

MAX_PATTERN_TOKENS = 100

ANY, TAG, TEXT, NEWLINE = "{any}", "{tag}", "{text}", "{newline}"
WORD, NUMBER, PUNCTUATION = "{word}", "{number}", "{punctuation}"
UPPER, CAPITALISED, LOWER = "{upper}", "{capitalised}", "{lower}"
WILDCARDS = (ANY, TAG, TEXT, NEWLINE, WORD, NUMBER, PUNCTUATION, UPPER, CAPITALISED, LOWER)

_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"  # written without spaces, so each is a token
TEXT_TOKEN = re.compile(rf"\d+|[^\W\d_{_IDEOGRAPHS}]+|\S")

_TAG_CLASS = re.compile(r"</?[^\s<>]+>")
_QUALIFIED_TAG = re.compile(r"</?[\w:-]+(?:[.#]|\[(?:itemprop|property|name)=)")
_PLAIN_VALUE = re.compile(r"(?!.*\d{4})[^\s<>]{1,40}")  # a long number is likely to be this page's own
_OWN_TO_A_PAGE = ("href", "src", "style", "title", "content", "value", "on")
_MOST_QUALIFIERS = 6


def qualifiers(attributes: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    """An element's id, classes and short attributes, each written as in CSS."""
    names, others = [], []
    for name, value in attributes:
        if name in ("class", "id"):
            sign = "." if name == "class" else "#"
            names += [sign + word for word in value.split() if _PLAIN_VALUE.fullmatch(word)]
        elif not name.startswith(_OWN_TO_A_PAGE) and _PLAIN_VALUE.fullmatch(
            pair := "_".join(f"{name}={value}".split())
        ):
            others.append(f"[{pair}]")
    return tuple(names + others)[:_MOST_QUALIFIERS]


@lru_cache(maxsize=8192)
def tag_classes(tag: str, attributes: tuple[tuple[str, str], ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The classes of an element's start tag and those of its end tag, the most specific first."""
    forms = [tag + qualifier for qualifier in (*qualifiers(attributes), "")]
    return (*(f"<{form}>" for form in forms), TAG), (*(f"</{form}>" for form in forms), TAG)


@lru_cache(maxsize=65536)
def text_classes(text: str) -> tuple[str, ...]:
    if text.isdigit():
        return text, NUMBER, TEXT
    if not text.isalpha():
        return text, PUNCTUATION, TEXT
    case = (UPPER,) if text.isupper() else (CAPITALISED,) if text[0].isupper() else (LOWER,) if text.islower() else ()
    return text, *case, WORD, TEXT


def is_tag(token_class: str) -> bool:
    return len(token_class) > 1 and token_class.startswith("<")


def is_named_tag(token_class: str) -> bool:
    return bool(_QUALIFIED_TAG.match(token_class))


def checked_pattern(pattern: str) -> str:
    if len(pattern.split()) > MAX_PATTERN_TOKENS:
        raise ValueError(f"a pattern has more than {MAX_PATTERN_TOKENS} tokens. Shorten it.")
    for word in pattern.split():
        if not (word in WILDCARDS or _TAG_CLASS.fullmatch(word) or TEXT_TOKEN.fullmatch(word)):
            raise ValueError(
                f"'{word}' is not one token.{did_you_mean(word, WILDCARDS)} "
                "Put a space between tags, words, numbers and punctuation marks, as in '<td.price> Price :'."
            )
    return pattern


Pattern = Annotated[str, AfterValidator(checked_pattern)]  # token classes in a row, with spaces between them
