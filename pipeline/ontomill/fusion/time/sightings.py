"""What a page says about the course of jobs, offices, homes and the like."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ontomill.fusion.events.clusters import Placement
from ontomill.fusion.events.reports import Report
from ontomill.fusion.pages import Page
from ontomill.fusion.settings import Settings
from ontomill.fusion.terms import HOLDS_OFFICE, WORKS_FOR, Day, Term, date_in, days_of, named, text_of

SEEN, APPOINTMENT = "seen", "appointment"
FORMER, DEPARTURE, DEATH, SUCCESSOR = "former", "departure", "death", "successor"

KINDS_OF_STATUSES = {"asserted": SEEN, "former": FORMER}
_KINDS_OF_EVENTS = {"Appointment": APPOINTMENT, "Departure": DEPARTURE, "Death": DEATH}
_POSTS_AT = {"organization": WORKS_FOR, "location": HOLDS_OFFICE}
DEATH_DATE = named("om:deathDate")


class Sighting(NamedTuple):
    holder: Term
    place: Term  # the employer, town, spouse and so on; empty if the page does not say
    predicate: Term
    title: str
    kind: str
    date: str  # that the text gives
    day: Day  # of the page

    @property
    def time(self) -> Day:
        """When it took effect, as nearly as is known."""
        first, last = days_of(self.date)
        return (first if self.kind == APPOINTMENT else min(last, self.day or last)) if first else self.day


def sightings_of(
    page: Page, entities: Mapping[Term, Term], reports: Iterable[tuple[Report, Placement]], settings: Settings
) -> Iterator[Sighting]:
    for claim in page.claims:
        subject, value = entities.get(claim.subject, claim.subject), entities.get(claim.value, claim.value)
        if claim.predicate == DEATH_DATE and claim.status == "asserted":
            yield Sighting(subject, "", "", "", DEATH, date_in(text_of(value)), page.day)
        if not (kind := KINDS_OF_STATUSES.get(claim.status)):
            continue
        if claim.predicate in settings.families:
            yield Sighting(subject, value, claim.predicate, claim.title, kind, "", page.day)
        if (inverse := settings.inverses.get(claim.predicate, "")) in settings.families:
            yield Sighting(value, subject, inverse, claim.title, kind, "", page.day)
    for report, placement in reports:
        names = settings.event_classes.get(report.event_class, ())
        kind = next((_KINDS_OF_EVENTS[name] for name in names if name in _KINDS_OF_EVENTS), None)
        if not kind or report.status != "asserted" or placement.is_rejected:
            continue
        places = [(r.value, _POSTS_AT[r.kind]) for r in report.roles if r.name == "actor" and r.kind in _POSTS_AT]
        place, predicate = places[0] if len(places) == 1 and kind != DEATH else ("", "")
        title = "" if kind == DEATH else min(report.texts("matter"), default="")
        for role in report.roles:
            if role.name == "affected" and (role.kind == "person" or page.kind(role.value) == "person"):
                yield Sighting(role.value, place, predicate, title, kind, placement.date, page.day)
