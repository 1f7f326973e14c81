"""Takes changed graphs through identity, events and time, and says what that means for the default graph."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ontomill.fusion.batch import Batch
from ontomill.fusion.corrections import Correction
from ontomill.fusion.drafts import Draft, Drafter
from ontomill.fusion.events.keeping import EventKeeper, Kept
from ontomill.fusion.identity.joins import update_joins
from ontomill.fusion.identity.namesakes import entities_of, update_namesakes
from ontomill.fusion.index import Index, numbered
from ontomill.fusion.moves import Move, all_moves, is_given, keep_moves, moves_in
from ontomill.fusion.pages import Page, read_page
from ontomill.fusion.projection import moves_of
from ontomill.fusion.recent import Recent
from ontomill.fusion.spelling import name_key
from ontomill.fusion.terms import Term, Triple
from ontomill.fusion.time.sightings import sightings_of
from ontomill.fusion.time.timelines import post_triples, update_timelines

_RECENT_PAGES, _RECENT_REPORTS = 1500, 40_000


@dataclass
class Outcome:
    """It may list what is so already: the store checks each triple against what it holds."""

    stated: set[Triple] = field(default_factory=set)  # by fusion, in its own graph
    unstated: set[Triple] = field(default_factory=set)
    freed: set[Triple] = field(default_factory=set)  # pages' triples that may count again
    withheld: set[Triple] = field(default_factory=set)  # and that may no longer count


class Fusion:
    """The index, and so every outcome, is a function of the set of pages, the settings and the corrections."""

    def __init__(self, index: Index, drafter: Drafter) -> None:
        self.index = index
        self.drafter = drafter
        self.settings = drafter.settings
        self.corrections = drafter.corrections
        self._pages: Recent[int, Page] = Recent()
        self._moves: Recent[int, set[Move]] = Recent()
        self._reports: Recent[int, Kept] = Recent()

    def update(
        self, drafts: Iterable[Draft], read: Callable[[Term], Iterable[Triple]], now: int, is_forced: bool = False
    ) -> Outcome:
        """`drafts` are of the changed graphs; `read` gives any other.

        The caller commits the index. If it rolls back instead, this object is of no more use.
        """
        index, settings, outcome = self.index, self.settings, Outcome()

        def load(number: int) -> Page:
            if page := self._pages.use(number):
                return page
            graph = index.one("SELECT graph FROM page WHERE id = ?", number)
            return read_page(graph, read(graph))

        batch = Batch(self.drafter, load, now, is_forced)
        for draft in drafts:
            self._file(draft, batch)
        if not batch:
            return outcome
        update_joins(index, self.corrections, batch)
        update_namesakes(index, settings, self.corrections, batch)
        entities = {number: entities_of(index, page, settings, self.corrections) for number, page in batch.items()}
        events = EventKeeper(index, settings, batch, self._reports)
        for number in batch:
            self._keep_claims(number, batch.draft(number), entities[number], now)
            events.file(number, self.drafter.reports(batch.draft(number), entities[number]))
        events.sort()
        holders: set[Term] = set()
        given: set[Triple] = set()
        in_doubt: set[Triple] = set()
        for number, page in batch.items():
            own = entities[number] if number in entities else entities_of(index, page, settings, self.corrections)
            reports = events.placed(number)
            sightings = set(sightings_of(page, own, reports, settings))
            appeared, vanished = index.share("sighting", number, numbered(sightings))
            holders.update([row[1] for row in (*appeared, *vanished)], [one.holder for one in sightings if is_forced])
            moves = set(moves_of(index, page, own, reports))
            old, self._moves[number] = self._moves_of(number), moves
            if moves != old:
                moved, moved_before = ({before for before, _ in some} for some in (moves, old))
                outcome.withheld |= page.facts & (moved - moved_before)
                outcome.freed |= page.facts & (moved_before - moved)
                come, gone = keep_moves(index, number, moves, old)
                given |= come
                in_doubt |= gone
            self._pages[number] = page
            if not page.source:
                index.rows("DELETE FROM page WHERE id = ?", number)
                index.rows("DELETE FROM sentences WHERE page = ?", number)
        change = update_timelines(index, settings, holders, now)
        outcome.stated, outcome.unstated = change.posts, change.outdated
        for triple in change.facts:
            (outcome.withheld if self.has_ended(triple) else outcome.freed).add(triple)
        for triple in given | in_doubt | change.facts:
            holds = (triple in given or is_given(index, triple)) and not self.has_ended(triple)
            (outcome.stated if holds else outcome.unstated).add(triple)
        self._pages.keep_latest(_RECENT_PAGES)
        self._reports.keep_latest(_RECENT_REPORTS)
        return outcome

    def _file(self, draft: Draft, batch: Batch) -> None:
        page = draft.page
        known = self.index.rows("SELECT id, version, since FROM page WHERE graph = ?", page.graph)
        number, version, since = known[0] if known else (None, None, 0)
        if page.source:
            about = (page.source, page.title, page.site, page.version)
            row = (number, page.graph, page.day, *about, since if version == page.version else batch.now)
            number = self.index.database.execute("REPLACE INTO page VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
            self.index.insert("sentences", [(number, draft.sentences)])
        if number:
            batch.add(number, draft)

    def _keep_claims(self, number: int, draft: Draft, entities: Mapping[Term, Term], now: int) -> None:
        ages: dict[int, int] = dict(self.index.rows("SELECT age, since FROM claim WHERE page = ?", number))
        rows = (
            (
                number,
                entities.get(subject, subject),
                predicate,
                entities.get(value, value),
                *said,
                ages.get(said[-1], now),
            )
            for subject, predicate, value, *said in draft.claims
        )
        self.index.replace("claim", "page", number, rows)

    def _moves_of(self, page: int) -> set[Move]:
        if (moves := self._moves.get(page)) is None:
            self._moves.keep_latest(_RECENT_PAGES)
            moves = self._moves[page] = moves_in(self.index, page)
        return moves

    def has_ended(self, triple: Triple) -> bool:
        can_end = triple[1] in self.settings.families or triple[1] in self.settings.inverses
        sql = "SELECT 1 FROM ended WHERE subject = ? AND predicate = ? AND value = ?"
        return can_end and bool(self.index.one(sql, *triple))

    def counting(self, graph: Term, triples: set[Triple]) -> set[Triple]:
        """Those of a graph's triples that go into the default graph as they are."""
        number = self.index.one("SELECT id FROM page WHERE graph = ?", graph)
        if number is None:
            return triples
        kept = triples.difference(before for before, _ in self._moves_of(number))
        ending = self.settings.families.keys() | self.settings.inverses.keys()
        return kept.difference([triple for triple in kept if triple[1] in ending and self.has_ended(triple)])

    def whole_outcome(self) -> Outcome:
        """All that fusion states and withholds, but not what it has ceased to."""
        outcome = Outcome(stated=set(post_triples(self.index.each("SELECT * FROM spell"))))
        outcome.withheld.update(self.index.each("SELECT subject, predicate, value FROM ended"))
        for before, after in all_moves(self.index):
            if before:
                outcome.withheld.add(before)
            if after and not self.has_ended(after):
                outcome.stated.add(after)
        return outcome

    def graphs_concerned(self, corrections: Iterable[Correction]) -> Iterator[Term]:
        named_by = "SELECT graph FROM tie JOIN page_name USING (name) JOIN page ON id = page WHERE key IN (?, ?)"
        for one in corrections:
            if one.event_class:
                yield from filter(one.concerns, self.index.column("SELECT graph FROM page"))
            else:
                yield from self.index.column(named_by, name_key(one.name), name_key(one.name, True))
