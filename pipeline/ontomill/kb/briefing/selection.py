"""What a table is narrowed to."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from ontomill.formats.dates import read_date
from ontomill.fusion.terms import LAST_DAY, UNDATED, Day, date_in, days_of
from ontomill.kb.briefing.catalogue import Catalogue
from ontomill.kb.query.documents import specific_classes
from ontomill.kb.query.names import fold, written_term
from ontomill.kb.store.prefixes import known_prefixes
from ontomill.kb.store.store import Store, kept_until_change
from ontomill.kb.store.terms import LABEL, SUBCLASS_OF, TYPE, Term, is_iri, named, text_of
from ontomill.model.errors import InputError, did_you_mean
from ontomill.model.vocabulary import SCHEMA, local_name

When = str | date | None

_BEARERS_SHOWN = 5
_CACHED_CLASSES = 64
_CACHED_SITES = 1 << 14


@dataclass(frozen=True)
class Selection:
    entities: Sequence[str] = ()  # names or IRIs, each of which must take part
    kind: str | None = None  # a class
    site: str | None = None
    since: When = None
    until: When = None
    as_of: When = None
    everything: bool = False  # also what has ended, or is only planned, hedged, denied or doubted
    limit: int | None = None  # rows of facts, or whole events
    offset: int = 0
    most_reports: int | None = None  # that are read of one event


class Criteria:
    """A selection whose names and dates are understood. Raises `InputError` for one that is not."""

    def __init__(self, store: Store, selection: Selection) -> None:
        self.catalogue = store.derived(Catalogue)
        self.notes: list[str] = []  # for the user
        self.entities = [self._entities(name.strip()) for name in selection.entities]
        self.classes = _classes(store, selection.kind) if selection.kind else set()
        self.as_of = period_of(selection.as_of)[1] if selection.as_of else None
        is_bounded = bool(selection.since or selection.until)
        self.first = period_of(selection.since)[0] if selection.since else UNDATED + is_bounded
        self.last = period_of(selection.until)[1] if selection.until else LAST_DAY
        if self.first > self.last:
            raise InputError(f"The period from {selection.since} until {selection.until} is empty. Swap the dates.")
        self.site = self._known_site(selection.site) if selection.site else None
        self._members: dict[Term, bool] = {}

    def is_member(self, term: Term) -> bool:
        if term not in self._members:
            self._members[term] = not self.classes.isdisjoint(self.catalogue.store.objects(term, TYPE))
        return self._members[term]

    def is_from_site(self, site: str) -> bool:
        return self.site is None or _site_name(site) == self.site

    def _entities(self, name: str) -> set[Term]:
        catalogue = self.catalogue
        term = catalogue.entity_at(name)
        found = {term} if term else catalogue.entities_called([name]).get(name)
        if not found:
            nearest = " or ".join(f"'{label}'" for label in catalogue.nearest(name))
            hint = f"Did you mean {nearest}?" if nearest else "`ontomill search` finds names."
            raise InputError(f"Nothing is called '{name}'. {hint}")
        if len(found) > 1:
            listed = "".join(f"\n  {self._described(one)}" for one in sorted(found)[:_BEARERS_SHOWN])
            self.notes.append(
                f"'{name}' names {len(found)} entities, and all are shown. For one, give its IRI:{listed}"
            )
        return found

    def _described(self, entity: Term) -> str:
        catalogue = self.catalogue
        about = [kind.label for kind in specific_classes(catalogue.store, entity)]
        linked = catalogue.index.column("SELECT DISTINCT value FROM claim WHERE subject = ? LIMIT 2", entity)
        return f"{text_of(entity)}  {catalogue.label(entity)} ({', '.join([*about, *map(catalogue.label, linked)])})"

    def _known_site(self, site: str) -> str:
        known = []
        for [other] in self.catalogue.index.each("SELECT DISTINCT site FROM page WHERE site != ''"):
            if _site_name(other) == _site_name(site):
                return _site_name(site)
            known.append(other)
        raise InputError(f"No document is from the site '{site}'.{did_you_mean(site, known)}")


def period_of(when: When) -> tuple[Day, Day]:
    """The first and last day of a year, a month or a day."""
    try:
        if found := date_in(read_date(str(when))):
            return days_of(found)
    except ValueError:
        pass
    raise InputError(f"'{when}' is not clearly one date. Write it as YYYY, YYYY-MM or YYYY-MM-DD.")


@lru_cache(_CACHED_SITES)
def _site_name(site: str) -> str:
    return fold(site).removeprefix("www.")


@kept_until_change(_CACHED_CLASSES)
def _classes(store: Store, name: str) -> set[Term]:
    """The class of that IRI, prefixed name, last name or label, with all below it."""
    declared = {term for kind in ("owl:Class", "rdfs:Class") for term in store.subjects(TYPE, named(kind))}
    known = {term for term in declared.union(one[0] for one in store.match((None, SUBCLASS_OF, None))) if is_iri(term)}
    written = {written_term(name.strip(), known_prefixes(store)), f"<{name.strip()}>"}
    spellings = {term: [local_name(text_of(term)), *map(text_of, store.objects(term, LABEL))] for term in known}
    wanted = fold(name.rpartition(":")[2])
    found = {term for term in known if term in written}
    found = found or {term for term, own in spellings.items() if wanted in map(fold, own)}
    if not found:
        hint = did_you_mean(name.rpartition(":")[2], (own[0] for own in spellings.values()))
        raise InputError(f"'{name}' names no class.{hint or ' `ontomill stats` lists those that have members.'}")
    found = {term for term in found if not term.startswith(f"<{SCHEMA}")} or found  # the core only borrows these
    return found.union(*(store.subjects(SUBCLASS_OF, term) for term in found))
