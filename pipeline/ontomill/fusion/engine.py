"""Takes changed graphs through identity, events and time, and says what that means for the default graph."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ontomill.fusion.corrections import Correction, Corrections
from ontomill.fusion.events.keeping import EventKeeper
from ontomill.fusion.events.reports import read_reports
from ontomill.fusion.identity.joins import update_joins
from ontomill.fusion.identity.namesakes import entities_of, update_namesakes
from ontomill.fusion.index import Index, Row
from ontomill.fusion.pages import Batch, Page, read_page
from ontomill.fusion.projection import moves_of
from ontomill.fusion.settings import Settings
from ontomill.fusion.spelling import name_key
from ontomill.fusion.terms import TYPE, Term, Triple, named
from ontomill.fusion.time.sightings import sightings_of
from ontomill.fusion.time.timelines import post_triples, update_timelines

_TITLE, _SITE = named("om:title"), named("om:site")


@dataclass
class Outcome:
    """It may list what is so already: the store checks each triple against what it holds."""

    stated: set[Triple] = field(default_factory=set)  # by fusion, in its own graph
    unstated: set[Triple] = field(default_factory=set)
    freed: set[Triple] = field(default_factory=set)  # pages' triples that may count again
    withheld: set[Triple] = field(default_factory=set)  # and that may no longer count


class Fusion:
    """The index, and so every outcome, is a function of the set of pages, the settings and the corrections."""

    def __init__(self, index: Index, settings: Settings, corrections: Corrections) -> None:
        self.index = index
        self.settings = settings
        self.corrections = corrections

    def update(
        self,
        graphs: Mapping[Term, Iterable[Triple]],
        read: Callable[[Term], Iterable[Triple]],
        now: int,
        is_forced: bool = False,
    ) -> Outcome:
        """`graphs` are the changed ones, whole; `read` gives any other. The caller commits the index."""
        index, settings, outcome = self.index, self.settings, Outcome()

        def load(number: int) -> Page:
            graph = index.one("SELECT graph FROM page WHERE id = ?", number)
            return read_page(graph, read(graph))

        batch = Batch(load, now, is_forced)
        for graph, triples in graphs.items():
            self._file(read_page(graph, triples), triples, batch, outcome)
        if not batch:
            return outcome
        update_joins(index, self.corrections, batch)
        update_namesakes(index, settings, self.corrections, batch)
        entities = {number: entities_of(index, page, settings, self.corrections) for number, page in batch.items()}
        events = EventKeeper(index, settings, batch)
        for number, page in batch.items():
            self._keep_claims(number, page, entities[number], now)
            events.file(number, read_reports(page, entities[number], settings, self.corrections))
        events.sort()
        holders: set[Term] = set()
        fused: set[Triple] = set()
        for number, page in batch.items():
            own = entities[number] if number in entities else entities_of(index, page, settings, self.corrections)
            reports = list(events.placed(number).values())
            sightings = set(sightings_of(page, own, reports, settings))
            appeared, vanished = index.share("sighting", number, sightings)
            holders.update([row[1] for row in (*appeared, *vanished)], [one.holder for one in sightings if is_forced])
            rows = {(number, _line(before), _line(after)) for before, after in moves_of(index, page, own, reports)}
            for row in index.replace("moved", "page", number, rows):
                fused.update(_triples(row[2]))
                (outcome.withheld if row in rows else outcome.freed).update(page.facts.intersection(_triples(row[1])))
            if not page.source:
                index.rows("DELETE FROM page WHERE id = ?", number)
                index.rows("DELETE FROM sentences WHERE page = ?", number)
        change = update_timelines(index, settings, holders, now)
        outcome.stated, outcome.unstated = change.posts, change.outdated
        for triple in change.facts:
            (outcome.withheld if self.has_ended(triple) else outcome.freed).add(triple)
        for triple in fused | change.facts:
            is_moved = index.one("SELECT 1 FROM moved WHERE fused = ? AND fused != ''", _line(triple))
            (outcome.stated if is_moved and not self.has_ended(triple) else outcome.unstated).add(triple)
        return outcome

    def _file(self, page: Page, triples: Iterable[Triple], batch: Batch, outcome: Outcome) -> None:
        known = self.index.rows("SELECT id, version, since FROM page WHERE graph = ?", page.graph)
        number, version, since = known[0] if known else (None, None, 0)
        if page.source:
            about = (page.source, page.text(page.graph, _TITLE), page.text(page.graph, _SITE), page.version)
            row = (number, page.graph, page.day, *about, since if version == page.version else batch.now)
            number = self.index.database.execute("REPLACE INTO page VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
            assert number is not None
            self.index.keep_sentences(number, list(page.sentence_numbers))
            # A loaded graph that becomes a page keeps triples that no change lists.
            outcome.withheld.update(triple for triple in page.facts if not known and self.has_ended(triple))
        elif known:
            outcome.freed.update(triples)
        if number:
            batch[number] = page

    def _keep_claims(self, number: int, page: Page, entities: Mapping[Term, Term], now: int) -> None:
        events = {
            one.subject for one in page.claims if one.predicate == TYPE and one.value in self.settings.event_classes
        }
        ages: dict[int, int] = dict(self.index.rows("SELECT age, since FROM claim WHERE page = ?", number))
        sentences = page.sentence_numbers
        rows: list[Row] = []
        for claim in page.claims:
            if claim.subject not in events and claim.predicate != TYPE:
                subject, value = (entities.get(term, term) for term in (claim.subject, claim.value))
                label = "" if value[0] == '"' or claim.value in page.entities else page.label(claim.value)
                age = claim.age_key
                said = (label, claim.status, claim.title, sentences[claim.sentence])
                rows.append((number, subject, claim.predicate, value, *said, age, ages.get(age, now)))
        self.index.replace("claim", "page", number, rows)

    def has_ended(self, triple: Triple) -> bool:
        can_end = triple[1] in self.settings.families or triple[1] in self.settings.inverses
        sql = "SELECT 1 FROM ended WHERE subject = ? AND predicate = ? AND value = ?"
        return can_end and bool(self.index.one(sql, *triple))

    def counting(self, graph: Term, triples: set[Triple]) -> set[Triple]:
        """Those of a graph's triples that go into the default graph as they are."""
        number = self.index.one("SELECT id FROM page WHERE graph = ?", graph)
        if number is None:
            return triples
        lines = self.index.column("SELECT triple FROM moved WHERE page = ?", number)
        moved = {triple for line in lines for triple in _triples(line)}
        return {triple for triple in triples - moved if not self.has_ended(triple)}

    def moved_to(self, triple: Triple) -> dict[Term, Triple]:
        """By page, what it states in this triple's place; or the triple itself, if fusion added it for that page."""
        sql = "SELECT graph, triple FROM moved JOIN page ON id = page WHERE fused = ? AND fused != ''"
        return {graph: (*_triples(line), triple)[0] for graph, line in self.index.rows(sql, _line(triple))}

    def whole_outcome(self) -> Outcome:
        """All that fusion states and withholds, but not what it has ceased to."""
        outcome = Outcome(stated=set(post_triples(self.index.each("SELECT * FROM spell"))), withheld=self.withheld())
        for [line] in self.index.each("SELECT DISTINCT fused FROM moved WHERE fused != ''"):
            outcome.stated.update(triple for triple in _triples(line) if not self.has_ended(triple))
        return outcome

    def withheld(self) -> set[Triple]:
        """In one page or in all."""
        moved = {triple for [line] in self.index.each("SELECT triple FROM moved") for triple in _triples(line)}
        return moved.union(self.index.each("SELECT subject, predicate, value FROM ended"))

    def graphs_concerned(self, corrections: Iterable[Correction]) -> Iterator[Term]:
        named_by = "SELECT graph FROM tie JOIN page_name USING (name) JOIN page ON id = page WHERE key IN (?, ?)"
        for one in corrections:
            if one.event_class:
                yield from filter(one.concerns, self.index.column("SELECT graph FROM page"))
            else:
                yield from self.index.column(named_by, name_key(one.name), name_key(one.name, True))


def _line(triple: Triple | None) -> str:
    return " ".join(triple or ())


def _triples(line: str) -> list[Triple]:
    """None or one."""
    subject, _, rest = line.partition(" ")
    predicate, _, value = rest.partition(" ")
    return [(subject, predicate, value)] if line else []
