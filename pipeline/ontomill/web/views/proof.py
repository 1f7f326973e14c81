"""/why: a fact's proof, down to its sentences and fields."""

from http import HTTPStatus

from fastapi import APIRouter, Response

from ontomill.kb.proofs.explanation import explain, held_back
from ontomill.model.vocabulary import ONTOLOGY_GRAPH
from ontomill.web.rendering import page
from ontomill.web.workbench import Bench

router = APIRouter()

MAX_SOURCES_SHOWN = 10  # for each statement
# The OWL 2 RL rules in plain words, by the beginnings of their names.
_REASONS = {
    "cax-": "a member of a class belongs to the classes above it",
    "prp-spo1": "a property implies the properties above it",
    "prp-eqp": "the two properties are equivalent",
    "prp-spo2": "these facts form a chain",
    "prp-trp": "the property is transitive",
    "prp-symp": "the property holds both ways",
    "prp-inv": "the two properties are each other's inverse",
    "prp-dom": "whatever has this property is of that class",
    "prp-rng": "every value of this property is of that class",
    "prp-fp": "the property has only one value",
    "prp-ifp": "only one thing can have this value",
    "prp-key": "the two have the same key",
    "eq-": "two names stand for one thing",
    "cls-": "the class is defined so",
    "scm-": "it follows from other axioms",
    "dt-": "the values are equal",
}


@router.get("/why")
def why(bench: Bench, subject: str, predicate: str, object: str) -> Response:
    with bench.store() as store:
        proofs = explain(store, subject, predicate, object, MAX_SOURCES_SHOWN)
        return page(
            bench,
            "why",
            store,
            HTTPStatus.OK if proofs else HTTPStatus.NOT_FOUND,
            proofs=proofs,
            held_back=held_back(store, subject, predicate, object)[:MAX_SOURCES_SHOWN],
            reason=_reason,
            ontology_graph=ONTOLOGY_GRAPH,
        )


def _reason(rule: str) -> str:
    return next((reason for start, reason in _REASONS.items() if rule.startswith(start)), "the ontology says so")
