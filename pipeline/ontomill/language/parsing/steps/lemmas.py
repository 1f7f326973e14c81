"""spaCy's rule and look-up lemmatizers, asked once for each word and reading."""

from spacy.pipeline import Lemmatizer
from spacy.tokens import Doc, Token

# All that any language's rules look at.
_READING: list[int | str] = ["ORTH", "NORM", "POS", "TAG", "MORPH", "LEMMA", "SENT_START"]


class CachedLemmatizer:
    def __init__(self, lemmatizer: Lemmatizer) -> None:
        self._lemmatizer = lemmatizer
        self._lemmas: dict[tuple[int, ...], int] = {}
        if lemmatizer.mode == "rule" and lemmatizer.lookups.has_table("lemma_index"):
            # The rules only ask whether a form is in these long lists.
            index = lemmatizer.lookups.get_table("lemma_index")
            for part_of_speech, lemmas in list(index.items()):
                index[part_of_speech] = frozenset(lemmas)

    def __call__(self, docs: list[Doc]) -> None:
        for doc in docs:
            readings = map(tuple, doc.to_array(_READING).tolist())
            for token, reading in zip(doc, readings, strict=True):
                if (lemma := self._lemmas.get(reading)) is None:
                    lemma = self._lemmas[reading] = self._lemmatize(token)
                token.lemma = lemma

    def _lemmatize(self, token: Token) -> int:
        if token.lemma and not self._lemmatizer.overwrite:
            return token.lemma
        # In some languages its own cache ignores letter case or position, so that the first text would decide.
        self._lemmatizer.cache.clear()
        return token.vocab.strings.add(self._lemmatizer.lemmatize(token)[0])
