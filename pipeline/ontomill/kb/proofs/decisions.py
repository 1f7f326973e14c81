"""Why fusion joined, split, ended or set aside something, with the sentences behind it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from ontomill.fusion.engine import Fusion
from ontomill.fusion.events.keeping import reports_of_event
from ontomill.fusion.identity import joins
from ontomill.fusion.identity.names import FORMER_NAME
from ontomill.fusion.terms import SPLIT_FROM, number_for, written
from ontomill.fusion.time import sightings, spells
from ontomill.kb.proofs.sources import Source, document_source, mention_sources
from ontomill.kb.query.names import label
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import LABEL, Term, Triple, text_of

ENDINGS = {
    sightings.FORMER: "a later page calls it former",
    sightings.DEPARTURE: "a departure",
    sightings.DEATH: "a death",
    sightings.SUCCESSOR: "someone else has the post",
    spells.ANOTHER_POST: "another post there",
}
_JOINS = {
    joins.SAME_ENTRY: "two gazetteers give them one identifier",
    joins.SPELLING: "they are spellings of one name",
    joins.RENAMING: "a page says that the name was changed",
    joins.ACRONYM: "a page spells the acronym out, and none spells it otherwise",
}
MAX_SOURCES = 10  # for one decision

Place = tuple[int, int]  # a page's number in the index, and a sentence's number in the page


@dataclass(frozen=True)
class Decision:
    verb: str  # "joined", "split", "ended", "superseded" or "rejected"
    summary: str
    sources: tuple[Source, ...]


def decisions_about(store: Store, term: Term) -> list[Decision]:
    """Of an entity or an event: what it was made from, and which of its facts have ended."""
    if not store.fusing.is_applied:
        return []
    sql = "SELECT subject, predicate, value FROM claim WHERE subject = ?1 OR value = ?1 GROUP BY 1, 2, 3"
    ended = (ending(store, triple) for triple in store.fusing.index.rows(sql, term))
    return [*identity_decisions(store, term), *filter(None, ended)]


def identity_decisions(store: Store, term: Term, most_namesakes: int | None = None) -> list[Decision]:
    if not store.fusing.is_applied:
        return []
    return [*_joins(store, term), *islice(_splits(store, term), most_namesakes), *_events(store, term)]


def ending(store: Store, triple: Triple) -> Decision | None:
    sql = "SELECT day, reason, sighting FROM ended WHERE subject = ? AND predicate = ? AND value = ? ORDER BY day"
    if not store.fusing.is_applied or not (rows := store.fusing.index.rows(sql, *triple)):
        return None
    day, reason, sighting = rows[0]
    fact = " ".join(label(store, term) for term in triple)
    summary = f"'{fact}' ended{f' by {written(day)}' if day else ''}: {ENDINGS[reason]}"
    return Decision("ended", summary, cited(store, sentences_of_sighting(store.fusing.fusion, sighting)))


def post_sources(store: Store, post: Term, holder: Term) -> tuple[Source, ...]:
    """The sentences that open the post, say that it holds, and end it."""
    index = store.fusing.index
    sql = "SELECT place, opened, closed, sighting FROM spell WHERE holder = ? AND post = ?"
    numbers = []
    for place, opened, closed, end in index.rows(sql, holder, post):
        there = "SELECT * FROM sighting WHERE holder = ? AND place = ? ORDER BY day, id"
        for number, *fields in index.rows(there, holder, place):
            one = sightings.Sighting(*fields)
            is_within = opened is not None and opened <= one.time and (closed is None or one.time <= closed)
            numbers += [number] * is_within
        numbers[1:1] = [end] if end else []
    return cited(store, (place for number in numbers for place in sentences_of_sighting(store.fusing.fusion, number)))


def sentences_of_sighting(fusion: Fusion, number: int) -> Iterator[Place]:
    index = fusion.index
    for _, *fields in index.rows("SELECT * FROM sighting WHERE id = ?", number):
        sighting = sightings.Sighting(*fields)
        for page in index.column("SELECT page FROM page_sighting WHERE sighting = ? LIMIT ?", number, MAX_SOURCES):
            yield from islice(_sentences(fusion, page, sighting), 1)


def _sentences(fusion: Fusion, page: int, sighting: sightings.Sighting) -> Iterator[Place]:
    index, ends = fusion.index, {sighting.holder, sighting.place}
    sql = "SELECT class, sentence FROM report CROSS JOIN participant ON report = +id WHERE entity = ? AND page = ?"
    for event_class, sentence in index.rows(sql, number_for(sighting.holder), page):
        if sighting.kind.title() in fusion.settings.event_classes.get(event_class, ()):
            yield page, sentence
    sql = "SELECT subject, predicate, value, status, sentence FROM claim WHERE page = ? ORDER BY sentence"
    for subject, predicate, value, status, sentence in index.rows(sql, page):
        is_death_date = subject == sighting.holder and predicate == sightings.DEATH_DATE
        is_meant = {subject, value} == ends and sightings.KINDS_OF_STATUSES.get(status) == sighting.kind
        if is_meant or (is_death_date and sighting.kind == sightings.DEATH):
            yield page, sentence


def cited(store: Store, places: Iterable[Place]) -> tuple[Source, ...]:
    index = store.fusing.index
    found: dict[Place, Source] = {}
    for page, sentence in places:
        if graph := index.one("SELECT graph FROM page WHERE id = ?", page):
            text = "".join(index.sentences(page)[sentence : sentence + 1])
            found[page, sentence] = replace(document_source(store, text_of(graph)), basis="sentence", text=text)
        if len(found) == MAX_SOURCES:
            break
    return tuple(found.values())


def _joins(store: Store, term: Term) -> Iterator[Decision]:
    index = store.fusing.index
    whole = index.one("SELECT person FROM namesake WHERE entity = ?", term) or term
    for iri, main_label, reason in index.rows("SELECT iri, label, reason FROM joined WHERE entity = ?", whole):
        name = index.one("SELECT min(label) FROM name WHERE iri = ?", iri)
        sql = "SELECT page, sentence FROM claim WHERE subject = ? AND predicate = ?"
        renamings = cited(store, index.each(sql, whole, FORMER_NAME) if reason == joins.RENAMING else ())
        mentions = (source for one in (iri, whole) for source in _first_mention(store, one))
        yield Decision("joined", f"'{name}' was joined to '{main_label}': {_JOINS[reason]}", (*renamings, *mentions))


def _first_mention(store: Store, entity: Term) -> Iterator[Source]:
    for graph in islice(store.graphs_with((entity, LABEL, None)), 1):
        yield from islice(mention_sources(store, entity, document_source(store, text_of(graph))), 1)


def _splits(store: Store, term: Term) -> Iterator[Decision]:
    index = store.fusing.index
    person = index.one("SELECT person FROM namesake WHERE entity = ?", term)
    sql = "SELECT entity, reason, min(anchor) FROM namesake WHERE person = ? GROUP BY entity"
    bearers = {entity: (reason, anchor) for entity, reason, anchor in index.rows(sql, person)}
    for other in sorted(bearers.keys() - {term}) if term == person else [person] if person else []:
        sql = "SELECT page, sentence FROM claim WHERE subject = ? AND value = ? LIMIT 2"
        places = (place for one in (term, other) for place in index.rows(sql, one, bearers[one][1]))
        reason = bearers[other if term == person else term][0]
        yield Decision("split", f"'{label(store, term)}' is not the namesake {other}: {reason}", cited(store, places))


def _events(store: Store, term: Term) -> Iterator[Decision]:
    index = store.fusing.index
    read = [(one.report, one.placement, (one.page, one.sentence)) for one in reports_of_event(index, number_for(term))]
    if not read:
        return
    sources = cited(store, (place for _, _, place in read))
    if reasons := sorted({placement.reason for _, placement, _ in read} - {""}):
        yield Decision("joined", f"{len(read)} reports are of one event, going by {' and '.join(reasons)}", sources)
    if read[0][1].is_rejected:
        yield Decision("rejected", "The project file rejects this event", sources)
    for report, placement, place in read:
        for role in report.roles:
            is_hidden = [role.predicate, role.value] in placement.hidden
            if is_hidden and not any(store.match((term, role.predicate, role.value))):
                summary = f"The {role.name} '{role.text}' gives way to a later or more exact report's"
                yield Decision("superseded", summary, cited(store, [place]))
    for other in sorted({*store.objects(term, SPLIT_FROM), *store.subjects(SPLIT_FROM, term)}):
        places = [(one.page, one.sentence) for one in reports_of_event(index, number_for(other))]
        summary = f"It has the same parties as {other}, but differs in time, place or matter, or by a correction"
        yield Decision("split", summary, (*sources[:1], *cited(store, places[:1])))
