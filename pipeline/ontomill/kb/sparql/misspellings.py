"""Names in a valid query that the knowledge base does not have, each with the nearest that it has."""

import re
from difflib import get_close_matches

from ontomill.kb.sparql.mistakes import tokens_of
from ontomill.kb.store.prefixes import known_prefixes
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import TYPE, iri_term, is_iri, named, text_of
from ontomill.model.vocabulary import EV, OA, PROV, RDF, RDFS, SCHEMA, SKOS, XSD, abbreviate, local_name

_MAX_NAMES = 200  # that are looked up
_MAX_HINTS = 5
_KINDS = ("owl:Class", "rdfs:Class", "rdf:Property", "owl:ObjectProperty", "owl:DatatypeProperty")
_ALWAYS_KNOWN = {RDF + "type", RDFS + "label", RDFS + "comment", RDFS + "subClassOf", SKOS + "altLabel"}
_ALWAYS_KNOWN |= {RDF + name for name in ("subject", "predicate", "object")} | {PROV + "wasDerivedFrom"}
_ALWAYS_KNOWN |= {OA + name for name in ("exact", "start", "end")}
_ALWAYS_KNOWN |= {EV + name for name in ("Evidence", "status", "rule", "confidence", "field", "wrapper", "trigger")}


def misspellings(store: Store, sparql: str) -> list[str]:
    """A sentence for each."""
    prefixes, tokens = known_prefixes(store), tokens_of(sparql)
    texts = ["", *(token[0] for token in tokens), ""]
    own = {
        name[:-1]: iri[1:-1]
        for word, name, iri in zip(texts, texts[1:], texts[2:], strict=False)
        if word.lower() == "prefix"
    }
    written: dict[str, str] = {}
    for token, before, after in zip(tokens, texts, texts[2:], strict=False):
        prefix, _, name = token[0].partition(":")
        is_declaration = before.lower() in ("prefix", "base") or (before.endswith(":") and before[:-1] in own)
        if token.lastgroup in ("iri", "name") and not is_declaration and after != "(":
            namespace = (prefixes | own).get(prefix, "")
            written[token[0]] = (
                token[0][1:-1] if token.lastgroup == "iri" else namespace + re.sub(r"\\(.)", r"\1", name)
            )
    unknown = [(text, iri) for text, iri in list(written.items())[:_MAX_NAMES] if not _is_known(store, iri)]
    return [f"Nothing here uses {text}.{_hint(store, iri)}" for text, iri in unknown[:_MAX_HINTS]]


def _is_known(store: Store, iri: str) -> bool:
    if iri in _ALWAYS_KNOWN or iri.startswith(XSD) or store.has_resource(iri) or store.has_graph(iri):
        return True
    if not re.fullmatch(r"[A-Za-z][\w+.-]*:[^\s<>]*", iri):  # relative, or really a comparison
        return True
    term = iri_term(iri)
    patterns = (None, term, None), (None, None, term), (term, None, None)
    try:
        return any(store.shelf.graphs([term])) or any(any(store.graphs_with(one)) for one in patterns)
    except ValueError:
        return False


def _hint(store: Store, iri: str) -> str:
    """By the last part, so that a wrong prefix is found too."""
    terms, name = store.derived(_vocabulary), local_name(iri)
    nearest = get_close_matches(name.casefold(), {local_name(term).casefold() for term in terms}, n=1, cutoff=0.7)
    fitting = [term for term in terms if [local_name(term).casefold()] == nearest]
    if not fitting:
        return ""
    best = min(fitting, key=lambda term: (term.startswith(SCHEMA), local_name(term)[:1] != name[:1], term))
    short = abbreviate(best, known_prefixes(store))
    return f" Did you mean {short if short != best else f'<{best}>'}?"


def _vocabulary(store: Store) -> set[str]:
    declared = (term for kind in _KINDS for term in store.subjects(TYPE, named(kind)))
    terms = {*declared, *store.tally.properties, *store.tally.classes}
    return _ALWAYS_KNOWN | {text_of(term) for term in terms if is_iri(term)}
