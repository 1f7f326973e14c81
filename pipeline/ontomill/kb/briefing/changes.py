"""What the last run, or all runs since a given one, added and ended."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta

from ontomill.fusion.index import Row, packed
from ontomill.fusion.terms import number_for, written
from ontomill.kb.briefing.catalogue import Catalogue, Citation
from ontomill.kb.briefing.events import event_numbered
from ontomill.kb.briefing.newest import (
    CLAIMS,
    PAGES,
    REPORTS,
    Filter,
    Newest,
    Source,
    claiming,
    listed,
    stored_since,
    taking_part,
)
from ontomill.kb.briefing.selection import When, period_of
from ontomill.kb.briefing.table import Table
from ontomill.kb.briefing.watchlist import WatchList
from ontomill.kb.proofs.decisions import ENDINGS, sentences_of_sighting
from ontomill.kb.query.effort import distinct
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import Term, Triple, iri_term, text_of
from ontomill.model.errors import InputError

COLUMNS = ("change", "kind", "date", "what", "watched", "sources", "sentence", "url")
KINDS = ("event", "fact", "statement", "document")
_RUN = re.compile(r"(?:.*[/\\])?(\d{8}T\d{6}(?:\.\d+)?)(?:\.json)?")
_EPOCH, _MICROSECOND = datetime.fromtimestamp(0, UTC), timedelta(microseconds=1)
_NAMES = (  # of the watched entities, and of what was joined to them
    f"SELECT id FROM name WHERE iri IN {listed('terms')} "
    f"UNION SELECT id FROM joined CROSS JOIN name USING (iri) WHERE entity IN {listed('terms')}"
)
_NAMING = Filter(
    f"SELECT page FROM page_name WHERE name IN (SELECT +id FROM ({_NAMES}))",
    f"id IN (SELECT page FROM page_name WHERE name IN (SELECT +id FROM ({_NAMES})))",
    f"EXISTS (SELECT 1 FROM page_name WHERE page = +page.id AND +name IN ({_NAMES}))",
)
_UNSEEN_SHOWN = 50


@dataclass(frozen=True)
class Change:
    change: str  # "added", "planned" or "ended"
    kind: str  # one of KINDS
    iri: str  # of the event or document; for a fact, of its subject
    date: str
    what: str
    watched: tuple[str, ...]
    sources: tuple[Citation, ...]  # the newest first
    at: datetime  # when the knowledge base changed


@dataclass(frozen=True)
class Changes:
    since: datetime | None  # None before the first run
    changes: tuple[Change, ...]  # by kind, and within it the newest first
    watch: WatchList | None
    is_cut: bool = False  # some kind has more than the limit

    def table(self) -> Table:
        """Each change once. `url` has all its sources, and `sentence` is the newest one's."""
        unseen = self.watch.unseen if self.watch else ()
        more = f" and {len(unseen) - _UNSEEN_SHOWN:,} more, which a digest lists" * (len(unseen) > _UNSEEN_SHOWN)
        notes = [f"never seen: {'; '.join(unseen[:_UNSEEN_SHOWN])}{more}"] if unseen else []
        return Table(COLUMNS, list(map(_row, self.changes)), notes, self.is_cut)


def changes(
    store: Store,
    watch: WatchList | None = None,
    since: When = None,
    limit: int | None = None,
    most_sources: int | None = None,
) -> Changes:
    """`since` is a run's name or a date; by default the last run. `limit` holds for each kind.

    Past `most_sources`, a change has those that were read first and last, and the date of the oldest of these.
    """
    catalogue = store.derived(Catalogue)
    start = _start(catalogue, since)
    if start is None:
        return Changes(None, (), watch)
    reader = _Reader(catalogue, start, watch, most_sources)
    found: list[Change] = []
    is_cut = False
    for stream in (reader.events(False), reader.ended(), reader.facts(), reader.events(True), reader.documents()):
        for number, change in enumerate(stream):
            if number == limit:
                is_cut = True
                break
            found.append(change)
    return Changes(_time(start), tuple(found), watch, is_cut)


