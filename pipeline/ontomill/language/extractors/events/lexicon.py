"""The words that have evoked each class of event, and how often."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from ontomill.language.grammar.nodes import CACHED_WORDS, Node

MIN_COMPOUND_HEAD, MIN_COMPOUND_MODIFIER, MAX_WORD = 4, 3, 40  # letters
_NEVER_TRIGGERS = frozenset({"kind=person", "kind=location"})


class Sense(NamedTuple):
    event_class: str
    word: str  # its entry in the lexicon
    rate: float  # how often that word evoked this class


@dataclass(frozen=True)
class Lexicon:
    evoked: Mapping[str, Mapping[str, int]]  # by word, then by class
    seen: Mapping[str, int]  # as a trigger or not
    has_compounds: bool  # "Raketenangriff" is read as "Angriff"
    weighs_topic: bool = False  # whether the whole text's other triggers speak for a class

    def senses(self, node: Node) -> tuple[Sense, ...]:
        """The classes that a word may evoke, each by the most specific of its entries."""
        return self._senses(spellings(node), node.token.pos in ("NOUN", "PROPN"))

    @cached_property
    def _senses(self) -> Callable[[tuple[str, ...], bool], tuple[Sense, ...]]:
        return lru_cache(CACHED_WORDS)(self._find_senses)

    def _find_senses(self, forms: tuple[str, ...], is_noun: bool) -> tuple[Sense, ...]:
        entries = [form for form in forms if form in self.evoked]
        if (self.has_compounds and is_noun) or any("-" in form for form in forms):
            entries += [head for form in forms for head in self._heads(form) if head in self.evoked][:1]
        senses: dict[str, Sense] = {}
        for word in entries:
            for name, count in self.evoked[word].items():
                senses.setdefault(name, Sense(name, word, count / (self.seen[word] + 1)))
        return tuple(senses.values())

    def _heads(self, word: str) -> list[str]:
        if not self.has_compounds or len(word) > MAX_WORD:
            return [word.rpartition("-")[2]]
        return [word[cut:] for cut in range(MIN_COMPOUND_MODIFIER, len(word) - MIN_COMPOUND_HEAD + 1)]


def spellings(node: Node) -> tuple[str, ...]:
    """A verb with its particle in front, as German writes it; the lemma; and the word, for lemmas are often wrong."""
    if node.is_name and not _NEVER_TRIGGERS.isdisjoint(node.features):
        return ()
    word = node.token.text.lower()
    lemma = node.lemma or word
    forms = (lemma,) if lemma == word else (lemma, word)
    particles = node.dependents("particle") if node.children and node.is_verb else None
    return (particles[0].token.text.lower() + lemma, *forms) if particles else forms
