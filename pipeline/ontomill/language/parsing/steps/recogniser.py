"""spaCy's greedy BILUO entity recogniser, deciding many tokens at once.

Outside a name, the move at a token does not depend on earlier moves, so one product scores every token.
Then all names that might begin grow side by side, and those that begin inside an earlier name are dropped.
A state's slots are the next token, the open name's first token and that name's latest token.
"""

import numpy as np
from numpy.typing import NDArray
from spacy.pipeline import EntityRecognizer
from spacy.tokens import Doc, Span

from ontomill.language.parsing.steps.encoder import Encoder, Floats
from ontomill.language.parsing.steps.scorer import NO_TOKEN, Indexes, MoveScorer

Flags = NDArray[np.bool_]


class Recogniser:
    """For documents in which no entity is marked yet."""

    def __init__(self, component: EntityRecognizer) -> None:
        self._encoder = Encoder(component.model.layers[0], component.vocab)
        self._scorer = MoveScorer(component)
        names = self._scorer.move_names
        self._labels = [name[2:] for name in names]
        kinds = np.array([name[0] if name[2:] or name == "O" else "" for name in names])
        self._is_begin, self._is_unit, self._is_out = (kinds == kind for kind in "BUO")
        self._in_move, self._last_move = (
            np.array([names.index(f"{kind}-{label}") if label else 0 for label in self._labels]) for kind in "IL"
        )

    def __call__(self, docs: list[Doc]) -> None:
        starts = np.cumsum([0, *map(len, docs)])
        starts_sentence, is_space = (np.concatenate([doc.to_array(["SENT_START", "IS_SPACE"]) for doc in docs]) == 1).T
        ends_sentence = np.roll(starts_sentence, -1)
        ends_sentence[starts[1:] - 1] = True
        table = self._scorer.tabulate(self._encoder.encode(docs))

        moves = self._choose_opening_moves(table, ends_sentence, is_space)
        firsts = np.flatnonzero(~self._is_out[moves])
        lasts = self._find_last_tokens(table, ends_sentence, firsts, moves[firsts])

        spans: list[list[Span]] = [[] for _ in docs]
        owners = np.searchsorted(starts, firsts, side="right") - 1
        covered = NO_TOKEN
        for first, last, owner in zip(firsts.tolist(), lasts.tolist(), owners.tolist(), strict=True):
            if first > covered:
                offset, covered = int(starts[owner]), last
                spans[owner].append(Span(docs[owner], first - offset, last + 1 - offset, self._labels[moves[first]]))
        for doc, names in zip(docs, spans, strict=True):
            doc.set_ents(names)

    def _choose_opening_moves(self, table: Floats, ends_sentence: Flags, is_space: Flags) -> Indexes:
        tokens = np.arange(len(is_space))
        nothing = np.full_like(tokens, NO_TOKEN)
        scores = self._scorer.score(table, np.stack([tokens, nothing, nothing], axis=1))
        is_valid = self._is_out | ~is_space[:, None] & (self._is_unit | self._is_begin & ~ends_sentence[:, None])
        moves: Indexes = np.where(is_valid, scores, -np.inf).argmax(axis=1)
        return moves

    def _find_last_tokens(self, table: Floats, ends_sentence: Flags, firsts: Indexes, moves: Indexes) -> Indexes:
        lasts = firsts.copy()
        growing = np.flatnonzero(self._is_begin[moves])
        while len(growing):
            lasts[growing] += 1
            here, rows = lasts[growing], np.arange(len(growing))
            scores = self._scorer.score(table, np.stack([here, firsts[growing], here - 1], axis=1))
            goes_on = scores[rows, self._in_move[moves[growing]]] >= scores[rows, self._last_move[moves[growing]]]
            growing = growing[goes_on & ~ends_sentence[here]]
        return lasts
