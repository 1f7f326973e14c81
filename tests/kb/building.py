"""Small graphs and documents, in the shape that the mapper gives them."""

import json

import pyoxigraph as ox

from ontomill.formats.rdf.files import read_ontologies
from ontomill.kb.store.store import Store
from ontomill.model.resources import CORE_ONTOLOGY
from ontomill.model.vocabulary import BOOKKEEPING, ONTOLOGY_GRAPH, PREFIXES

EX = "http://example.org/"
DECLARATIONS = "".join(f"@prefix {prefix}: <{iri}> . " for prefix, iri in {**PREFIXES, "": EX}.items())


def turtle(text):
    return [quad.triple for quad in ox.parse(DECLARATIONS + text, ox.RdfFormat.TURTLE)]


def store_of(text):
    store = Store(None)
    store.replace({"urn:test": turtle(text)})
    return store


def news_store(documents, folder=None):
    store = Store(folder)
    store.replace({ONTOLOGY_GRAPH: read_ontologies([CORE_ONTOLOGY], {}).triples, **documents})
    return store


def holds(store, text):
    return bool(store.oxigraph.query(f"ASK {{ {text} }}", prefixes={**PREFIXES, "": EX}))


def closure(store):
    return set(store.match((None, None, None)))


def document(name, sentences, entities=None, extra="", published=None):
    """`sentences` maps each to its fact, to (fact, status), or to None. `entities` maps each label to its class."""
    url, text, spans = f"https://news.example/{name}", " ".join(sentences), []
    lines = [f'<{url}> a om:Document ; om:url "{url}" ; om:title "About {name}" ; om:site "news.example" .', extra]
    if published:
        lines.append(f'<{url}> om:published "{published}"^^xsd:date .')
    for label, kind in (entities or {}).items():
        local = label.replace(" ", "")
        lines.append(f':{local} a {kind} ; rdfs:label "{label}" . <{url}> om:mentions :{local} .')
        for sentence in (sentence for sentence in sentences if label in sentence):
            start = text.index(sentence)
            at = start + sentence.index(label)
            spans.append([at, at + len(label), start, start + len(sentence), EX + local])
    for number, (sentence, said) in enumerate(sentences.items()):
        if said:
            fact, status = said if isinstance(said, tuple) else (said, "asserted")
            subject, predicate, value = fact.split(" ", 2)
            lines.append(
                f"<{BOOKKEEPING}{name}-{number}> a ev:Evidence ; rdf:subject {subject} ; rdf:predicate {predicate} ; "
                f'rdf:object {value} ; ev:status "{status}" ; oa:exact {ox.Literal(sentence)} ; ev:rule "test" .'
            )
            lines.append(f"{fact} ." if status == "asserted" else "")
    lines.append(
        f'<{BOOKKEEPING}{name}> a ev:Reading ; ev:source "{url}", "id-{name}" ; ev:text {ox.Literal(text)} ; '
        f"ev:mentions {ox.Literal(json.dumps(spans))} ."
    )
    return {url: turtle("\n".join(lines))}


PLACES = """
    :Munich om:subRegionOf :Bavaria ; ev:standing "trusted" .
    :Bavaria a om:Province ; rdfs:label "Bavaria" ; om:subRegionOf :Germany ; ev:standing "trusted" .
    :Germany a om:Country ; rdfs:label "Germany" ; skos:altLabel "Deutschland" ; ev:standing "trusted" .
"""
NEWS = {
    **document(
        "results",
        {"Maria Keller runs Isar Bank.": ":MariaKeller om:chiefExecutiveOf :IsarBank", "Profits rose sharply.": None},
        {"Maria Keller": "om:Person", "Isar Bank": "om:Company"},
        published="2024-03-05",
    ),
    **document(
        "move",
        {
            "Isar Bank has its head office in Munich.": ":IsarBank om:headquarteredIn :Munich",
            "Maria Keller works for Isar Bank.": ":MariaKeller om:worksFor :IsarBank",
            "Maria Keller does not live in Munich.": (":MariaKeller om:livesIn :Munich", "negated"),
        },
        {"Maria Keller": "om:Person", "Isar Bank": "om:Company", "Munich": "om:City"},
        PLACES,
        published="2024-04-01",
    ),
    **document(
        "looms",
        {"José Pérez founded Wold Looms.": ":WoldLooms om:foundedBy :JoséPérez", "Profits fell. 東京は雨。": None},
        {"José Pérez": "om:Person", "Wold Looms": "om:Company"},
        published="2023-12-31",
    ),
}
