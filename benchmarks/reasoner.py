"""The reasoner beside owlrl, and the cost of adding documents to a small and a large knowledge base, in CPU time.

Usage: python benchmarks/reasoner.py [FILE]

Both reasoners get the same triples, already parsed: those of an RDF file, or else 20,000 from invented news documents
under the core ontology. Then 100 such documents are added to knowledge bases on disk of 1,000 and of 10,000.
"""

import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path

import owlrl
import pyoxigraph as ox
import rdflib
from rdflib import RDFS

from ontomill.formats.rdf.files import read_ontologies
from ontomill.kb.store.store import Store
from ontomill.model.resources import CORE_ONTOLOGY
from ontomill.model.vocabulary import OM, ONTOLOGY_GRAPH

BASE = "https://news.example/"
COMPARED_TRIPLES = 20_000
SIZES = 1000, 10_000
BATCH = 100
FIRST_NEW_DOCUMENT = 10**9
PEOPLE_PER_DOCUMENT = 4
PEOPLE, COMPANIES, CITIES, PROVINCES, COUNTRIES = 100_000, 20_000, 5000, 500, 50
ONTOLOGY = {ONTOLOGY_GRAPH: read_ontologies([CORE_ONTOLOGY], {}).triples}


def document(number: int) -> list[ox.Triple]:
    """People, their employers, and the places above those. Some entities are far commoner than others."""
    rng = random.Random(number)
    lines = [f"@prefix om: <{OM}> . @prefix : <{BASE}> . :d{number} a om:Document ; om:title 'Story {number}' ."]
    for _ in range(PEOPLE_PER_DOCUMENT):
        person = int(PEOPLE * rng.random() ** 3)
        company = person % COMPANIES
        city = company % CITIES
        province = city % PROVINCES
        lines.append(
            f":d{number} om:mentions :p{person}, :o{company}, :c{city} ."
            f" :p{person} a om:Person ; om:{rng.choice(['worksFor', 'chiefExecutiveOf'])} :o{company} ."
            f" :o{company} a om:Company ; om:headquarteredIn :c{city} ."
            f" :c{city} a om:City ; om:subRegionOf :r{province} ."
            f" :r{province} a om:Province ; om:subRegionOf :n{province % COUNTRIES} ."
        )
    return [quad.triple for quad in ox.parse("\n".join(lines), ox.RdfFormat.TURTLE)]


def documents(start: int, size: int) -> dict[str, list[ox.Triple]]:
    return {f"{BASE}d{number}": document(number) for number in range(start, start + size)}


def cpu_seconds(action: Callable[[], object]) -> float:
    started = time.process_time()
    action()
    return time.process_time() - started


def invented_triples() -> set[ox.Triple]:
    triples = set(ONTOLOGY[ONTOLOGY_GRAPH])
    numbers = count()
    while len(triples) < COMPARED_TRIPLES:
        triples.update(document(next(numbers)))
    return triples


def compare_with_owlrl(triples: set[ox.Triple]) -> None:
    store = Store(None)
    ours = cpu_seconds(lambda: store.replace({BASE: triples}))
    graph = rdflib.Graph().parse(data=ox.serialize(triples, format=ox.RdfFormat.N_TRIPLES), format="nt")
    theirs = cpu_seconds(lambda: owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(graph))

    schema = {term.n3() for kind in (RDFS.subClassOf, RDFS.domain, RDFS.range) for term in graph.subjects(kind)}

    def about_entities(found: Iterable[tuple[str, ...]]) -> set[tuple[str, ...]]:
        """Without owlrl's tautologies, and its triples about literals and the vocabulary."""
        named = ((s, p, o) for s, p, o in found if s.startswith("<") and s not in schema and "www.w3.org" not in s)
        return {(s, p, o) for s, p, o in named if s != o and "owl#Thing" not in o}

    expected = about_entities(tuple(term.n3() for term in triple) for triple in graph)
    differences = about_entities(store.match((None, None, None))) ^ expected
    print(f"{len(triples):,} triples: ontomill {ours:.2f} s (storing included), owlrl {theirs:.1f} s")
    print(f"  {theirs / ours:.0f} times as fast; {len(differences)} of {len(expected):,} facts differ")


def cost_of_a_batch(size: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        with Store(Path(folder)) as store:
            store.replace(ONTOLOGY | documents(0, size))
            store.oxigraph.optimize()  # so that the load's merging of files is not counted below
        with Store(Path(folder)) as store:
            batch = documents(FIRST_NEW_DOCUMENT, BATCH)
            quads = len(store.oxigraph)
            adding = cpu_seconds(lambda: store.replace(batch))
            forgetting = cpu_seconds(lambda: store.replace(dict.fromkeys(batch, ())))
    print(f"{size:,} documents, {quads:,} quads: {BATCH} more added in {adding:.2f} s, forgotten in {forgetting:.2f} s")
    return adding


def main(files: list[str]) -> None:
    compare_with_owlrl(set(read_ontologies(map(Path, files), {}).triples) if files else invented_triples())
    small, large = map(cost_of_a_batch, SIZES)
    print(f"  adding costs {large / small:.2f} times as much at ten times the size")


if __name__ == "__main__":
    main(sys.argv[1:])
