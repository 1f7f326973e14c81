"""The words that have evoked each class of event, and how often."""

from collections.abc import Mapping
from dataclasses import dataclass

from ontomill.language.grammar.nodes import Node

MIN_COMPOUND_HEAD, MIN_COMPOUND_MODIFIER, MAX_WORD = 4, 3, 40  # letters
_NEVER_TRIGGERS = frozenset({"kind=person", "kind=location"})


@dataclass(frozen=True)
class Lexicon:
    evoked: Mapping[str, Mapping[str, int]]  # by word, then by class
    seen: Mapping[str, int]  # as a trigger or not
    has_compounds: bool  # "Raketenangriff" is read as "Angriff"

    def entries(self, node: Node) -> list[str]:
        """The listed words that a node is, the most specific first."""
        forms = spellings(node)
        found = [form for form in forms if form in self.evoked]
        heads = (head for form in forms for head in self._heads(form) if head in self.evoked)
        if (self.has_compounds and node.token.pos in ("NOUN", "PROPN")) or "-" in node.token.text:
            found += [head] if (head := next(heads, None)) and head not in found else []
        return found

    def _heads(self, word: str) -> list[str]:
        if not self.has_compounds or len(word) > MAX_WORD:
            return [word.rpartition("-")[2]]
        return [word[cut:] for cut in range(MIN_COMPOUND_MODIFIER, len(word) - MIN_COMPOUND_HEAD + 1)]


def spellings(node: Node) -> list[str]:
    """A verb with its particle in front, as German writes it; the lemma; and the word, for lemmas are often wrong."""
    if node.is_name and not _NEVER_TRIGGERS.isdisjoint(node.features):
        return []
    word = node.token.text.lower()
    lemma = node.lemma or word
    joined = [particle.token.text.lower() + lemma for particle in node.dependents("particle")[:1]]
    return list(dict.fromkeys([*joined, lemma, word]))
