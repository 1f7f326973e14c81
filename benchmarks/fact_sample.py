"""Draws asserted facts at random from a knowledge base, each with its sentence, to be judged by reading.

Usage: python benchmarks/fact_sample.py KB facts|events SEED [SIZE]

Build the knowledge base from the articles that held_back.py names. A fact counts once for each sentence that states it,
and an event once for each document, with all its roles. Statements and quotations are left out.
The same knowledge base and seed give the same sample.
"""

import random
import sys
from collections import defaultdict
from typing import NamedTuple

from ontomill import KnowledgeBase
from ontomill.model.vocabulary import RDF, local_name

CONTEXT = 200  # characters before the sentence, in which a pronoun's antecedent may stand
EVIDENCE = """
SELECT ?document ?start ?end ?rule ?subject ?predicate ?subjectName ?objectName WHERE {
  GRAPH ?document {
    ?evidence ev:status "asserted"; ev:rule ?rule; oa:start ?start; oa:end ?end;
      rdf:subject ?subject; rdf:predicate ?predicate; rdf:object ?object .
  }
  OPTIONAL { GRAPH ?document { ?subject rdfs:label ?subjectLabel } }
  OPTIONAL { GRAPH ?document { ?object rdfs:label ?objectLabel } }
  BIND(COALESCE(?subjectLabel, STR(?subject)) AS ?subjectName)
  BIND(COALESCE(?objectLabel, REPLACE(STR(?object), "^https://w3id.org/ontomill/core#", "")) AS ?objectName)
}"""
TEXTS = "SELECT ?document ?text WHERE { GRAPH ?document { ?reading ev:text ?text } }"


class Place(NamedTuple):
    document: str
    start: int
    end: int
    rule: str


def claims_in(kb: KnowledgeBase, kind: str) -> list[tuple[Place, str]]:
    triples: dict[tuple[str, str], set[tuple[Place, str, str, str]]] = defaultdict(set)
    for row in kb.query(EVIDENCE):
        document, start, end, rule, subject, predicate, subject_name, object_name = (term.value for term in row)
        triples[document, subject].add(
            (Place(document, int(start), int(end), rule), subject_name, predicate, object_name)
        )
    claims = []
    for found in map(sorted, triples.values()):
        event = next(((place, name) for place, _, term, name in found if term == RDF + "type"), None)
        roles = [
            (place, name, f"{local_name(term)} {value}") for place, name, term, value in found if term != RDF + "type"
        ]
        if kind == "facts" and not event:
            claims += [(place, f"{name} {role}") for place, name, role in roles]
        elif kind == "events" and event and event[1] not in ("Statement", "Quotation"):
            claims.append((event[0], f"{event[1]}: {'; '.join(role for _, _, role in roles)}"))
    return sorted(claims)


def main(folder: str, kind: str, seed: str, size: str = "100") -> None:
    with KnowledgeBase(folder, read_only=True) as kb:
        claims, texts = claims_in(kb, kind), {document.value: text.value for document, text in kb.query(TEXTS)}
    sample = random.Random(int(seed)).sample(claims, min(int(size), len(claims)))
    print(f"{len(sample)} of {len(claims)} asserted {kind}")
    for number, (place, claim) in enumerate(sample, 1):
        text = texts[place.document]
        passage = f"{text[max(0, place.start - CONTEXT) : place.start]} >> {text[place.start : place.end]}"
        print(f"\n{number}. [{place.rule}] {claim}\n{' '.join(passage.split())}")


if __name__ == "__main__":
    main(*sys.argv[1:])
