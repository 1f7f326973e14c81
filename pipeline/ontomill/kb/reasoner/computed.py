"""Relations between values, which rules can use as predicates although no graph holds them."""

import re
from collections.abc import Callable, Iterable

from ontomill.kb.reasoner.datatypes import differ, is_outside, is_within, spellings
from ontomill.kb.reasoner.graphs import Pattern
from ontomill.kb.store.terms import Term, Triple
from ontomill.model.vocabulary import XSD

EQUALS, DIFFERS, WITHIN, OUTSIDE = "equals", "differs", "within", "outside"
ON_DAY = "on-day"
_DAY = re.compile(rf'"(\d{{4}}-\d\d-\d\d)[^"]*"\^\^<{XSD}date(?:Time|TimeStamp)?>')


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


def _day_of(pattern: Pattern) -> Iterable[Triple]:
    """The day as it is written, in the value's own time zone."""
    value, _, wanted = pattern
    found = _DAY.fullmatch(value or "")
    day = f'"{found[1]}"^^<{XSD}date>' if found else None
    return [(value, ON_DAY, day)] if value and day and wanted in (None, day) else ()


# `equals` needs one side bound, and `on-day` its first; the others need both.
COMPUTED = {
    ON_DAY: _day_of,
    EQUALS: _equal_terms,
    DIFFERS: _test(DIFFERS, differ),
    WITHIN: _test(WITHIN, is_within),
    OUTSIDE: _test(OUTSIDE, is_outside),
}
