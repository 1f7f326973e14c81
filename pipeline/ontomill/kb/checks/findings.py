"""All that `ontomill check` looks for, and its report."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontomill.kb.checks.consistency import Conflict, Violation, conflicts, ill_typed, violations
from ontomill.kb.checks.profile import OutsideProfile, outside_profile
from ontomill.kb.proofs.printing import Printer
from ontomill.kb.query.documents import Claim
from ontomill.kb.sparql.results import one_line
from ontomill.kb.store.store import Store
from ontomill.model.vocabulary import abbreviate

if TYPE_CHECKING:
    from ontomill.kb.checks.owl_dl import DlReport


@dataclass(frozen=True)
class Findings:
    violations: list[Violation]
    conflicts: list[Conflict]
    held_back: list[Claim]
    outside_profile: list[OutsideProfile]
    dl: "DlReport | None"

    @property
    def passed(self) -> bool:
        return not self.violations and (not self.dl or (self.dl.is_consistent and not self.dl.unsatisfiable))


def examine(store: Store, dl: bool = False, max_sources: int | None = None) -> Findings:
    report = None
    if dl:
        from ontomill.kb.checks.owl_dl import check_dl

        report = check_dl(store)
    return Findings(
        violations(store, max_sources), conflicts(store, max_sources), ill_typed(store), outside_profile(store), report
    )


def describe(findings: Findings, prefixes: Mapping[str, str]) -> Iterator[str]:
    printer = Printer(prefixes)
    for violation in findings.violations:
        heading = f"Violation: {violation.message} ({violation.rule})"
        yield printer.finding(heading, violation.premises, violation.axioms) + "\n"
    for conflict in findings.conflicts:
        heading = f"Conflict: sources disagree on {conflict.subject.label}, {conflict.predicate.label}"
        yield printer.finding(heading, conflict.values) + "\n"
    for claim in findings.held_back:
        yield printer.sources(f"Held back: {printer.statement(claim.statement)}", [claim.source]) + "\n"
    yield from (one_line(f"Axiom {axiom}") for axiom in findings.outside_profile)
    yield (
        f"OWL 2 RL: {'inconsistent' if findings.violations else 'consistent'}. Violations: {len(findings.violations)}, "
        f"conflicts: {len(findings.conflicts)}, held back: {len(findings.held_back)}."
    )
    if findings.dl:
        yield f"OWL DL (HermiT): {'consistent' if findings.dl.is_consistent else 'inconsistent'}."
        yield from (f"Unsatisfiable class: {abbreviate(iri, dict(prefixes))}" for iri in findings.dl.unsatisfiable)
