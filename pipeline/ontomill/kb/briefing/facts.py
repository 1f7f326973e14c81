"""Facts with their sources: those that hold, those that held on a given day, or all that were ever said."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from ontomill.fusion.index import Row, packed
from ontomill.fusion.terms import LAST_DAY, Day, written
from ontomill.kb.briefing.newest import CLAIMS, Newest, claiming
from ontomill.kb.briefing.selection import Criteria, Selection
from ontomill.kb.briefing.table import Table
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import Term, Triple, is_iri, text_of

COLUMNS = ("subject", "property", "object", "title", "from", "until", "status", "published", "sentence", "url")
_CLAIM = "subject, predicate, value, label, status, claim.title, page.id, sentence, day, site"


def facts(store: Store, selection: Selection) -> Table:
    """A row for each source, the newest first. The period is that of publication."""
    criteria = Criteria(store, selection)
    stop = None if selection.limit is None else selection.offset + selection.limit + 1
    rows = list(islice(_rows(criteria, _claims(criteria), selection.everything), selection.offset, stop))
    return Table(COLUMNS, rows[: selection.limit], criteria.notes, len(rows) > (selection.limit or len(rows)))


def ended_facts(store: Store, entity: Term, among: int) -> list[dict[str, str]]:
    """A row for each fact that has ended or is called former, `among` the entity's claims that were read last."""
    criteria = Criteria(store, Selection((entity,)))
    claims, has_ended = _claims(criteria, among), cache(store.fusing.fusion.has_ended)
    ended = (row for row in claims if row[4] == "former" or (row[4] == "asserted" and has_ended(row[:3])))
    return list(_rows(criteria, {row[:3]: row for row in reversed(list(ended))}.values(), True))


def _claims(criteria: Criteria, last_read: int | None = None) -> Iterator[Row]:
    values = {f"named{number}": packed(sorted(terms)) for number, terms in enumerate(criteria.entities)}
    ties, filters = "page.id DESC" + ", sentence" * bool(values), [claiming(name, last_read) for name in values]
    index, period = criteria.catalogue.index, (criteria.first, criteria.last)
    return iter(Newest(index, CLAIMS, _CLAIM, ties, values, "TRUE", filters, *period))


def _rows(criteria: Criteria, claims: Iterable[Row], everything: bool) -> Iterator[dict[str, str]]:
    catalogue = criteria.catalogue
    course = cache(lambda triple: _Course(criteria, triple))
    for subject, predicate, value, label, status, title, page, sentence, day, site in claims:
        if not criteria.is_from_site(site):
            continue
        spell, holds = course((subject, predicate, value)).at(criteria.as_of, day)
        if criteria.as_of and not holds:
            continue
        # Last, because it asks the store and not the index.
        if criteria.classes and not (criteria.is_member(subject) or criteria.is_member(value)):
            continue
        status = "ended" if status == "asserted" and not holds else status
        is_shown = everything or status == "asserted" or (status == "former" and bool(criteria.as_of and spell))
        if is_shown:
            citation = catalogue.citation(page, sentence)
            yield {
                "subject": catalogue.label(subject),
                "property": catalogue.label(predicate),
                "object": label or catalogue.label(value),
                "title": title,
                "from": spell[0] if spell else "",
                "until": (spell[1] or (f"by {written(spell[3])}" if spell[3] else "")) if spell else "",
                "status": status,
                "published": citation.published,
                "sentence": citation.sentence,
                "url": citation.url,
                "site": citation.site,
                "document": citation.document,
                "subject_iri": text_of(subject),
                "property_iri": text_of(predicate),
                "object_iri": text_of(value) if is_iri(value) else "",
            }


class _Course:
    """The spells in which one fact has held."""

    def __init__(self, criteria: Criteria, triple: Triple) -> None:
        fusion = criteria.catalogue.store.fusing.fusion
        settings, (holder, predicate, place) = fusion.settings, triple
        if predicate not in settings.families and predicate in settings.inverses:
            holder, predicate, place = place, settings.inverses[predicate], holder
        self._has_ended = fusion.has_ended(triple)
        self._spells: list[Row] = []
        if family := settings.families.get(predicate):
            sql = "SELECT start, until, opened, closed, predicates FROM spell WHERE holder = ? AND place = ?"
            spells = fusion.index.rows(f"{sql} AND family = ? AND opened NOT NULL ORDER BY 3", holder, place, family)
            is_sole = predicate in settings.one_holder
            self._spells = [row for row in spells if not is_sole or predicate in json.loads(row[4])]
            sql = "SELECT max(day) FROM ended WHERE subject = ? AND predicate = ? AND value = ?"
            self._ended_on = fusion.index.one(sql, *triple)  # A marriage also ends with the other's death.
        self._can_end = bool(family)

    def at(self, as_of: Day | None, published: Day) -> tuple[Row | None, bool]:
        """The spell of that day, or else the one that a page of that date speaks of; and whether the fact holds."""
        if as_of is None:
            begun = [spell for spell in self._spells if spell[2] <= published]
            return (begun[-1] if begun else None), not self._has_ended
        if not self._can_end:
            return None, published <= as_of
        covering = [row for row in self._spells if row[2] <= as_of < (LAST_DAY if row[3] is None else row[3])]
        is_over = self._ended_on is not None and self._ended_on <= as_of
        return (covering[-1] if covering else None), bool(covering) and not is_over
