"""Relations between values, which rules can use as predicates although no graph holds them."""

from collections.abc import Callable, Iterable

from ontomill.kb.reasoner.datatypes import differ, is_outside, is_within, spellings
from ontomill.kb.reasoner.graphs import Pattern
from ontomill.kb.store.terms import Term, Triple

EQUALS, DIFFERS, WITHIN, OUTSIDE = "equals", "differs", "within", "outside"


def _equal_terms(pattern: Pattern) -> Iterable[Triple]:
    first, _, second = pattern
    if first is None:
        return [(spelling, EQUALS, second) for spelling in spellings(second)] if second else ()
    return [(first, EQUALS, spelling) for spelling in spellings(first) if second in (None, spelling)]


def _test(name: Term, holds: Callable[[Term, Term], bool]) -> Callable[[Pattern], Iterable[Triple]]:
    def match(pattern: Pattern) -> Iterable[Triple]:
        first, _, second = pattern
        return [(first, name, second)] if first and second and holds(first, second) else ()

    return match


# `equals` needs one side bound; the others need both.
COMPUTED = {
    EQUALS: _equal_terms,
    DIFFERS: _test(DIFFERS, differ),
    WITHIN: _test(WITHIN, is_within),
    OUTSIDE: _test(OUTSIDE, is_outside),
}
