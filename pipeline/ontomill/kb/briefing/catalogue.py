"""Labels, names and sources, from fusion's index."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from ontomill.fusion.identity.names import AS_IDENTIFIER
from ontomill.fusion.index import packed
from ontomill.fusion.spelling import name_key
from ontomill.fusion.terms import written
from ontomill.kb.query import names
from ontomill.kb.store.prefixes import known_prefixes
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import Term, is_literal, text_of

_CACHED = 1 << 16
_CACHED_PAGES = 1 << 12
_NEAREST = 3
_MIN_LIKENESS = 80


@dataclass(frozen=True)
class Citation:
    """One sentence of one document, or one field's text."""

    document: str  # its IRI
    url: str  # or else its id or path
    title: str
    site: str
    published: str
    sentence: str = ""


class Catalogue:
    """Get it through `Store.derived`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.index = store.fusing.filled_index()
        self.label = lru_cache(_CACHED)(self._label)
        self._page = lru_cache(_CACHED_PAGES)(self._read_page)

    def _label(self, term: Term) -> str:
        if is_literal(term):
            return text_of(term)
        whole = self.index.one("SELECT person FROM namesake WHERE entity = ?", term) if "~" in term else None
        known: str | None = self.index.one("SELECT min(label) FROM name WHERE iri = ?", whole or term)
        return known or names.label(self.store, term)

    def citation(self, page: int, sentence: int | None = None) -> Citation:
        about, sentences = self._page(page)
        is_known = sentence is not None and sentence < len(sentences)  # A writer may have just replaced the page.
        return Citation(*about, " ".join(sentences[sentence or 0].split()) if is_known else "")

    def _read_page(self, page: int) -> tuple[tuple[str, str, str, str, str], list[str]]:
        rows = self.index.rows("SELECT graph, url, title, site, day FROM page WHERE id = ?", page)
        graph, url, title, site, day = rows[0] if rows else ("<>", "", "", "", 0)
        return (text_of(graph), url, title, site, written(day)), self.index.sentences(page)

    def entities_called(self, wanted: Iterable[str]) -> dict[str, set[Term]]:
        """By label or alias, whatever its case, accents and legal form. A name that none bears is left out."""
        spellings = {name: {(name_key(name), False), (name_key(name, True), True)} for name in wanted}
        for name, keys in spellings.items():
            if flipped := re.fullmatch(r"([^,]+),([^,]+)", name):  # "Keller, Maria"
                keys.add((name_key(f"{flipped[2]} {flipped[1]}", True), True))
        sql = (
            "SELECT DISTINCT tie.key, kind = 'person', coalesce(entity, iri) FROM json_each(?) CROSS JOIN tie "
            "ON tie.key = value JOIN name ON name.id = name LEFT JOIN joined USING (iri) WHERE role != ?"
        )
        found: dict[tuple[str, bool], set[Term]] = defaultdict(set)
        listed = packed(sorted({key for keys in spellings.values() for key, _ in keys} - {""}))
        for key, is_person, entity in self.index.rows(sql, listed, AS_IDENTIFIER):
            bearers = self.index.column("SELECT entity FROM namesake WHERE person = ?", entity) if is_person else ()
            found[key, bool(is_person)].update(bearers or [entity])
        called = {name: set().union(*(found.get(key, ()) for key in keys)) for name, keys in spellings.items()}
        return {name: entities for name, entities in called.items() if entities}

    def entity_at(self, name: str) -> Term | None:
        """By its IRI or prefixed name."""
        term = names.written_term(name, known_prefixes(self.store))
        term = term or (names.written_term(f"<{name}>", {}) if re.fullmatch(r"[a-z][\w+.-]*:\S+", name) else None)
        return names.fused_term(self.store, term) if term and self.store.holds_term(term) else None

    def nearest(self, name: str) -> list[str]:
        """The labels of the most mentioned entities that have these words, or else of those spelt most alike."""
        from rapidfuzz import fuzz, process, utils

        longer = "SELECT id, label FROM name WHERE instr(' ' || lower(label) || ' ', ?)"
        sql = f"SELECT label FROM ({longer}) CROSS JOIN page_name ON name = +id"
        sql += " GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT ?"
        if labels := self.index.column(sql, f" {name.lower()} ", _NEAREST):
            return labels
        known = sorted(set(self.index.column("SELECT label FROM name")))
        alike = process.extract(
            name, known, scorer=fuzz.ratio, processor=utils.default_process, limit=_NEAREST, score_cutoff=_MIN_LIKENESS
        )
        return [label for label, _, _ in alike]
