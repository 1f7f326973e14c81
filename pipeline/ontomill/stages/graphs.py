"""A page's fields and annotation as its named graph."""

from collections import Counter
from dataclasses import replace

import pyoxigraph as ox

from ontomill.formats.cells import column_key
from ontomill.language.analyser import Analyser
from ontomill.mapping.amounts import Conventions
from ontomill.mapping.documents import source_iri
from ontomill.mapping.fields import FieldWriter
from ontomill.mapping.graph import DocumentGraph
from ontomill.mapping.plan import DOCUMENT_PROPERTIES, ItemPlan
from ontomill.mapping.statements import mention_spans, write_statements
from ontomill.mapping.terms import text_literal
from ontomill.model.project import Project
from ontomill.model.records import Annotation, Entity, FieldWarning, Page
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import EV, OM, RDFS
from ontomill.stages.configuration import Configuration
from ontomill.stages.outcomes import MappedPage, Task
from ontomill.stages.reading import Reading
from ontomill.stages.sites import LOCAL_SITE, site_name

BUILT_IN_WRAPPER = "article"
EMBEDDED = "embedded data"
DISCOVERED = "extraction ontology"
COLUMNS = "columns"
_DOCUMENT_PLAN = ItemPlan(properties={name: iri for name, iri in DOCUMENT_PROPERTIES.items() if name != "language"})


class PageMapper:
    def __init__(self, project: Project, schema: Schema, analyser: Analyser, configuration: Configuration) -> None:
        self._project = project
        self._schema = schema
        self._analyser = analyser
        self._configuration = configuration

    def map(self, task: Task, reading: Reading, annotation: Annotation | None) -> MappedPage:
        graph = DocumentGraph(reading.document, self._project, self._schema)
        unreadable = self._write_fields(graph, reading, annotation)
        if annotation:
            write_statements(graph, annotation)
        names = self._configuration.concerns.names_in(annotation, graph.named)
        self._write_document(graph, task, reading, annotation, names)
        warnings = (*reading.page.warnings, *reading.wrapped.warnings, *reading.article.warnings, *unreadable)
        short = self._schema.abbreviate  # for discovered columns, which are named by their properties
        return MappedPage(
            reading.document,
            ox.serialize(graph.triples, format=ox.RdfFormat.N_TRIPLES) or b"",
            reading.declared_url,
            annotation is not None,
            reading.not_analysed,
            tuple(replace(warning, field=warning.field and short(warning.field)) for warning in warnings),
            {short(name): counts for name, counts in _filled(reading).items()},
            names,
            reading.language,
        )

    def _write_fields(
        self, graph: DocumentGraph, reading: Reading, annotation: Annotation | None
    ) -> list[FieldWarning]:
        def link(name: str, entity_class: str) -> Entity:
            if entity_class == OM + "Agent" and name in reading.organizations:
                entity_class = OM + "Organization"
            entity = self._analyser.link(name, entity_class, reading.document, annotation)
            graph.named |= {name, entity}
            return entity

        site, plan, wrapped = reading.site, reading.plan, reading.wrapped
        conventions = Conventions(
            site.locale if site else None, reading.language, reading.page.url or reading.declared_url
        )
        built_in = FieldWriter(graph, link, conventions, BUILT_IN_WRAPPER, reading.article.warnings)
        built_in.write(_DOCUMENT_PLAN, reading.article.fields)
        wrapper_name = site.wrapper.name if site and site.wrapper else EMBEDDED if plan.wrapper else DISCOVERED
        own = FieldWriter(graph, link, conventions, wrapper_name, wrapped.warnings)
        own.write(_DOCUMENT_PLAN, wrapped.fields)
        if plan.fields:
            own.write(plan.fields, {**reading.article.fields, **wrapped.fields})
        if plan.records:
            records_plan = plan.records if plan.wrapper else _discovered_plan(plan.records, reading)
            for position, record in enumerate(wrapped.records):
                own.write(records_plan, {name: (text,) for name, text in record.items()}, position)
        row = FieldWriter(graph, link, conventions, COLUMNS)
        if plan.columns:
            row.write(plan.columns, _column_values(plan.columns, reading.page))
        return [*built_in.unreadable, *own.unreadable, *row.unreadable]

    def _write_document(
        self, graph: DocumentGraph, task: Task, reading: Reading, annotation: Annotation | None, names: bytes
    ) -> None:
        page, iri = task.page, reading.document
        site = site_name(reading.site, page, reading.declared_url)
        url = iri if page.url and not iri.startswith(self._project.base) else reading.declared_url
        title = next(iter(reading.article.fields.get("title") or reading.wrapped.fields.get("title", ())), None)
        facts = {
            RDFS + "label": title or url or str(iri if page.id is None else page.id),
            OM + "url": url,
            OM + "site": None if site == LOCAL_SITE else site,
            OM + "language": reading.language,
        }
        for predicate, value in facts.items():
            if value:
                graph.state(iri, predicate, text_literal(value))
        notes = {
            EV + "site": site,
            EV + "text": annotation.text if annotation else None,
            EV + "mentions": mention_spans(annotation) if annotation else None,
            EV + "fingerprint": task.fingerprint,
            EV + "configuration": self._configuration.of(
                reading.site, annotation is not None, names, iri, reading.language
            ),
            EV + "contentHash": task.content_hash,
            EV + "fetched": page.fetched,
            EV + "truncated": page.truncated,
            **({EV + "pageStarts": " ".join(map(str, page.page_starts))} if page.page_starts else {}),
        }
        record = graph.keep_notes("Reading", notes)
        graph.state(record, EV + "address", text_literal(source_iri(page, self._project.base)))
        for source in (page.url, page.id, page.file_uri):
            if source is not None:
                graph.state(record, EV + "source", text_literal(str(source)))


def _column_values(plan: ItemPlan, page: Page) -> dict[str, tuple[str, ...]]:
    own = {"id": page.id, "url": page.url, "lang": page.lang, "published": page.published}
    values: dict[str, tuple[str, ...]] = {name: (str(value),) for name, value in own.items() if value is not None}
    values |= {column_key(name): texts for name, texts in page.columns}
    return {name: values.get(column_key(name), ()) for name in (*plan.name, *plan.properties)}


def _discovered_plan(plan: ItemPlan, reading: Reading) -> ItemPlan:
    """Discovered records are keyed by the properties themselves."""
    columns = {column for record in reading.wrapped.records for column in record}
    name = columns & {RDFS + "label"}
    return replace(plan, name=tuple(name), properties={column: column for column in sorted(columns - name)})


def _filled(reading: Reading) -> dict[str, tuple[int, int]]:
    wrapper, records = reading.plan.wrapper, reading.wrapped.records
    is_article = reading.page.format == "html" and reading.plan.reads_articles
    fields = {**(reading.article.fields if is_article else {}), **reading.wrapped.fields}
    in_records = Counter(name for record in records for name, text in record.items() if text)
    columns = wrapper.record_field_names if wrapper else sorted(in_records)
    return {
        **{name: (int(bool(values)), 1) for name, values in fields.items()},
        **{name: (in_records[name], max(1, len(records))) for name in columns},
    }
