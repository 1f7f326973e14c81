"""Sorts reports into events, and decides what each event shows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ontomill.fusion.corrections import MERGE_EVENTS, REJECT_EVENT, SEPARATE_EVENT
from ontomill.fusion.events.matching import CORRECTED, SAME_PARTIES, Candidate, differ, overlap
from ontomill.fusion.events.reports import Report, Role
from ontomill.fusion.terms import LAST_DAY, Term, days_of, variant_of

_ONE_VALUE = ("count", "sum", "amount", "content")  # where sources disagree, the latest is shown
_KEPT_FROM_PLANS = ("sum", "matter")
_DAYS_FOR_SAME_PARTIES = 365


class Placement(NamedTuple):
    """What becomes of one report."""

    event: Term
    reason: str = ""  # why it is of the same event as another report
    date: str = ""  # the event's
    is_first: bool = True  # it gives the event its label
    owns_iri: bool = True  # no other event has a better claim to the IRI that the page gave it
    is_rejected: bool = False
    hidden: Sequence[Sequence[Term]] = ()  # roles and values for which another report's are shown
    carried: Sequence[Sequence[Term]] = ()  # those of a plan that count for the event, since it took place


def alone(report: Report) -> Placement:
    """What `place_reports` gives a report that is linked to no other, as most are."""
    event = report.iri if report.can_join else variant_of(report.iri, report.graph)
    return Placement(event, "", report.date, True, report.can_join, bool(report.groups(REJECT_EVENT)), [], [])


class _Cluster:
    def __init__(self, first: Candidate) -> None:
        self.first = first
        self.reasons = {first.report: ""}
        self.traits = {first.traits}
        self.graphs = {first.report.graph}

    def reason_to_take(self, candidate: Candidate, key: int) -> str:
        reason, time = candidate.keys[key]
        if reason == SAME_PARTIES:
            time = (candidate.time[0] - _DAYS_FOR_SAME_PARTIES, candidate.time[1] + _DAYS_FOR_SAME_PARTIES)
        # Within a page, the text's own wording has already settled which mentions are of one event.
        is_in_same_page = candidate.report.graph in self.graphs and reason != "the same person"
        fits = overlap(
            time, self.first.keys[key][1] if key in self.first.keys and reason != SAME_PARTIES else self.first.time
        )
        return (
            reason
            if fits and not is_in_same_page and not any(differ(candidate.traits, one) for one in self.traits)
            else ""
        )


def place_reports(candidates: Sequence[Candidate]) -> dict[Report, Placement]:
    """The candidates must hold every report that shares a key and a time with one of them."""
    events = _merged_by_corrections(_clusters(candidates))
    owners: dict[Term, Report] = {}
    for report in sorted((one.report for one in candidates if one.report.can_join), key=_seniority):
        owners.setdefault(report.iri, report)
    return {report: placement for event in events for report, placement in _placements(event, owners)}


def _seniority(report: Report) -> tuple[object, ...]:
    return report.status != "asserted", report.day or LAST_DAY, report.graph, report.iri


def _clusters(candidates: Sequence[Candidate]) -> list[dict[Report, str]]:
    """The most definite reports come first, so that a vague one cannot tie two events together."""

    def vagueness(one: Candidate) -> tuple[object, ...]:
        return one.report.status != "asserted", -len(one.report.date), not one.report.places, *_seniority(one.report)

    clusters: list[_Cluster] = []
    by_key: dict[int, dict[_Cluster, None]] = defaultdict(dict)
    for candidate in sorted(candidates, key=vagueness):
        report = candidate.report
        keys = [key for key, (reason, _) in candidate.keys.items() if reason != CORRECTED]
        keys = [] if report.groups(SEPARATE_EVENT) else keys
        options = [
            (one, reason) for key in keys for one in by_key[key] if (reason := one.reason_to_take(candidate, key))
        ]
        if options:
            cluster, reason = min(options, key=lambda one: (_distance(report, one[0].first.report), one[1]))
            cluster.reasons[report] = reason
            cluster.traits.add(candidate.traits)
            cluster.graphs.add(report.graph)
        else:
            clusters.append(cluster := _Cluster(candidate))
        for key in keys:
            by_key[key][cluster] = None
    return [cluster.reasons for cluster in clusters]


def _distance(report: Report, other: Report) -> tuple[object, ...]:
    days = (days_of(one.date)[0] or one.day for one in (report, other))
    return abs(next(days) - next(days)), *_seniority(other)


def _merged_by_corrections(events: list[dict[Report, str]]) -> list[dict[Report, str]]:
    for group in sorted({group for event in events for report in event for group in report.groups(MERGE_EVENTS)}):
        named = [event for event in events if any(group in report.groups(MERGE_EVENTS) for report in event)]
        for event in named[1:]:
            named[0].update({report: reason or CORRECTED for report, reason in event.items()})
            event.clear()
    return [event for event in events if event]


def _placements(reasons: dict[Report, str], owners: dict[Term, Report]) -> Iterator[tuple[Report, Placement]]:
    reports = sorted(reasons, key=_seniority)
    owned = [report.iri for report in reports if owners.get(report.iri) == report]
    event = owned[0] if owned else variant_of(reports[0].iri, reports[0].graph)
    is_rejected = any(report.groups(REJECT_EVENT) for report in reports)
    asserted = [report for report in reports if report.status == "asserted"]
    latest_first = sorted(asserted or reports, key=lambda report: (report.day, report.graph, report.iri), reverse=True)
    dating = max(latest_first, key=lambda report: len(report.date))
    leading = {role.name: report for report in latest_first[::-1] for role in report.roles} | {"date": dating}
    named = {role.name for report in asserted for role in report.roles if role.kind}
    plans = [report for report in reports if asserted and report.status == "planned"]
    planning = {role.name: plan for plan in plans for role in plan.roles if role.name in _KEPT_FROM_PLANS}

    def is_shown(role: Role, report: Report) -> bool:
        if role.name in _ONE_VALUE or role.name == "date":
            return report == leading[role.name]
        if role.kind or role.value[0] == '"':
            return True
        # "A financier" in one report is most likely the person whom another names.
        return bool(report.named_in(role.name)) if role.name in named else report == leading[role.name]

    for report in reports:
        hidden = [role for role in report.roles if report.status == "asserted" and not is_shown(role, report)]
        carried = [role for role in report.roles if role.name not in leading and planning.get(role.name) == report]
        roles = ([[role.predicate, role.value] for role in listed] for listed in (hidden, carried))
        is_first, owns_iri = report == reports[0], report.iri in owned
        yield report, Placement(event, reasons[report], dating.date, is_first, owns_iri, is_rejected, *roles)
