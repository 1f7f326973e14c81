"""Reads "articles about companies based in Germany" as a search, by the labels of the loaded ontology."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ontomill.kb.query.names import called, fold, roles
from ontomill.kb.query.search import Search
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import LABEL, TYPE, Term, named, text_of

_OPENING = re.compile(r"(?:articles?|documents?|news|stories|pages?) (?:about|on|mentioning) (?:the |an? )?(.+)")
_LINKING_WORDS = frozenset({"that", "who", "which", "are", "is", "were", "was", "a", "an", "the"})
_ENDINGS = re.compile(r"(?<=\w\w)(ies|ing|es|ed|e|s|y)$")
_IRREGULAR = {"people": "person", "children": "child", "organisation": "organization", "organisations": "organization"}
_MAX_PHRASE_WORDS = 20


def understand(store: Store, search: Search) -> Search:
    """The search that its words describe, if they do. Without "articles about", only a whole description counts."""
    opening = _OPENING.fullmatch(fold(search.words))
    words = (opening[1] if opening else fold(search.words)).split()
    if search.entity_class or search.relation or search.target or len(words) > _MAX_PHRASE_WORDS:
        return search
    for entity_class, rest in _leading(store, words, "class"):
        if opening and not rest:
            return replace(search, words="", entity_class=entity_class)
        for relation, last_words in _leading(store, rest, "property"):
            if target := _entity_name(store, last_words):
                return replace(search, words="", entity_class=entity_class, relation=relation, target=target)
    if not opening:
        return search
    if name := _entity_name(store, words):
        return replace(search, words="", entities=(*search.entities, name))
    return replace(search, words=opening[1])


def _leading(store: Store, words: list[str], role: str) -> Iterator[tuple[Term, list[str]]]:
    """Each class or property that the first words name, with the words that are left."""
    vocabulary = store.derived(_names_by_stem)
    for length in range(1, len(words) + 1):
        for term in sorted(vocabulary.get(_stems(words[:length]), ())):
            if role in roles(store, term):
                yield term, words[length:]


def _entity_name(store: Store, words: list[str]) -> str | None:
    spellings = (" ".join(words), " ".join(words).removeprefix("the "))
    return next((name for name in spellings if any("entity" in roles(store, t) for t in called(store, name))), None)


def _names_by_stem(store: Store) -> dict[str, set[Term]]:
    kinds = map(named, ("owl:Class", "rdfs:Class", "owl:ObjectProperty", "rdf:Property"))
    index: dict[str, set[Term]] = {}
    for term in {term for kind in kinds for term in store.subjects(TYPE, kind)}:
        for name in store.objects(term, LABEL):
            index.setdefault(_stems(fold(text_of(name)).split()), set()).add(term)
    return index


def _stems(words: list[str]) -> str:
    return " ".join(_ENDINGS.sub("", _IRREGULAR.get(word, word)) for word in words if word not in _LINKING_WORDS)
