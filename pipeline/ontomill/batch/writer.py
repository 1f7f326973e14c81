"""The one writer: decides which pages need processing, and commits their graphs in batches."""

import pickle
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum, auto

from ontomill.batch.ledger import Entry, Ledger
from ontomill.batch.report import RunReport, SiteReport
from ontomill.batch.versions import Versions
from ontomill.batch.worker import for_writer
from ontomill.kb.store.preparing import Prepared
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import DOCUMENT
from ontomill.language.parsing.parsers import UNAVAILABLE
from ontomill.mapping.documents import source_iri
from ontomill.model.project import Project
from ontomill.model.records import Page, SkippedPage
from ontomill.stages.configuration import Configuration
from ontomill.stages.outcomes import ChunkResult, MappedPage, Task
from ontomill.stages.sites import find_site, site_name

# RocksDB merges each batch into all that it holds, so batches must grow with it for a page's cost to stay flat.
LEAST_PAGES, USUAL_PAGES, MOST_PAGES = 16, 1500, 2400  # The most keeps the writer under 2 GB.
SECONDS_BETWEEN_CHECKPOINTS = 10, 300
_DOCUMENTS_PER_PAGE = 2, 10  # stored, for each in the batch: up to the usual size, and beyond it
_DOCUMENTS_PER_SECOND = 15


class Need(Enum):
    NOTHING = auto()
    PROCESSING = auto()
    PROCESSING_UNLESS_OUTRANKED = auto()  # It lost to another version before, which may come again in this run.


