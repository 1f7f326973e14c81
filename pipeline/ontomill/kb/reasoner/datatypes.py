"""The value spaces of OWL 2 RL's datatypes."""

from ontomill.kb.terms import Term, is_literal, named
from ontomill.vocabulary import XSD


def is_datatype(term: Term) -> bool:
    return term.startswith(f"<{XSD}") or term == named("rdfs:Literal")


def has_datatype(term: Term, datatype: Term) -> bool:
    return is_literal(term) and (datatype == named("rdfs:Literal") or term.endswith(datatype))
