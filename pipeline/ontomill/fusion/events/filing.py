"""A report with all that the index keeps of it."""

from struct import Struct
from typing import NamedTuple

from ontomill.fusion.events.matching import Candidate
from ontomill.fusion.events.reports import Report
from ontomill.fusion.index import squeezed
from ontomill.fusion.settings import Settings
from ontomill.fusion.terms import Day, number_for

Probe = tuple[int, Day, Day]  # a key, and a first and last day
PROBE = Struct("<qii")


class Filing(NamedTuple):
    candidate: Candidate
    sentence: int  # its number in the page
    body: bytes
    probes: bytes
    participants: set[int]

    @classmethod
    def of(cls, report: Report, sentence: int, settings: Settings) -> "Filing":
        candidate = Candidate.of(report, settings)
        probes = b"".join(PROBE.pack(*probe) for probe in probes_of(candidate))
        return cls(candidate, sentence, squeezed(report), probes, participants_of(report))


def probes_of(candidate: Candidate) -> list[Probe]:
    return [(key, *time) for key, (_, time) in candidate.keys.items()]


def participants_of(report: Report) -> set[int]:
    entities = {role.value for role in report.roles if role.label}.union(*report.places)
    return set(map(number_for, entities))
