"""/: what is new, the watch-list, and what the knowledge base holds."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import groupby, islice
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Response

from ontomill.batch.report import RUNS_FOLDER
from ontomill.kb.analysis.statistics import statistics
from ontomill.kb.briefing.changes import Change, Changes, changes
from ontomill.kb.briefing.digest import html_digest
from ontomill.kb.briefing.events import FusedEvent, read_event
from ontomill.kb.query.documents import EntitySummary, summarise_entity
from ontomill.kb.query.effort import Effort
from ontomill.kb.query.groups import class_group
from ontomill.kb.query.mentions import ranked_members
from ontomill.kb.query.names import label
from ontomill.kb.store.store import Store, kept_until_change
from ontomill.kb.store.terms import iri_term, is_iri, text_of
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import OM
from ontomill.web.downloads import TableFormat, attachment, table_download
from ontomill.web.editing.watching import watched
from ontomill.web.forms import REPORTS_IN_A_LIST
from ontomill.web.rendering import page
from ontomill.web.workbench import Bench

router = APIRouter()

_GROUPS = {OM + "Person": "People", OM + "Organization": "Organizations", OM + "Location": "Places"}
_OWN_GROUPS = 3  # the largest classes of the user's own ontologies
_ENTITIES_SHOWN = 6
_ENTITIES_RANKED = 1000
_CHANGES_SHOWN = 8  # of each kind
_CHANGES_WEIGHED = 50
_SIDES = ("actor", "affected", "party")
MAX_CHANGES_SHOWN = 200
_RUNS_TRIED = 20


@dataclass(frozen=True)
class News:
    changes: Changes
    events: dict[str, FusedEvent | None]  # by IRI


@router.get("/")
def overview(
    bench: Bench,
    since: str = "",
    all: bool = False,
    more: bool = False,
    download: TableFormat | Literal["html"] | None = None,
) -> Response:
    with bench.store() as store:
        names, problem = tuple[str, ...](), None
        try:
            names = bench.watch_file.names(store)
        except (InputError, OSError) as error:
            problem = bench.project.shortened(error)
        chosen = None if all or not names else names
        start = since.strip() or _last_run_with_news(store, bench.settings.kb)
        if download:
            found = changes(store, watched(store, chosen) if chosen else None, start)
            if download == "html":
                return Response(html_digest(found), media_type="text/html", headers=attachment("digest.html"))
            return table_download("changes", found.table(), download)
        news = _news(store, (chosen, start, MAX_CHANGES_SHOWN if more else _CHANGES_SHOWN))
        return page(
            bench,
            "overview",
            store,
            totals=store.derived(statistics),
            groups=store.derived(_most_mentioned),
            news=news,
            is_earlier=bool(start and not since.strip()),
            asked={"since": since.strip(), "all": all or None, "more": more or None},
            names=names,
            watch=watched(store, names),
            watched_iris={name: text_of(term) for term, name in watched(store, names).names.items()},
            watch_problem=problem,
            periods={
                "today": date.today(),
                "7 days": date.today() - timedelta(6),
                "30 days": date.today() - timedelta(29),
            },
        )


@kept_until_change(8)
def _news(store: Store, asked: tuple[tuple[str, ...] | None, str | None, int]) -> News:
    """Among the latest events, those that took place and whose sides have names come first."""
    names, since, limit = asked
    watch = watched(store, names) if names else None
    found = changes(store, watch, since, max(limit, _CHANGES_WEIGHED), REPORTS_IN_A_LIST)
    iris = (one.iri for one in found.changes if one.kind in ("event", "statement"))
    events = {iri: read_event(store, iri, REPORTS_IN_A_LIST) for iri in iris}

    def weight(change: Change) -> tuple[bool, int, int]:
        event = events.get(change.iri) if change.kind == "event" else None
        named = sum(bool(value.iri) for role in _SIDES for value in event.roles.get(role, ())) if event else 0
        return change.change != "planned", min(named, 2), event.documents if event else 0

    shown: list[Change] = []
    for _, same in groupby(found.changes, _section):
        shown += sorted(same, key=weight, reverse=True)[:limit]
    is_cut = found.is_cut or len(shown) < len(found.changes)
    return News(replace(found, changes=tuple(shown), is_cut=is_cut), events)


def _section(change: Change) -> tuple[str, bool]:
    return change.kind, change.change == "ended"


@kept_until_change(1)
def _last_run_with_news(store: Store, kb: Path) -> str | None:
    """None if that is the last run. One that only applied a correction must not clear the morning's news."""
    if _news(store, (None, None, _CHANGES_SHOWN)).changes.changes:
        return None
    runs = sorted((path.stem for path in (kb / RUNS_FOLDER).glob("[0-9]*.json")), reverse=True)[1:_RUNS_TRIED]
    with suppress(InputError):
        return next((run for run in runs if changes(store, None, run, 1, REPORTS_IN_A_LIST).changes), None)
    return None


def prepare(store: Store) -> None:
    """Builds what the first pages would otherwise wait for."""
    for build in (statistics, _most_mentioned):
        store.derived(build)
    _news(store, (None, None, _CHANGES_SHOWN))


def _most_mentioned(store: Store) -> list[tuple[str, str, list[EntitySummary], bool]]:
    """Each group's heading, its class, its best known members, and whether only some were ranked."""
    largest = store.derived(statistics).classes
    own = [iri for iri in largest if not iri.startswith(OM)][:_OWN_GROUPS]
    headings = _GROUPS | {iri: label(store, iri_term(iri)).capitalize() for iri in own}
    groups = []
    for iri, heading in headings.items():
        effort = Effort(_ENTITIES_RANKED)
        ranked = ranked_members(store, class_group(store, [iri_term(iri)]), effort)
        best = islice(filter(is_iri, ranked), _ENTITIES_SHOWN)
        groups.append((heading, iri, [summarise_entity(store, term) for term in best], effort.is_cut))
    return groups