class Writer:
    def __init__(
        self, store: Store, ledger: Ledger, project: Project, configuration: Configuration, report: RunReport
    ) -> None:
        self._store = store
        self._ledger = ledger
        self._project = project
        self._configuration = configuration
        self._report = report
        self._versions = Versions(store)
        self._graphs: dict[str, bytes] = {}
        self._entries: dict[str, Entry] = {}
        self._addresses: list[str] = []
        self._waiting: list[SiteReport] = []
        self._published = time.monotonic()
        self._documents = store.tally.classes[DOCUMENT]
        self.last_batch = 0  # pages

    def skip(self, page: SkippedPage) -> None:
        site = self._site_report(page)
        site.read += 1
        site.skip(page)

    def need(self, task: Task) -> Need:
        """A page is done for a given content and configuration. One that needs nothing is counted here."""
        page, entry = task.page, self._ledger.find(task.fingerprint)
        if entry and entry.document is None and entry.configuration == self._configuration.of_skipping:
            self.skip(SkippedPage(entry.reason, entry.detail, page.id, page.url, page.origin))
            return Need.NOTHING
        if entry is None or entry.document is None:
            return Need.PROCESSING
        if entry.configuration != self._configuration_of(page, entry) or entry.reason.startswith(UNAVAILABLE):
            return Need.PROCESSING
        if self._versions.loses(task, entry.document):
            self._outranked(page, entry.declared_url, entry.document)
            return Need.NOTHING
        held = self._versions.held(entry.document)
        if held is None or (held.fingerprint, held.configuration) != (task.fingerprint, entry.configuration):
            return Need.PROCESSING_UNLESS_OUTRANKED if held else Need.PROCESSING
        site = self._claim(task, entry)
        site.unchanged += 1
        site.warn(page, entry.warnings)
        site.count_fills(entry.filled)
        return Need.NOTHING

    def accept(self, tasks: list[Task], result: ChunkResult) -> None:
        for task, outcome in zip(tasks, result.outcomes, strict=True):
            if isinstance(outcome, MappedPage):
                self._accept_page(task, outcome)
            else:
                self.skip(outcome)
                if not outcome.failed:  # A failure may not be the page's fault, so the next run tries again.
                    configuration = self._configuration.of_skipping
                    self._entries[task.fingerprint] = Entry(configuration, reason=outcome.reason, detail=outcome.detail)
            site = self._site_report(task.page, outcome.declared_url if isinstance(outcome, MappedPage) else None)
            for stage, seconds in result.seconds.items():
                site.spend(stage, seconds / len(tasks))
        is_full = len(self._entries) >= _batch_size(self._documents)
        if is_full or self._is_checkpoint_due():
            self.commit()

    def commit(self) -> None:
        with _interrupt_deferred():
            graphs, entries, sites, started = self._graphs, self._entries, self._waiting, time.perf_counter()
            graphs |= {iri: b"" for address in self._addresses for iri in self._versions.left_behind(address)}
            self._graphs, self._entries, self._waiting, self._addresses = {}, {}, [], []
            self.last_batch = len(graphs)
            if graphs:
                self._store.replace_prepared(_used_up(graphs))
            self._ledger.remember(entries)
            if self._is_checkpoint_due() or self._store.is_published():
                self._store.checkpoint()
                self._published = time.monotonic()
            for site in sites:
                site.spend("store", (time.perf_counter() - started) / len(sites))

    def _accept_page(self, task: Task, mapped: MappedPage) -> None:
        page, document = task.page, mapped.document
        configuration = self._configuration_of(page, mapped)
        reason = mapped.not_analysed or ""
        entry = Entry(configuration, mapped.declared_url, mapped.analysed, document, reason, names=mapped.names)
        self._entries[task.fingerprint] = replace(
            entry, language=mapped.language, warnings=mapped.warnings, filled=mapped.filled
        )
        if self._versions.loses(task, document):
            self._outranked(page, mapped.declared_url, document)
            return
        is_new, is_second = self._versions.held(document) is None, self._versions.is_claimed(document)
        site = self._claim(task, entry)
        if not is_second:
            site.new += is_new
            site.updated += not is_new
            self._documents += is_new
        site.warn(page, mapped.warnings)
        site.count_fills(mapped.filled)
        self._graphs[document] = mapped.prepared or for_writer(mapped, self._store.fusing.fusion.drafter).prepared
        if not page.truncated:  # Its canonical link may have been cut off.
            self._addresses.append(source_iri(page, self._project.base))
        self._waiting.append(site)

    def _claim(self, task: Task, entry: Entry) -> SiteReport:
        assert entry.document
        site = self._site_report(task.page, entry.declared_url)
        site.read += 1
        if self._versions.is_claimed(entry.document):
            site.skip(SkippedPage("duplicate", "a newer version was kept", url=entry.document))
        elif entry.reason:
            site.not_analysed[entry.reason] += 1
        self._versions.claim(task, entry.document, entry.configuration)
        return site

    def _outranked(self, page: Page, declared_url: str | None, document: str) -> None:
        site = self._site_report(page, declared_url)
        site.read += 1
        site.skip(SkippedPage("duplicate", f"another version of {document} was kept", page.id, page.url, page.origin))

    def _configuration_of(self, page: Page, read: Entry | MappedPage) -> str:
        site = find_site(self._project, page, read.declared_url)
        return self._configuration.of(site, read.analysed, read.names, read.document or "", read.language)

    def _site_report(self, page: Page | SkippedPage, declared_url: str | None = None) -> SiteReport:
        return self._report.site(site_name(find_site(self._project, page, declared_url), page, declared_url))

    def _is_checkpoint_due(self) -> bool:
        patience = _within(SECONDS_BETWEEN_CHECKPOINTS, self._documents / _DOCUMENTS_PER_SECOND)
        return time.monotonic() - self._published > patience


def _used_up(graphs: dict[str, bytes]) -> Iterator[tuple[str, Prepared]]:
    """Each is empty, or a worker's `for_writer`."""
    for iri in list(graphs):
        pickled = graphs.pop(iri)
        yield iri, pickle.loads(pickled) if pickled else set()


def _batch_size(documents: int) -> float:
    early, late = (documents / share for share in _DOCUMENTS_PER_PAGE)
    return _within((LEAST_PAGES, MOST_PAGES), max(min(early, USUAL_PAGES), late))


def _within(bounds: tuple[int, int], value: float) -> float:
    return min(max(bounds[0], value), bounds[1])


@contextmanager
def _interrupt_deferred() -> Iterator[None]:
    """Lets a commit finish before Ctrl-C takes effect."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    previous = signal.signal(signal.SIGINT, lambda number, _: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
    if received:
        signal.raise_signal(signal.SIGINT)