def _start(catalogue: Catalogue, since: When) -> int | None:
    if since is None:
        last: int | None = catalogue.index.one("SELECT max(started) FROM run")
        return last
    text = run[1] if (run := _RUN.fullmatch(str(since).strip())) else str(since).strip()
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        try:
            moment = datetime.combine(date.fromordinal(period_of(text)[0]), datetime.min.time())
        except InputError:
            raise InputError(f"'{since}' is neither a date nor a run, which is called as its file in runs/.") from None
    moment = moment.replace(tzinfo=UTC) if run else moment if moment.year < 1971 else moment.astimezone()
    return max((moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) // _MICROSECOND, 0)


def _time(microseconds: int) -> datetime:
    return _EPOCH + microseconds * _MICROSECOND


def _row(change: Change) -> dict[str, str]:
    urls = list(dict.fromkeys(source.url for source in change.sources))
    return {
        **{name: getattr(change, name) for name in ("change", "kind", "date", "what")},
        "watched": "; ".join(change.watched),
        "sources": str(len(urls)),
        "sentence": change.sources[0].sentence if change.sources else "",
        "url": " ".join(urls),
        "iri": change.iri,
    }


class _Reader:
    def __init__(self, catalogue: Catalogue, start: int, watch: WatchList | None, most_sources: int | None) -> None:
        self._catalogue, self._index, self._start = catalogue, catalogue.index, start
        self._watch = watch.names if watch else None
        self._most_sources = most_sources

    def _newest(self, source: Source, table: str, columns: str, ties: str, watching: Filter) -> Newest:
        terms = list(self._watch or ())
        values = {"start": self._start, "terms": packed(terms), "numbers": packed(list(map(number_for, terms)))}
        filters = [*([] if self._watch is None else [watching]), stored_since(table)]  # the dearer to test first
        return Newest(self._index, source, columns, ties, values, filters=filters, terms=len(terms))

    def _watched(self, terms: Iterable[Term]) -> tuple[str, ...]:
        return tuple(sorted({self._watch[term] for term in terms if term in self._watch})) if self._watch else ()

    def _is_wanted(self, terms: Iterable[Term]) -> bool:
        return self._watch is None or bool(self._watched(terms))

    def events(self, statements: bool) -> Iterator[Change]:
        """One that was known is new again only when a plan is carried out."""
        classes = self._catalogue.store.fusing.fusion.settings.event_classes
        wanted = [term for term, names in classes.items() if ("Statement" in names) == statements]
        reports = self._newest(REPORTS, "report", "event", "id", taking_part("numbers"))
        condition = f"+status IN ('asserted', 'planned') AND +class IN {listed('classes')}"
        reports = replace(reports, condition=condition, values={**reports.values, "classes": packed(wanted)})
        most = None if self._watch else self._most_sources  # Any report may be the one that names the watched.
        for [number] in distinct(reports):
            event = event_numbered(self._catalogue, number, most)
            sql = "SELECT min(+since) FROM report WHERE event = ? AND status = ?"
            if not event or (first := self._index.one(sql, number, event.status)) is None:
                continue
            named = (value.iri for one in event.sources for values in one.roles.values() for value in values)
            terms = [iri_term(iri) for iri in named if iri]
            if first >= self._start and self._is_wanted(terms):
                sources = tuple(source.citation for source in reversed(event.sources))
                yield Change(
                    "added" if event.status == "asserted" else "planned",
                    "statement" if statements else "event",
                    event.iri,
                    event.date or sources[-1].published,
                    event.summary,
                    self._watched(terms),
                    sources,
                    _time(first),
                )

    def facts(self) -> Iterator[Change]:
        new = self._newest(CLAIMS, "claim", "subject, predicate, value", "page.id, sentence", claiming("terms"))
        same = "FROM claim WHERE subject = ? AND predicate = ? AND value = ? AND status = 'asserted'"
        fusion = self._catalogue.store.fusing.fusion
        has_older = self._index.one("SELECT 1 FROM claim WHERE since < ?", self._start)
        for triple in distinct(replace(new, condition="status = 'asserted'")):
            if has_older and self._index.one(f"SELECT 1 {same} AND +since < ?", *triple, self._start):
                continue
            claims = self._claims(f"SELECT page, sentence, since, label {same}", triple)
            if claims and self._is_wanted(triple) and not fusion.has_ended(triple):
                sources = self._cited(row[:2] for row in claims)
                what, at = self._worded(triple, claims[0][3]), _time(min(row[2] for row in claims))
                about = (text_of(triple[0]), sources[-1].published, what, self._watched(triple))
                yield Change("added", "fact", *about, sources, at)

    def _claims(self, sql: str, triple: Triple) -> list[Row]:
        if self._most_sources is None:
            return self._index.rows(sql, *triple)
        ends = (f"{sql} ORDER BY rowid {order} LIMIT {self._most_sources // 2}" for order in ("ASC", "DESC"))
        return [row for end in ends for row in self._index.rows(end, *triple)]

    def ended(self) -> Iterator[Change]:
        stated = "SELECT 1 FROM claim WHERE (subject, predicate, value) = (ended.subject, ended.predicate, ended.value)"
        sql = "SELECT subject, predicate, value, day, reason, sighting, at FROM ended"
        sql += f" WHERE at >= ? AND EXISTS ({stated})"
        endings = {row[:3]: row[3:] for row in self._index.rows(f"{sql} ORDER BY day DESC, 1, 2, 3", self._start)}
        for triple, (day, reason, sighting, at) in endings.items():
            if self._is_wanted(triple):
                sources = self._cited(sentences_of_sighting(self._catalogue.store.fusing.fusion, sighting))
                about = (text_of(triple[0]), written(day), f"{self._worded(triple)} ({ENDINGS[reason]})")
                yield Change("ended", "fact", *about, self._watched(triple), sources, _time(at))

    def documents(self) -> Iterator[Change]:
        naming = "SELECT coalesce(entity, iri) FROM page_name JOIN name ON id = name LEFT JOIN joined USING (iri)"
        for page, since in self._newest(PAGES, "page", "id, since", "graph", _NAMING):
            terms = self._index.column(f"{naming} WHERE page = ?", page) if self._watch else []
            if self._is_wanted(terms):
                source = self._catalogue.citation(page)
                about = (source.document, source.published, source.title or source.url, self._watched(terms))
                yield Change("added", "document", *about, (source,), _time(since))

    def _cited(self, places: Iterable[tuple[int, int]]) -> tuple[Citation, ...]:
        citations = {self._catalogue.citation(*place) for place in places}
        return tuple(sorted(citations, key=lambda one: (one.published, one.url, one.sentence), reverse=True))

    def _worded(self, triple: Triple, value_label: str = "") -> str:
        subject, predicate, value = map(self._catalogue.label, triple)
        return f"{subject} {predicate} {value_label or value}"
