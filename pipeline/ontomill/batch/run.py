"""The whole pipeline over a batch of pages."""

import logging
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

from ontomill.batch.dispatch import Dispatcher
from ontomill.batch.executors import Workers, WorkersLostError, cluster_workers, local_workers
from ontomill.batch.gathering import gather_pages
from ontomill.batch.given_sources import Source, names_and_pages
from ontomill.batch.health import flag_sites
from ontomill.batch.ledger import Ledger
from ontomill.batch.origins import project_for, remember_origins
from ontomill.batch.report import RUNS_FOLDER, RunReport, latest_report, save_report
from ontomill.batch.shares import PlacedPage, read_shared, read_shared_if_large
from ontomill.batch.worker import load_stages, process_chunk
from ontomill.batch.writer import Need, Writer
from ontomill.formats.atomic import write_whole
from ontomill.kb.analysis.statistics import statistics
from ontomill.kb.checks.profile import outside_profile
from ontomill.kb.knowledge_base import KnowledgeBase, folder_of, opened_store, store_of
from ontomill.kb.store.fusing import correction_triples
from ontomill.kb.store.prefixes import prefix_triples
from ontomill.kb.store.store import Store
from ontomill.model.errors import InputError
from ontomill.model.project import Project
from ontomill.model.records import Page, SkippedPage
from ontomill.model.schema import Schema, load_schema
from ontomill.model.vocabulary import ONTOLOGY_GRAPH
from ontomill.sources.files import read_file
from ontomill.sources.records import Columns
from ontomill.stages.configuration import Configuration, content_hash, page_fingerprint
from ontomill.stages.outcomes import Job, Task

MAX_DEFERRED_PAGES = 100
PARSES_FOLDER = "parses"
_VALIDATED = "validated"  # a file that holds the hash of the last configuration found valid


@dataclass(frozen=True)
class RunOptions:
    workers: int | None = None
    cluster: str | None = None
    model: str | None = None
    delay: float | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # the name of the column for each role
    pages: Iterable[Any] | None = None  # a program's dicts, read after the sources
    keep_parses: bool | None = None  # None: as the last run did


def run(
    sources: Source | Iterable[Source] = (),
    *,
    kb: Path | str | KnowledgeBase,
    project: Path | str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    model: str | None = None,
    delay: float | None = None,
    columns: Mapping[str, str] | None = None,
    keep_parses: bool | None = None,
) -> RunReport:
    """Reads pages into `kb`, a folder or an open knowledge base, as `ontomill run` does. A page may be a dict.

    With no `sources`, the project's sites are crawled. On Ctrl-C what is finished is kept, and the interrupt goes on.
    """
    names, pages = names_and_pages(sources)
    options = RunOptions(workers, cluster, model, delay, columns or {}, pages, keep_parses)
    if not isinstance(kb, KnowledgeBase):
        report = run_project(names, Path(kb), project_for(Path(kb), project), options)
    elif (store := store_of(kb)).read_only:
        raise InputError("the knowledge base was opened read-only. Open it without read_only to run pages into it.")
    else:
        report = run_project(names, folder_of(kb), project_for(folder_of(kb), project), options, opened=store)
        store.checkpoint()
    if report.interrupted:
        raise KeyboardInterrupt
    return report


