"""The project's corrections that concern fusion. They are stored, so that `forget` and `load` heed them too."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from ontomill.formats.urls import matches_pattern, page_url, tidy_url
from ontomill.fusion.spelling import name_key, words_of
from ontomill.fusion.terms import Term, number_for, text_of
from ontomill.model.vocabulary import local_name

if TYPE_CHECKING:
    from ontomill.model.project import Project

MERGE, CALLED, APART = "merge", "called", "apart"
MERGE_EVENTS, SEPARATE_EVENT, REJECT_EVENT = "merge events", "separate event", "reject event"


class Correction(NamedTuple):
    """One name or event in one of the project file's corrections."""

    verb: str
    group: int  # shared by the members of one correction
    name: str  # an entity's; for an event, words of its sentence
    document: str
    event_class: str = ""

    def concerns(self, graph: Term) -> bool:
        named, iri = self.document, text_of(graph)
        return not named or iri in (named, tidy_url(named), page_url(named)) or matches_pattern(iri, named)


class Corrections:
    def __init__(self, listed: list[Correction]) -> None:
        self.listed = listed
        self._of_names: dict[str, list[Correction]] = defaultdict(list)
        self._of_events = [one for one in listed if one.event_class]
        for one in listed:
            if not one.event_class:
                self._of_names[name_key(one.name)].append(one)

    def of_name(self, verb: str, label: str) -> list[Correction]:
        return [one for one in self._of_names.get(name_key(label), ()) if one.verb == verb]

    def keep_apart(self, first: str, second: str) -> bool:
        """Spellings of one name differ here, since it is they that may have to be kept apart."""
        return any(
            one.group == other.group and _is_meant(one, first, other) and _is_meant(other, second, one) and one != other
            for one in self.of_name(APART, first)
            for other in self.of_name(APART, second)
        )

    def of_events_in(self, graph: Term) -> list[Correction]:
        return [one for one in self._of_events if one.concerns(graph)]


def _is_meant(correction: Correction, label: str, other: Correction) -> bool:
    return name_key(correction.name) != name_key(other.name) or correction.name.startswith(label)


def names_event(correction: Correction, class_names: tuple[str, ...], sentence: str) -> bool:
    wanted = local_name(correction.event_class.removesuffix(">")).casefold()
    return wanted in map(str.casefold, class_names) and " ".join(words_of(correction.name)) in " ".join(
        words_of(sentence)
    )


def listed_in(project: "Project") -> Iterator[Correction]:
    """`separate` and `reject` are not among them: they are applied to each page, before fusion."""
    corrections = project.corrections
    for verb, groups in ((MERGE, corrections.merge), (APART, corrections.apart)):
        for group in groups:
            number = number_for([(one.name, one.document) for one in group])
            yield from (Correction(verb, number, one.name, one.document or "") for one in group)
    yield from (Correction(CALLED, 0, group[0].name, "") for group in corrections.merge if group)
    for verb, event_groups in (
        (MERGE_EVENTS, corrections.events.merge),
        (SEPARATE_EVENT, [(one,) for one in corrections.events.separate]),
        (REJECT_EVENT, [(one,) for one in corrections.events.reject]),
    ):
        for events in event_groups:
            number = number_for([(one.words, one.document, one.event_class) for one in events])
            yield from (Correction(verb, number, one.words, one.document, one.event_class) for one in events)
