"""The network that scores the moves of spaCy's transition systems, for entities and for dependencies."""

from collections.abc import Mapping
from functools import reduce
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
        slots, width, pieces, inputs = weights_of(lower, "W").shape
        self._pieces = [slice(piece * width, (piece + 1) * width) for piece in range(pieces)]
        # Beside its own inputs a slot has one that says that it is empty.
        weights = np.concatenate([weights_of(lower, "W"), weights_of(lower, "pad")[0][..., None]], axis=3)
        self._hidden_weights = np.ascontiguousarray(weights.transpose(0, 3, 2, 1).reshape(slots * (inputs + 1), -1))
        self._hidden_bias = weights_of(lower, "b").T.ravel()
        self._move_weights = np.ascontiguousarray(weights_of(upper, "W").T)
        self._move_bias = weights_of(upper, "b")

    def tabulate(self, encoding: Floats) -> Floats:
        """A slot's inputs for each token. The last row is that of `NO_TOKEN`."""
        reduced = self._reducer.predict(encoding)
        table = np.zeros((len(reduced) + 1, reduced.shape[1] + 1), np.float32)
        table[:NO_TOKEN, :-1], table[NO_TOKEN, -1] = reduced, 1
        return table

    def score(self, table: Floats, states: Indexes) -> Floats:
        """A row for each state."""
        hidden = table.take(states, axis=0).reshape(len(states), -1).dot(self._hidden_weights)
        hidden += self._hidden_bias
        scores: Floats = reduce(np.maximum, [hidden[:, piece] for piece in self._pieces]).dot(self._move_weights)
        scores += self._move_bias
        return scores
