"""Parses texts with a spaCy pipeline that a program has loaded, and leaves that pipeline as it is."""

from collections.abc import Sequence

from spacy.language import Language

from ontomill.language.parsing.conversion import Converter
from ontomill.language.parsing.parser import Parser
from ontomill.language.parsing.passages import find_passages
from ontomill.language.syntax import ParsedText


class GivenParser(Parser):
    def __init__(self, nlp: Language, language: str) -> None:
        self._nlp = nlp
        self._language = language
        self._converter = Converter(nlp.vocab.strings)

    def parse(self, texts: Sequence[str]) -> list[ParsedText]:
        passages = [list(find_passages(text)) for text in texts]
        docs = iter(self._nlp.pipe(passage.text for own in passages for passage in own))
        parsed = [ParsedText(text, self._language, [], [], []) for text in texts]
        for each, own in zip(parsed, passages, strict=True):
            self._converter.append(each, own, [next(docs) for _ in own])
        return parsed
