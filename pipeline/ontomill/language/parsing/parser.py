"""Parses texts with a spaCy model."""

from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.tokens import Doc

from ontomill.language.parsing.passages import Passage, find_passages
from ontomill.language.syntax import NameSpan, ParsedText, Token


class Parser:
    def __init__(self, folder: Path, language: str) -> None:
        self._language = language
        self._nlp = spacy.load(folder)

    def parse(self, texts: Sequence[str]) -> list[ParsedText]:
        """Each text is read alone, so its result does not depend on the others."""
        return [self._parse_text(text) for text in texts]

    def _parse_text(self, text: str) -> ParsedText:
        parsed = ParsedText(text, self._language, [], [], [])
        passages = list(find_passages(text))
        docs = self._nlp.pipe((passage.text for passage in passages), batch_size=32)
        for passage, doc in zip(passages, docs, strict=True):
            _append(parsed, passage, doc)
        return parsed


def _append(parsed: ParsedText, passage: Passage, doc: Doc) -> None:
    base = len(parsed.tokens)
    for word in doc:
        start, end = int(passage.offsets[word.idx]), int(passage.offsets[word.idx + len(word) - 1]) + 1
        labels = word.lemma_, word.pos_, word.tag_, str(word.morph), word.dep_
        parsed.tokens.append(Token(base + word.i, parsed.text[start:end], start, *labels, base + word.head.i))
    parsed.sentences.extend(range(base + sentence.start, base + sentence.end) for sentence in doc.sents)
    parsed.names.extend(NameSpan(base + name.start, base + name.end, name.label_) for name in doc.ents)
