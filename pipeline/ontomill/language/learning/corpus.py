"""Texts made ready for rules: parsed, with their mentions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

from ontomill.language.syntax import ParsedText, TokenMention
from ontomill.model.records import Text

TEXTS_PER_BATCH = 64


class Reader(Protocol):
    """The analyser's steps before the rules."""

    def parse(self, texts: Sequence[Text]) -> list[ParsedText]: ...

    def find_mentions(self, parsed: ParsedText, text: Text) -> list[TokenMention]: ...


@dataclass(frozen=True, slots=True)
class Analysed:
    parsed: ParsedText
    mentions: list[TokenMention]


def analyse(reader: Reader, texts: Iterable[Text]) -> Iterator[Analysed]:
    stream = iter(texts)
    while batch := list(islice(stream, TEXTS_PER_BATCH)):
        for text, parsed in zip(batch, reader.parse(batch), strict=True):
            yield Analysed(parsed, reader.find_mentions(parsed, text))
