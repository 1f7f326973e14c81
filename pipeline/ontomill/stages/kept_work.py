"""Keeps each page's article and parse on disk, so that new rules, mappings or gazetteers need not make them again.

They are files of compressed JSON, named by a hash of their input. One that is missing or damaged is made again.
"""

import json
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import astuple, fields
from pathlib import Path
from typing import Any

from lxml.html import HtmlElement

from ontomill.formats.atomic import write_whole
from ontomill.language.syntax import NameSpan, ParsedText, Token
from ontomill.mapping.terms import digest
from ontomill.model.records import Extraction, FieldWarning, Page, Text
from ontomill.stages.configuration import content_hash, page_fingerprint
from ontomill.wrappers.article.extraction import extract_article

_COLUMNS = [field.name for field in fields(Token) if field.name not in ("index", "start", "head")]


class KeptWork:
    """`folder` is for one version of the code, the libraries and the models."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def article(self, page: Page, root: HtmlElement) -> Extraction:
        def make() -> Any:
            article = extract_article(page, root)
            return dict(article.fields), list(map(astuple, article.warnings))

        found, warnings = self._kept(page_fingerprint(page, content_hash(page)), make)
        values = {name: tuple(texts) for name, texts in found.items()}
        return Extraction(values, warnings=tuple(FieldWarning(*warning) for warning in warnings))

    def parses(self, parse: Callable[[Sequence[Text]], list[ParsedText]], texts: Sequence[Text]) -> list[ParsedText]:
        def one(text: Text) -> ParsedText:
            if text.is_conllu:
                return parse([text])[0]
            return _unpacked(text, self._kept(digest(text.content, text.language), lambda: _packed(*parse([text]))))

        return list(map(one, texts))

    def _kept(self, key: str, make: Callable[[], Any]) -> Any:
        path = self._folder / key[:2] / key[2:]
        with suppress(OSError, zlib.error):
            return json.loads(zlib.decompress(path.read_bytes()))
        made = make()
        with suppress(OSError):  # The disk is full, or this machine does not share it.
            path.parent.mkdir(exist_ok=True)
            write_whole(path, zlib.compress(json.dumps(made, separators=(",", ":")).encode()))
        return made


def _packed(parsed: ParsedText) -> dict[str, list[Any]]:
    """By column, and with relative positions, it compresses to half the size."""
    tokens = parsed.tokens
    return {name: [getattr(token, name) for token in tokens] for name in _COLUMNS} | {
        "gaps": [token.start - (tokens[token.index - 1].end if token.index else 0) for token in tokens],
        "heads": [token.head - token.index for token in tokens],
        "sentences": [(sentence.start, sentence.stop) for sentence in parsed.sentences],
        "names": list(map(astuple, parsed.names)),
    }


def _unpacked(text: Text, packed: dict[str, list[Any]]) -> ParsedText:
    tokens: list[Token] = []
    for index, (gap, head) in enumerate(zip(packed["gaps"], packed["heads"], strict=True)):
        start, own = (tokens[-1].end if tokens else 0) + gap, {name: packed[name][index] for name in _COLUMNS}
        tokens.append(Token(index=index, start=start, head=index + head, **own))
    sentences = [range(*sentence) for sentence in packed["sentences"]]
    return ParsedText(text.content, text.language, tokens, sentences, [NameSpan(*name) for name in packed["names"]])
