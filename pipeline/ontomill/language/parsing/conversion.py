"""Turns spaCy's documents into a `ParsedText`, by whole columns: reading token by token is five times as slow."""

from functools import cache
from itertools import pairwise
from operator import add

import numpy as np
from spacy.strings import StringStore
from spacy.tokens import Doc

from ontomill.language.parsing.passages import Passage
from ontomill.language.syntax import NameSpan, ParsedText, Token

_NUMBERS: list[int | str] = ["IDX", "LENGTH", "HEAD", "SENT_START"]
_LABELS: list[int | str] = ["LEMMA", "POS", "TAG", "MORPH", "DEP"]


class Converter:
    def __init__(self, strings: StringStore) -> None:
        self._label = cache(strings.as_string)
        self._morph = cache(lambda key: strings.as_string(key).removeprefix("_"))  # "_" stands for no features

    def append(self, parsed: ParsedText, passages: list[Passage], docs: list[Doc]) -> None:
        for passage, doc in zip(passages, docs, strict=True):
            self._append_passage(parsed, passage, doc)

    def _append_passage(self, parsed: ParsedText, passage: Passage, doc: Doc) -> None:
        base, text = len(parsed.tokens), parsed.text
        places, lengths, head_distances, starts_sentence = doc.to_array(_NUMBERS).view(np.int64).T
        starts, ends = passage.offsets[places].tolist(), (passage.offsets[places + lengths - 1] + 1).tolist()
        words = [text[start:end] for start, end in zip(starts, ends, strict=True)]
        lemma_keys, parts_of_speech, tags, morphs, deps = doc.to_array(_LABELS).T.tolist()
        label, indexes = self._label, range(base, base + len(doc))
        lemmas = [lemma or word for lemma, word in zip(map(label, lemma_keys), words, strict=True)]
        grammar = map(label, parts_of_speech), map(label, tags), map(self._morph, morphs), map(label, deps)
        parsed.tokens.extend(
            map(Token, indexes, words, starts, lemmas, *grammar, map(add, indexes, head_distances.tolist()))
        )

        later_starts = (base + 1 + np.flatnonzero(starts_sentence[1:] == 1)).tolist()
        parsed.sentences.extend(range(*ends) for ends in pairwise([base, *later_starts, base + len(doc)]))
        parsed.names.extend(NameSpan(base + name.start, base + name.end, name.label_) for name in doc.ents)
