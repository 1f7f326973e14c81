"""The network that scores the moves of spaCy's transition systems, for entities and for dependencies."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.pipeline import DependencyParser, EntityRecognizer

from ontomill.language.parsing.steps.encoder import Floats, weights_of

Indexes = NDArray[np.intp]
NO_TOKEN = -1


def is_greedy(component: DependencyParser | EntityRecognizer, config: Mapping[str, Any]) -> bool:
    """Whether a component takes the best move at each step, by the scores that `MoveScorer` computes."""
    return bool(
        config.get("@architectures") == "spacy.TransitionBasedParser.v2"
        and config["use_upper"]
        and not config["extra_state_tokens"]
        and component.cfg["beam_width"] == 1
        and not component.model.attrs["unseen_classes"]
    )


class MoveScorer:
    """A state is a row of slots, such as "top of the stack", each with a token or `NO_TOKEN`."""

    def __init__(self, component: DependencyParser | EntityRecognizer) -> None:
        reader, lower, upper = component.model.layers
        self.move_names: list[str] = [component.moves.get_class_name(move) for move in range(component.moves.n_moves)]
        self._reducer = reader.layers[-1]
        slots, self._width, self._pieces, inputs = weights_of(lower, "W").shape
        self._slots = np.arange(slots)[:, None]
        self._slot_weights = weights_of(lower, "W").transpose(0, 3, 2, 1).reshape(slots, inputs, -1)
        self._empty_slots = weights_of(lower, "pad")[0].transpose(0, 2, 1).reshape(slots, -1)
        self._hidden_bias = weights_of(lower, "b").T.ravel()
        self._move_weights = np.ascontiguousarray(weights_of(upper, "W").T)
        self._move_bias = weights_of(upper, "b")

    def tabulate(self, encoding: Floats) -> Floats:
        """What each token adds to the hidden layer from each slot. The last entry is that of `NO_TOKEN`."""
        slots, _, hidden = self._slot_weights.shape
        table = np.empty((slots, len(encoding) + 1, hidden), np.float32)
        np.matmul(self._reducer.predict(encoding), self._slot_weights, out=table[:, :NO_TOKEN])
        table[:, NO_TOKEN] = self._empty_slots
        table[0] += self._hidden_bias
        return table

    def score(self, table: Floats, tokens: Indexes) -> Floats:
        """`tokens` has a row for each slot and a column for each state; the result has a row for each state."""
        pieces = np.add.reduce(table[self._slots, tokens]).reshape(-1, self._pieces, self._width)
        scores: Floats = np.maximum.reduce(pieces, axis=1) @ self._move_weights
        scores += self._move_bias
        return scores
