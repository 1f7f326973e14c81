"""Draws asserted facts at random from a knowledge base, each with its sentence, to be judged by reading.

Usage: python benchmarks/fact_sample.py KB SEED [SIZE]

A fact counts once for each sentence that states it. An event, which may be a quotation, counts once with all its roles.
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
  ?subject rdfs:label ?subjectName .
  OPTIONAL { ?object rdfs:label ?label }
  BIND(COALESCE(?label, STR(?object)) AS ?objectName)
}"""
TEXTS = "SELECT ?document ?text WHERE { GRAPH ?document { ?reading ev:text ?text } }"


class Place(NamedTuple):
    document: str
    start: int
    end: int
    rule: str
    subject: str


def claims_in(kb: KnowledgeBase) -> list[tuple[Place, str]]:
    triples: dict[Place, set[tuple[str, str, str]]] = defaultdict(set)
    for row in kb.query(EVIDENCE):
        document, start, end, rule, subject, predicate, subject_name, object_name = (term.value for term in row)
        triples[Place(document, int(start), int(end), rule, subject)].add((subject_name, predicate, object_name))
    claims = []
    for place, found in triples.items():
        roles = [(name, f"{local_name(term)} {value}") for name, term, value in sorted(found) if term != RDF + "type"]
        if len(roles) < len(found):
            claims.append((place, "; ".join(role for _, role in roles)))
        else:
            claims += [(place, f"{name} {role}") for name, role in roles]
    return sorted(claims)


def main(folder: str, seed: str, size: str = "100") -> None:
    with KnowledgeBase(folder, read_only=True) as kb:
        claims, texts = claims_in(kb), {document.value: text.value for document, text in kb.query(TEXTS)}
    sample = random.Random(int(seed)).sample(claims, min(int(size), len(claims)))
    print(f"{len(sample)} of {len(claims)} asserted facts and events")
    for number, (place, claim) in enumerate(sample, 1):
        text = texts[place.document]
        passage = f"{text[max(0, place.start - CONTEXT) : place.start]} >> {text[place.start : place.end]}"
        print(f"\n{number}. [{place.rule}] {claim}\n{' '.join(passage.split())}")


if __name__ == "__main__":
    main(*sys.argv[1:])
