"""spaCy's token encoder, hash embeddings under a window CNN, in a few large NumPy operations.

Matrices here have a column for each token, so that maxout and normalisation run along whole rows.
"""

from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model

from ontomill.language.parsing.vector_rows import NO_ROW, VectorRows

Floats = NDArray[np.float32]
Network = Model[Any, Any]

_VARIANCE_FLOOR = 1e-8  # as in thinc's LayerNorm


def is_window_encoder(config: Mapping[str, Any], vocab: Vocab) -> bool:
    """Whether a network's configuration describes what `Encoder` computes."""
    return bool(
        config.get("@architectures") == "spacy.Tok2Vec.v2"
        and config["embed"].get("@architectures") == "spacy.MultiHashEmbed.v2"
        and config["encode"].get("@architectures") == "spacy.MaxoutWindowEncoder.v2"
        and config["encode"]["window_size"] == 1
        and getattr(vocab.vectors, "mode", None) == "default"
    )


def layers_named(network: Network, name: str) -> list[Network]:
    return [layer for layer in network.walk(order="dfs_pre") if layer.name == name]


def weights_of(layer: Network, name: str) -> Floats:
    return cast(Floats, layer.get_param(name))


class _NormalisedMaxout:
    def __init__(self, maxout: Network, norm: Network) -> None:
        weights = np.concatenate([weights_of(maxout, "W"), weights_of(maxout, "b")[:, :, None]], axis=2)
        self._width, self._pieces, inputs = weights.shape
        self._weights = weights.transpose(1, 0, 2).reshape(-1, inputs)
        self._scale = weights_of(norm, "G")[:, None]
        self._shift = weights_of(norm, "b")[:, None]

    def __call__(self, inputs: Floats) -> Floats:
        """The last row of `inputs` is all ones, so that the product adds the bias."""
        outputs: Floats
        outputs, *rivals = (self._weights @ inputs).reshape(self._pieces, self._width, -1)
        for rival in rivals:
            np.maximum(outputs, rival, out=outputs)
        outputs -= outputs.mean(axis=0)
        outputs *= (np.einsum("ij,ij->j", outputs, outputs) / self._width + _VARIANCE_FLOOR) ** -0.5
        outputs *= self._scale
        outputs += self._shift
        return outputs


class Encoder:
    def __init__(self, network: Network, vocab: Vocab) -> None:
        self._vectors = vocab.vectors
        self._attributes = [*layers_named(network, "extract_features")[0].attrs["columns"], self._vectors.attr]
        self._tables = layers_named(network, "hashembed")
        self._projections = [weights_of(layer, "W") for layer in layers_named(network, "static_vectors")]
        pairs = zip(layers_named(network, "maxout"), layers_named(network, "layernorm"), strict=True)
        self._mix, *self._windows = (_NormalisedMaxout(*pair) for pair in pairs)

    def __call__(self, docs: list[Doc]) -> None:
        """As the `tok2vec` component: leaves the encoding where the tagger and the parser look for it."""
        ends = np.cumsum([len(doc) for doc in docs])
        for doc, tensor in zip(docs, np.split(self.encode(docs), ends[:-1]), strict=True):
            doc.tensor = cast(Any, tensor)

    def encode(self, docs: list[Doc]) -> Floats:
        """A row for each token of the documents."""
        features: NDArray[Any] = np.concatenate([doc.to_array(self._attributes) for doc in docs])
        as_records = features.view(f"V{features[0].nbytes}").ravel()
        _, first_uses, word_of_token = np.unique(as_records, return_index=True, return_inverse=True)
        words = self._embed(features[first_uses])

        # Empty columns, as many as the windows reach, keep each document from seeing the next.
        margin = len(self._windows)
        doc_of_token = np.repeat(np.arange(len(docs)), [len(doc) for doc in docs])
        places = np.arange(len(features)) + margin * (doc_of_token + 1)
        states = np.zeros((places[-1] + 1 + margin, len(words)), np.float32)
        states[places] = np.ascontiguousarray(words.T)[word_of_token]
        encoding: Floats = np.ascontiguousarray(self._convolve(states.T).T)[places]
        return encoding

    def _embed(self, features: NDArray[np.uint64]) -> Floats:
        parts = [table.predict(features[:, table.attrs["column"]]) for table in self._tables]
        for projection in self._projections:
            rows = self._rows_of(features[:, -1])
            parts.append(self._vectors.data.take(rows, axis=0) @ projection.T)
            parts[-1][rows == NO_ROW] = 0
        return self._mix(np.hstack([*parts, np.ones((len(features), 1), np.float32)]).T)

    def _rows_of(self, keys: NDArray[np.uint64]) -> NDArray[np.int32]:
        rows = self._vectors.key2row
        return rows.of_many(keys) if isinstance(rows, VectorRows) else np.asarray(self._vectors.find(keys=keys))

    def _convolve(self, states: Floats) -> Floats:
        width, length = states.shape
        windows = np.empty((3 * width + 1, length), np.float32)
        before, here, after = np.split(windows[:-1], 3)
        before[:, 0], here[:], after[:, -1], windows[-1] = 0, states, 0, 1
        for layer in self._windows:
            before[:, 1:], after[:, :-1] = here[:, :-1], here[:, 1:]
            here += layer(windows)
        return here
