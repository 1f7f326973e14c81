"""Facts with their sources: those that hold, those that held on a given day, or all that were ever said."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import islice

from ontomill.fusion.index import Row, packed
from ontomill.fusion.terms import LAST_DAY, Day, written
from ontomill.kb.briefing.selection import Criteria, Selection
from ontomill.kb.briefing.table import Table
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import Triple, is_iri, text_of

COLUMNS = ("subject", "property", "object", "title", "from", "until", "status", "published", "sentence", "url")
_CLAIM = "subject, predicate, value, label, status, claim.title, page.id, sentence, day"


def facts(store: Store, selection: Selection) -> Table:
    """A row for each source, the newest first. The period is that of publication."""
    criteria = Criteria(store, selection)
    stop = None if selection.limit is None else selection.offset + selection.limit + 1
    rows = list(islice(_rows(criteria, selection.everything), selection.offset, stop))
    return Table(COLUMNS, rows[: selection.limit], criteria.notes, len(rows) > (selection.limit or len(rows)))


def _claims(criteria: Criteria) -> Iterator[Row]:
    index, period = criteria.catalogue.index, (criteria.first, criteria.last)
    if not criteria.entities:
        sql = f"SELECT {_CLAIM} FROM page CROSS JOIN claim ON page = +id WHERE day BETWEEN ? AND ?"
        return index.each(f"{sql} ORDER BY day DESC, page.id DESC", *period)
    named = "(SELECT json_each.value FROM json_each(?3))"
    sql = f"SELECT {_CLAIM} FROM claim CROSS JOIN page ON page = id WHERE day BETWEEN ?1 AND ?2"
    sql += f" AND (subject IN {named} OR value IN {named}) ORDER BY day DESC, page.id DESC, sentence"
    return index.each(sql, *period, packed(sorted(criteria.entities[0])))


def _rows(criteria: Criteria, everything: bool) -> Iterator[dict[str, str]]:
    catalogue = criteria.catalogue
    course = cache(lambda triple: _Course(criteria, triple))
    for subject, predicate, value, label, status, title, page, sentence, day in _claims(criteria):
        if not all(subject in named or value in named for named in criteria.entities):
            continue
        spell, holds = course((subject, predicate, value)).at(criteria.as_of, day)
        if criteria.as_of and not holds:
            continue
        # Last, because it asks the store and not the index.
        if criteria.classes and not (criteria.is_member(subject) or criteria.is_member(value)):
            continue
        status = "ended" if status == "asserted" and not holds else status
        is_shown = everything or status == "asserted" or (status == "former" and bool(criteria.as_of and spell))
        if is_shown and criteria.is_from_site(citation := catalogue.citation(page, sentence)):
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
