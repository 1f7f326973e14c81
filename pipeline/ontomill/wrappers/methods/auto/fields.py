"""Learns several fields of one page or record, so that two with the same value do not get the same node."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ontomill.wrappers.learning.cases import Case
from ontomill.wrappers.methods.auto.covering import FieldSearch, Hypothesis
from ontomill.wrappers.methods.auto.search import Effort
from ontomill.wrappers.page.document import Value

SHARING_RISK = 2.0


@dataclass(frozen=True, slots=True)
class LearnedField:
    search: FieldSearch
    hypotheses: list[Hypothesis]  # the best first

    @property
    def places(self) -> list[tuple[Value, ...]]:
        return self.search.located(self.hypotheses[0].rule)


def learn_side_by_side(cases: Mapping[str, Sequence[Case]], effort: Effort) -> dict[str, LearnedField]:
    """Leaves out a field for which no pattern finds anything right."""
    learned = {name: field for name in cases if (field := _learn(cases[name], name, effort))}
    taken: set[Value] = set()
    for name in sorted(learned, key=lambda name: learned[name].hypotheses[0].risk):
        field = learned[name]
        if all(taken.issuperset(values) for values in field.places):
            other = learn_elsewhere(field.search, taken, effort)
            if other and other.hypotheses[0].risk <= field.hypotheses[0].risk + SHARING_RISK:
                learned[name] = other
        taken.update(value for values in learned[name].places for value in values)
    return learned


def _learn(cases: Sequence[Case], name: str, effort: Effort) -> LearnedField | None:
    search = FieldSearch(cases, name)
    hypotheses = search.hypotheses(effort)
    return LearnedField(search, hypotheses) if hypotheses else None


def learn_elsewhere(search: FieldSearch, taken: set[Value], effort: Effort) -> LearnedField | None:
    """The same values from other places, if the pages show them twice."""
    cases = [
        replace(case, places=[[place for place in places if place not in taken] for places in case.places], pinned=True)
        for case in search.cases
    ]
    if not all(all(case.places) for case in cases):
        return None
    return _learn(cases, search.field, effort)