def run_project(
    sources: list[str],
    folder: Path,
    project: Project,
    options: RunOptions,
    show: Callable[[RunReport], None] = lambda _: None,
    opened: Store | None = None,
) -> RunReport:
    """`show` is called with the report so far after every page."""
    started, report = time.perf_counter(), RunReport()
    schema = load_schema(project)
    configuration = Configuration(project, schema, options.model)
    validate = cache(partial(_validate, project, schema, options.model))

    def open_workers() -> AbstractContextManager[Workers]:
        validate()  # The caches may have been cleared since.
        return cluster_workers(options.cluster) if options.cluster else local_workers(options.workers)

    keeps_parses = (folder / PARSES_FOLDER).exists() if options.keep_parses is None else options.keep_parses
    kept_work = folder.absolute() / PARSES_FOLDER / configuration.of_parses if keeps_parses else None
    job = Job(project, options.model, configuration.whole, kept_work)
    dispatcher = Dispatcher(open_workers)
    is_alone = options.workers == 1 and not options.cluster  # Beside one worker, the writer has time to spare.
    shared = partial(read_shared, dispatcher.ask, dispatcher.answer)
    read = shared if options.cluster else read_file if is_alone else partial(read_shared_if_large, shared)
    pages = gather_pages(sources, project, folder, options.delay, report, Columns(options.columns), options.pages, read)
    validated = folder / RUNS_FOLDER / _VALIDATED
    if is_new := not validated.exists() or validated.read_bytes() != configuration.whole.encode():
        validate()  # before the knowledge base is touched

    with closing(dispatcher), ExitStack() as stack:
        if is_new and not options.cluster:  # There will be pages to process.
            dispatcher.ask(partial(load_stages, job))
        store = opened or stack.enter_context(opened_store(folder))
        validated.parent.mkdir(exist_ok=True)
        write_whole(validated, configuration.whole)
        remember_origins(folder, project, sources, options.model)
        store.fusing.begin_run()
        _load_ontologies(store, project, schema, report_profile=is_new and bool(project.ontologies))
        dispatcher.assign(partial(process_chunk, job, None if is_alone else store.fusing.fusion.drafter))
        writer = Writer(store, stack.enter_context(closing(Ledger(validated.parent))), project, configuration, report)
        _tidy_parses(folder / PARSES_FOLDER, kept_work)
        lost = None
        try:
            with closing(pages), closing(dispatcher):
                for _ in _process(pages, writer, dispatcher):
                    show(report)
        except KeyboardInterrupt:
            report.interrupted = True
        except WorkersLostError as error:
            report.interrupted, lost = True, error
        writer.commit()
        totals = statistics(store)
        report.documents, report.entities = totals.documents, totals.entities
        report.stated, report.inferred = totals.stated, totals.inferred
        report.seconds = time.perf_counter() - started
        flag_sites(report, _previous_report(folder), project)
        store.checkpoint()  # Whoever sees the report can read what it reports.
        save_report(report, folder)
    if lost:
        raise lost
    return report


def _tidy_parses(folder: Path, in_use: Path | None) -> None:
    """Those of another release or model are of no more use."""
    for stale in [one for one in folder.glob("*") if one.name != in_use.name] if in_use else [folder]:
        shutil.rmtree(stale, ignore_errors=True)
    if in_use:
        in_use.mkdir(parents=True, exist_ok=True)


def _previous_report(folder: Path) -> RunReport | None:
    try:
        return latest_report(folder)
    except InputError:  # This run's takes its place.
        return None


def _validate(project: Project, schema: Schema, model: str | None) -> None:
    if project.model_fields_set <= {"version", "base", "languages", "models"}:  # nothing else of the user's to check
        from ontomill.language.caches import fill_caches

        fill_caches(project, schema, model)
    else:
        from ontomill.stages.page_stages import PageStages

        PageStages(project, model, schema).prepare()


def _load_ontologies(store: Store, project: Project, schema: Schema, report_profile: bool) -> None:
    settings = [*prefix_triples(schema.prefixes), *correction_triples(project)]
    store.replace({ONTOLOGY_GRAPH: [*schema.ontologies.triples, *settings]})
    for axiom in outside_profile(store, [ONTOLOGY_GRAPH]) if report_profile else ():
        logging.getLogger("ontomill").warning("%s", axiom)


def _process(pages: Iterable[Page | SkippedPage], writer: Writer, dispatcher: Dispatcher) -> Iterator[None]:
    """Yields whenever the report may have changed."""
    for task in _needed(pages, writer):
        for finished in dispatcher.add(task, writer.last_batch) if task else ():
            writer.accept(*finished)
        yield
    for finished in dispatcher.drain():
        writer.accept(*finished)
        yield


def _needed(pages: Iterable[Page | SkippedPage], writer: Writer) -> Iterator[Task | None]:
    """None for each page that needs no processing."""
    deferred: list[Task] = []
    for page in pages:
        if isinstance(page, SkippedPage):
            writer.skip(page)
            yield None
            continue
        hashed = page.content_hash if isinstance(page, PlacedPage) else content_hash(page)
        task = Task(page, hashed, page_fingerprint(page, hashed))
        need = writer.need(task)
        if need is Need.PROCESSING_UNLESS_OUTRANKED and len(deferred) < MAX_DEFERRED_PAGES:
            deferred.append(task)
        else:
            yield None if need is Need.NOTHING else task
    yield from (task for task in deferred if writer.need(task) is not Need.NOTHING)
