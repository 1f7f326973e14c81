"""Namespaces, and the shape of evidence in a document's named graph.

The graph is named by the document's IRI. It holds the triples that the document states, and bookkeeping: every triple
whose subject starts with `BOOKKEEPING`. Bookkeeping never reaches the default graph or the reasoner.

    <bookkeeping:…> a ev:Evidence ;
        rdf:subject S ; rdf:predicate P ; rdf:object O ; prov:wasDerivedFrom <document> ;
        ev:status "asserted" ; ev:reason "why it is held back" ;
        oa:exact "The sentence." ; oa:start 0 ; oa:end 13 ; ev:rule "name" ; ev:confidence 0.9 ;   # from a text, or
        ev:field "price" ; ev:wrapper "cars.json" ; oa:exact "$9,970" .                            # from a field

    <bookkeeping:…> a ev:Reading ;                                                                 # one per document
        prov:wasDerivedFrom <document> ; ev:source "its URL, id or path" (several) ; ev:site "name" ;
        ev:text "the analysed text" ;
        ev:mentions "JSON: [[start, end, sentence start, sentence end, entity IRI], …]" ;
        ev:address "the page's own IRI" ; ev:fetched "…" ; ev:truncated "why only a part was archived" ;
        ev:fingerprint "…" ; ev:configuration "…" ; ev:contentHash "…" .

The evidence for an event's class also has `ev:trigger` and `ev:triggerStart`, and may give an `ev:reason` to accept it.
The evidence for a job or an office has `ev:postTitle`, if its sentence gives one.
Of a PDF file, evidence has the `ev:page` on which its sentence starts, and the reading has `ev:pageStarts` (offsets).
The store adds `ev:signature` and `ev:storyKey` to a reading, by which it finds near-copies of the text.
An entity's class, label and `om:mentions` have no `ev:Evidence` of their own: its mentions are their evidence.
"""

OM = "https://w3id.org/ontomill/core#"
EV = "https://w3id.org/ontomill/evidence#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
PROV = "http://www.w3.org/ns/prov#"
OA = "http://www.w3.org/ns/oa#"
SCHEMA = "https://schema.org/"

PREFIXES = {
    "om": OM,
    "ev": EV,
    "rdf": RDF,
    "rdfs": RDFS,
    "owl": OWL,
    "xsd": XSD,
    "skos": SKOS,
    "prov": PROV,
    "oa": OA,
    "schema": SCHEMA,
}

BOOKKEEPING = "urn:ontomill:bookkeeping:"
ONTOLOGY_GRAPH = "urn:ontomill:ontology"  # the project's ontologies, as the latest run loaded them
FUSION_GRAPH = "urn:ontomill:fusion"  # what follows from pages together: posts, and facts under their fused IRIs
DEFAULT_BASE = "https://w3id.org/ontomill/id/"
IRI_SCHEME_VERSION = 1


def local_name(iri: str) -> str:
    return iri[max(iri.rfind("#"), iri.rfind("/"), iri.rfind(":")) + 1 :]


def abbreviate(iri: str, prefixes: dict[str, str] = PREFIXES) -> str:
    """`om:Person` for an IRI in a known namespace; any other IRI as it is."""
    name = local_name(iri)
    return next((f"{prefix}:{name}" for prefix, namespace in prefixes.items() if namespace + name == iri), iri)
