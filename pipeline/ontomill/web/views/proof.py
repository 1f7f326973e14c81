"""/why: a fact's proof, down to its sentences and fields."""

from http import HTTPStatus

from fastapi import APIRouter, Response

from ontomill.kb.proofs.explanation import endings, explain, held_back
from ontomill.kb.query.effort import Effort
from ontomill.web.rendering import link, page
from ontomill.web.workbench import Bench

router = APIRouter()

MAX_SOURCES_SHOWN = 1000  # for each statement
_FIRST_SOURCES, _FIRST_READ = 10, 20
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
def why(bench: Bench, subject: str, predicate: str, object: str, more: bool = False) -> Response:
    limit, most_read = (MAX_SOURCES_SHOWN, MAX_SOURCES_SHOWN) if more else (_FIRST_SOURCES, _FIRST_READ)
    with bench.store() as store:
        proofs = explain(store, subject, predicate, object, limit, most_read)
        return page(
            bench,
            "why",
            store,
            HTTPStatus.OK if proofs else HTTPStatus.NOT_FOUND,
            proofs=proofs,
            held_back=held_back(store, subject, predicate, object, effort := Effort(most_read)),
            is_held_back_cut=effort.is_cut,
            most_read=most_read,
            endings=endings(store, subject, predicate, object),
            limit=limit,
            more=None if more else link("/why", subject=subject, predicate=predicate, object=object, more="true"),
            reason=_reason,
        )


def _reason(rule: str) -> str:
    return next((reason for start, reason in _REASONS.items() if rule.startswith(start)), "the ontology says so")
