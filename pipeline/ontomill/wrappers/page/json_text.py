"""JSON as pages really write it: with stray quotes and commas, or as a literal in a script."""

import json
import re
from decimal import Decimal
from html import unescape
from typing import Any

from ontomill.wrappers.page.document import BLOCK_TAGS, fold_space

MAX_MENDED_LENGTH = 200_000  # characters of invalid JSON; mending is far slower than parsing
MAX_JSON_DEPTH = 100

_MAX_EXPONENT = 40
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w+);")  # with no semicolon it may be a link's `&copy=1`
_TAG = re.compile(r"</?([a-zA-Z][a-zA-Z0-9]*)(?:\s[^<>]*)?/?>")


def plain_number(written: str) -> str:
    """As a script would show it: 24.0 is 24."""
    if len(written.lower().partition("e")[2]) > len("+99"):
        return written
    number = Decimal(written)
    if abs(number.adjusted()) > _MAX_EXPONENT:
        return written
    digits = f"{number:f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


WITH_NUMBERS = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
# For paths: a number is then equal to the same id as a key, and keeps all its digits.
ALL_TEXT = json.JSONDecoder(strict=False, parse_int=str, parse_float=plain_number, parse_constant=lambda _: None)


def read_json(text: str, decoder: json.JSONDecoder = ALL_TEXT) -> Any:
    """None if nothing can be made of it."""
    try:
        return decoder.decode(text)
    except RecursionError:
        return None
    except ValueError:
        if len(text) > MAX_MENDED_LENGTH:
            return None
    from json_repair import repair_json

    try:
        return decoder.decode(repair_json(text if '"' in text else unescape(text), skip_json_loads=True))
    except (ValueError, RecursionError):
        return None


def plain_text(text: str) -> str:
    """Without the tags, entities and lone surrogates that templates leave in JSON's strings."""
    if "&" in text or "<" in text:
        text = _ENTITY.sub(lambda entity: unescape(entity[0]), text)
        text = _TAG.sub(lambda tag: " " if tag[1].lower() in BLOCK_TAGS else "", text)
    return fold_space(text if text.isascii() else text.encode("utf-8", "ignore").decode())


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
