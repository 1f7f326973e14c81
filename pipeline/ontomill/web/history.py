"""An entity over time: its posts, its events, what it said, what has ended, and how it was told from others."""

from dataclasses import dataclass, replace
from itertools import islice

from ontomill.fusion.terms import MERGED_INTO, SPLIT_FROM
from ontomill.kb.briefing.catalogue import Catalogue
from ontomill.kb.briefing.events import FusedEvent, find_events
from ontomill.kb.briefing.facts import ended_facts
from ontomill.kb.briefing.selection import Selection
from ontomill.kb.proofs.decisions import Decision, identity_decisions
from ontomill.kb.query.documents import first_text
from ontomill.kb.query.effort import Effort
from ontomill.kb.query.names import Item, Statement, item, statement
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import Term, iri_term, named, text_of
from ontomill.web.forms import REPORTS_IN_A_LIST

_POSTS_SHOWN = 20
_EVENTS_SHOWN = 12
_STATEMENTS_SHOWN = 6
_NAMESAKES_SHOWN = 20
_REPORTS_READ = 1000
_FACTS_READ = 300  # the last read, among which the ended ones are sought
_HOLDER, _POST_AT = named("om:holder"), named("om:postAt")


@dataclass(frozen=True)
class Post:
    holder: Item
    place: Item
    title: str | None
    start: str | None
    until: str | None
    first_seen: str | None
    last_seen: str | None
    ended_by: str | None
    proof: Statement

    @property
    def day(self) -> str:
        return self.start or self.first_seen or self.until or self.ended_by or ""

    @property
    def has_ended(self) -> bool:
        return bool(self.until or self.ended_by or not self.last_seen)


@dataclass(frozen=True)
class History:
    timeline: list[Post | FusedEvent]  # the newest first
    is_cut: bool
    statements: list[FusedEvent]
    has_more_statements: bool
    is_from_last_read: bool  # newer events and statements may have been read before these
    ended: list[dict[str, str]]  # rows of the table of facts
    decisions: list[Decision]
    joined: list[str]  # the names that were joined to it
    namesakes: list[Item]
    has_more_namesakes: bool


def history_of(store: Store, iri: str) -> History:
    term = iri_term(iri)
    posts, selection = _latest_posts(store, term), Selection((term,), most_reports=REPORTS_IN_A_LIST)
    events = find_events(store, replace(selection, limit=_EVENTS_SHOWN + 1), False, effort := Effort(_REPORTS_READ))
    said = find_events(store, replace(selection, limit=_STATEMENTS_SHOWN + 1), True, effort)
    timeline: list[Post | FusedEvent] = [*events[:_EVENTS_SHOWN]]
    timeline += filter(None, (_post(store, post) for post in posts[:_POSTS_SHOWN]))
    ended = {_triple(row): row for row in ended_facts(store, term, _FACTS_READ)}
    whole = min(store.objects(term, SPLIT_FROM), default=term)
    split = (triple[0] for triple in islice(store.match((None, SPLIT_FROM, whole)), _NAMESAKES_SHOWN + 2))
    namesakes = sorted({whole, *split} - {term})
    return History(
        sorted(timeline, key=_day, reverse=True),
        len(events) > _EVENTS_SHOWN or len(posts) > _POSTS_SHOWN,
        said[:_STATEMENTS_SHOWN],
        len(said) > _STATEMENTS_SHOWN,
        effort.is_cut,
        [row for triple, row in ended.items() if not (row["object_iri"] and any(store.match(triple)))],
        identity_decisions(store, term, _NAMESAKES_SHOWN),
        sorted(map(store.derived(Catalogue).label, store.subjects(MERGED_INTO, whole))),
        [item(store, other) for other in namesakes[:_NAMESAKES_SHOWN]],
        len(namesakes) > _NAMESAKES_SHOWN,
    )


def _latest_posts(store: Store, term: Term) -> list[Term]:
    """One more than are shown, if there are so many."""
    roles = (_HOLDER, _POST_AT)
    posts = [triple[0] for role in roles for triple in islice(store.match((None, role, term)), _POSTS_SHOWN + 1)]
    if len(posts) > _POSTS_SHOWN:
        sql = "SELECT post FROM spell WHERE (holder = ?1 OR place = ?1) AND post != '' ORDER BY last_seen DESC LIMIT ?2"
        posts = list({*posts, *store.derived(Catalogue).index.column(sql, term, _POSTS_SHOWN + 1)})
    return sorted(posts, key=lambda post: (first_text(store, text_of(post), "om:lastSeen") or "", post), reverse=True)


def _triple(row: dict[str, str]) -> tuple[Term, Term, Term]:
    return iri_term(row["subject_iri"]), iri_term(row["property_iri"]), iri_term(row["object_iri"] or row["object"])


def _day(entry: Post | FusedEvent) -> str:
    return entry.day if isinstance(entry, Post) else entry.date or entry.sources[0].citation.published


def _post(store: Store, post: Term) -> Post | None:
    holders, places = store.objects(post, _HOLDER), store.objects(post, _POST_AT)
    if not (holders and places):
        return None
    names = ("postTitle", "from", "until", "firstSeen", "lastSeen", "endedBy")
    title, start, until, first, last, ended_by = (first_text(store, text_of(post), f"om:{name}") for name in names)
    proof = statement(store, (post, _HOLDER, holders[0]))
    return Post(item(store, holders[0]), item(store, places[0]), title, start, until, first, last, ended_by, proof)
