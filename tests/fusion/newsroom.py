"""Pages built from hand-made annotations, and mapped as a run maps them."""

from functools import cache

import pyoxigraph as ox

from ontomill.kb.store.fusing import correction_triples
from ontomill.kb.store.store import Store
from ontomill.language.gazetteers.naming import KIND_CLASSES, entity_path
from ontomill.mapping.graph import DocumentGraph
from ontomill.mapping.statements import mention_spans, write_statements
from ontomill.mapping.terms import date_literal, digest, text_literal
from ontomill.model.project import Project
from ontomill.model.records import Annotation, Entity, Event, Fact, Mention, Stance, Status
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import DEFAULT_BASE, EV, OM, ONTOLOGY_GRAPH, PREFIXES

PROJECT = Project()
core_schema = cache(lambda: load_schema(PROJECT))


def entity(kind, label, entity_class=None, **more):
    classes = (OM + entity_class if entity_class else KIND_CLASSES[kind],)
    return Entity(DEFAULT_BASE + entity_path(kind, label), label, kind, classes, **more)


def person(label, **more):
    return entity("person", label, **more)


def firm(label, entity_class=None, **more):
    return entity("organization", label, entity_class, **more)


def place(label, within=None):
    links = ((OM + "subRegionOf", within),) if within else ()
    return entity("location", label, "City" if within else "Country", trusted=True, links=links)


def fact(subject, name, value, title="", status="asserted"):
    return name, status, {"subject": subject, "title": title, "object": value}


def event(name, status="asserted", **roles):
    """A text in a participant's role is someone without a name."""
    return name, status, roles


def page(name, published, *said, schema=None, site="news.example"):
    """One sentence for each fact or event: its name, then its values."""
    url, text, sentences, mentions, facts, events = f"https://{site}/{name}", "", [], [], [], []
    for term, status, roles in said:
        start, indexes = len(text), []
        text += f"{term}:"
        for role, values in roles.items():
            for value in filter(None, values if isinstance(values, list) else [values]):
                words = value.label if isinstance(value, Entity) else str(value)
                text += " of " if role == "object" and roles["title"] else " "
                indexes.append((role, len(mentions)))
                mentions.append(_mention(len(text), len(text) + len(words), role, value))
                text += words
        sentences.append(span := (start, len(text) + 1))
        text += ". "
        grounds, iri = (Stance.of(Status(status)), 0.9, "test", span), term if ":" in term else OM + term
        if "subject" in roles:
            facts.append(Fact(dict(indexes)["subject"], iri, dict(indexes)["object"], *grounds))
        else:
            events.append(
                Event(iri, tuple((OM + role, n) for role, n in indexes), *grounds, (start, start + len(term)))
            )
    annotation = Annotation(text, tuple(sentences), tuple(mentions), tuple(facts), tuple(events))
    graph = DocumentGraph(url, PROJECT, schema or core_schema())
    write_statements(graph, annotation)
    for predicate, value in {"url": url, "site": site, "title": f"About {name}"}.items():
        graph.state(url, OM + predicate, text_literal(value))
    if published:
        graph.state(url, OM + "published", date_literal(published))
    notes = {"text": text, "mentions": mention_spans(annotation), "contentHash": digest(text), "source": url}
    graph.keep_notes("Reading", {EV + key: note for key, note in notes.items()})
    return {url: graph.triples}


def _mention(start, end, role, value):
    if isinstance(value, Entity):
        return Mention(start, end, value.kind, "name", value)
    kinds = {"title": "position", "date": "date", "count": "number", "sum": "money", "price": "money"}
    unit = "USD" if kinds.get(role) == "money" else None
    return Mention(start, end, kinds.get(role, "thing"), "value", value=value, unit=unit)


def ontology(schema=None, **corrections):
    project = Project.model_validate({"corrections": corrections})
    return {ONTOLOGY_GRAPH: [*(schema or core_schema()).ontologies.triples, *correction_triples(project)]}


def newsroom(*pages, folder=None, schema=None, **corrections):
    store = Store(folder)
    store.replace(ontology(schema, **corrections) | {url: triples for one in pages for url, triples in one.items()})
    return store


def rows(store, where, variables="?x"):
    """Sorted, with labels in place of IRIs."""

    def shown(node):
        labels = store.objects(str(node), f"<{PREFIXES['rdfs']}label>") if isinstance(node, ox.NamedNode) else []
        return labels[0].strip('"') if labels else node and node.value

    found = store.oxigraph.query(f"SELECT DISTINCT {variables} {{ {where} }}", prefixes=PREFIXES)
    return sorted((tuple(map(shown, row)) if " " in variables else shown(row[0]) for row in found), key=str)


def posts(store):
    optional = "".join(f"OPTIONAL {{ ?p om:{n} ?{n} }}" for n in ("postTitle", "from", "until", "endedBy"))
    found = rows(store, f"?p om:holder ?x {optional}", "?x ?postTitle ?from ?until ?endedBy ?p")
    return [row[:-1] for row in found]


def state(store):
    """Every quad, but for the ontologies' blank nodes."""
    quads = (
        " ".join((*one, graph or "")) for graph in (None, *store.graphs()) for one in store.match((None,) * 3, graph)
    )
    return {text for text in quads if "_:" not in text}


BRITAIN, TURKEY = place("Britain"), place("Turkey")
LEEDS, DERBY, IZMIR = place("Leeds", BRITAIN), place("Derby", BRITAIN), place("Izmir", TURKEY)
ANN, BOB, CY = person("Ann Marsh"), person("Bob Tate"), person("Cy Young")
BANK, MILL = firm("Wold Bank"), firm("Tarn Mill")
