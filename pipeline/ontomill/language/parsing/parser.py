"""Parses texts with a spaCy model."""

import gc
from collections.abc import Iterator, Sequence
from pathlib import Path

from threadpoolctl import ThreadpoolController

from ontomill.language.parsing.headlines import in_sentence_case
from ontomill.language.parsing.passages import Passage, find_passages
from ontomill.language.syntax import ParsedText
from ontomill.model.garbage import collector_paused

GROUP_CHARACTERS = 24_000  # how much of a text the model holds at once
MAX_REMEMBERED_STRINGS = 200_000


class Parser:
    def __init__(self, folder: Path, language: str) -> None:
        self._folder = folder
        self._language = language
        self._load()
        self._thread_pools = ThreadpoolController()

    def parse(self, texts: Sequence[str]) -> list[ParsedText]:
        """Each text is read alone, because rounding in a matrix product depends on what else is in the matrix."""
        with self._thread_pools.limit(limits=1, user_api="blas"):  # workers already use every core
            return [self._parse_text(text) for text in texts]

    def _parse_text(self, text: str) -> ParsedText:
        parsed = ParsedText(text, self._language, [], [], [])
        for passages in _in_groups(find_passages(text)):
            self._limit_memory()
            with collector_paused():
                docs = self._pipeline(in_sentence_case(passage.text, self._language) for passage in passages)
                self._converter.append(parsed, passages, docs)
        return parsed

    def _load(self) -> None:
        with collector_paused():
            from ontomill.language.parsing.conversion import Converter
            from ontomill.language.parsing.pipeline import Pipeline

            self._pipeline = Pipeline(self._folder)
        self._strings = self._pipeline.nlp.vocab.strings
        self._string_limit = len(self._strings) + MAX_REMEMBERED_STRINGS
        self._converter = Converter(self._strings)

    def _limit_memory(self) -> None:
        """spaCy remembers every word that it sees. Its memory zones would forget them, but turn its caches off."""
        if len(self._strings) > self._string_limit:
            del self._pipeline, self._converter, self._strings
            gc.collect()
            self._load()


def _in_groups(passages: Iterator[Passage]) -> Iterator[list[Passage]]:
    group: list[Passage] = []
    size = 0
    for passage in passages:
        group.append(passage)
        size += len(passage.text) + 1
        if size >= GROUP_CHARACTERS:
            yield group
            group, size = [], 0
    if group:
        yield group
