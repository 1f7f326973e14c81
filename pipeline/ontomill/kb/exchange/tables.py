"""The knowledge base as a folder of tables: for spreadsheets and data frames, or for Neo4j's importer."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ontomill.fusion.terms import written
from ontomill.kb.briefing.catalogue import Catalogue
from ontomill.kb.briefing.events import events, statements
from ontomill.kb.briefing.facts import facts
from ontomill.kb.briefing.selection import Selection
from ontomill.kb.briefing.table import Table, csv_text, table_bytes, write_file
from ontomill.kb.query.documents import specific_classes
from ontomill.kb.sparql.sparql import stated_triples
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import LABEL, MENTIONS, TYPE, Term, Triple, is_iri, named, text_of, to_triple
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import EV, OWL, RDFS, SCHEMA, local_name

TABLE_FORMATS = ("csv", "parquet", "xlsx", "neo4j")
_ALIAS, _STANDING = named("skos:altLabel"), named("ev:standing")
_NODE_CLASSES = ("om:Entity", "om:Document", "om:Post")
_NOT_IN_NAME = re.compile(r"\W+")


def export_tables(store: Store, folder: Path, format_name: str) -> list[Path]:
    """Returns the files that it wrote. Others in the folder are left alone."""
    if (name := format_name.lower()) not in TABLE_FORMATS:
        raise InputError(f"There are no tables in the format '{format_name}'. Use one of: {', '.join(TABLE_FORMATS)}.")
    if folder.exists() and not folder.is_dir():
        raise InputError("is a file. Name a folder for the tables.", folder)
    written_files = []
    for file_name, content in _neo4j_files(store) if name == "neo4j" else _table_files(store, name):
        folder.mkdir(parents=True, exist_ok=True)
        write_file(folder / file_name, content)
        written_files.append(folder / file_name)
    return written_files


def _table_files(store: Store, format_name: str) -> Iterator[tuple[str, bytes]]:
    yield f"entities.{format_name}", table_bytes(_entities(store), format_name)
    for name, read, keys in (
        ("facts", facts, ("subject_iri", "property_iri", "object_iri")),
        ("events", events, ("event", "participants")),
        ("statements", statements, ("event", "participants")),
    ):
        table = read(store, Selection(everything=True))
        yield f"{name}.{format_name}", table_bytes(Table((*table.columns, *keys), table.rows), format_name)


def _entities(store: Store) -> Table:
    catalogue = store.derived(Catalogue)
    rows = [
        {
            "entity": catalogue.label(term),
            "class": "; ".join(kind.label for kind in specific_classes(store, term)),
            "aliases": "; ".join(sorted(map(text_of, store.objects(term, _ALIAS)))),
            "documents": str(len(store.subjects(MENTIONS, term))),
            "iri": text_of(term),
        }
        for term in sorted({triple[0] for triple in store.match((None, _STANDING, None))})
    ]
    return Table(("entity", "class", "aliases", "documents", "iri"), rows)


def _neo4j_files(store: Store) -> Iterator[tuple[str, bytes]]:
    """What holds and is stated. No cell has a line break, so the importer needs no option for them."""
    catalogue = store.derived(Catalogue)
    nodes = {term for kind in _NODE_CLASSES for term in store.subjects(TYPE, named(kind))}
    nodes.update(triple[0] for triple in store.match((None, _STANDING, None)))
    values: dict[Term, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    links = []
    for subject, predicate, value in map(to_triple, stated_triples(store)):
        if subject not in nodes or predicate in (TYPE, LABEL) or predicate.startswith(f"<{EV}"):
            continue
        if value in nodes:
            links.append((subject, predicate, value))
        else:
            key = _identifier(predicate)
            values[subject][f"{key}_" if key in ("iri", "name") else key].add(_one_line(text_of(value)))
    keys = sorted({key for own in values.values() for key in own})
    rows = (
        (
            text_of(node),
            _one_line(catalogue.label(node)),
            ";".join(sorted({_identifier(kind) for kind in store.objects(node, TYPE) if _is_label(kind)})),
            *(" | ".join(sorted(values[node].get(key, ()))) for key in keys),
        )
        for node in sorted(nodes)
    )
    yield "nodes.csv", csv_text(("iri:ID", "name", ":LABEL", *keys), rows).encode()
    header = (":START_ID", ":END_ID", ":TYPE", "published", "sentence", "url")
    yield "relationships.csv", csv_text(header, (_relationship(catalogue, link) for link in sorted(links))).encode()


def _relationship(catalogue: Catalogue, link: Triple) -> tuple[str, ...]:
    """With its newest source, if it has any."""
    sql = (
        "SELECT day, page, sentence FROM claim JOIN page ON id = page WHERE subject = ? AND predicate = ? AND value = ?"
    )
    found = [] if link[1] == MENTIONS else catalogue.index.rows(f"{sql} AND status = 'asserted'", *link)
    kind = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", _identifier(link[1])).upper()
    if not found:
        return text_of(link[0]), text_of(link[2]), kind, "", "", ""
    day, *place = max(found)
    citation = catalogue.citation(*place)
    return text_of(link[0]), text_of(link[2]), kind, written(day), citation.sentence, _one_line(citation.url)


def _is_label(kind: Term) -> bool:
    return is_iri(kind) and not text_of(kind).startswith((SCHEMA, OWL, RDFS))


def _identifier(term: Term) -> str:
    return _NOT_IN_NAME.sub("_", local_name(text_of(term))) or "_"


def _one_line(text: str) -> str:
    return " ".join(text.split())
