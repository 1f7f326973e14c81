"""What the project file says of one document's facts and events, and how each would be rejected."""

from dataclasses import dataclass
from itertools import permutations

from ontomill.fusion.corrections import REJECT_EVENT, listed_in, names_event
from ontomill.kb.query.documents import Document
from ontomill.kb.query.names import Item
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import TYPE, iri_term, named, text_of
from ontomill.language.corrections import rejections_of
from ontomill.language.gazetteers.naming import kind_of
from ontomill.model.project import Project
from ontomill.model.records import Entity
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OM, local_name
from ontomill.web.editing.corrections import Correction, Report, written
from ontomill.web.reading import Note

_NAMES = tuple(map(named, ("rdfs:label", "skos:altLabel")))


@dataclass(frozen=True)
class Verdict:
    rejection: Correction  # one that would reject it
    rejected_by: list[Correction]  # those in the project file that do


class Verdicts:
    """Decided by the same functions as in a run, so that the page cannot promise what a run will not do."""

    def __init__(self, store: Store, document: Document, project: Project, schema: Schema) -> None:
        self._store, self._project, self._schema = store, project, schema
        self._document = document.summary.iri
        listed = (one for one in listed_in(project) if one.verb == REJECT_EVENT)
        pairs = zip(listed, project.corrections.events.reject, strict=True)
        self._of_events = [pair for pair in pairs if pair[0].concerns(iri_term(self._document))]

    def of(self, note: Note) -> Verdict | None:
        """None if a correction has no way to name it."""
        said = note.claim.statement
        if said.predicate.term == TYPE:
            return self._event(note) if note.is_event and said.object.iri in self._schema.classes else None
        if said.predicate.iri not in self._schema.properties:
            return None
        term = said.predicate.iri or ""
        subject = self._named(said.subject, self._schema.domains(term))
        value = self._named(said.object, self._schema.ranges(term))
        entry = {"subject": _name(subject), "property": self._schema.abbreviate(term), "object": _name(value)}
        rejection = Correction(kind="reject", entry=entry | {"document": self._document})
        return Verdict(rejection, self._rejections(term, [(subject, value)]))

    def _event(self, note: Note) -> Verdict:
        term, sentence = note.claim.statement.object.iri or "", note.claim.source.text or ""
        classes = tuple(map(local_name, self._schema.superclasses(term)))
        whole = [written(named) for one, named in self._of_events if names_event(one, classes, sentence)]
        values = [self._named(role.statement.object, []) for role in note.roles]
        return Verdict(
            Correction(
                kind="events.reject", entry=Report(self._schema.abbreviate(term), self._document, sentence).entry
            ),
            [
                *(Correction(kind="events.reject", entry=entry) for entry in whole),
                *self._rejections(term, list(permutations(values, 2))),
            ],
        )

    def _rejections(self, term: str, pairs: list[tuple[Entity | str, ...]]) -> list[Correction]:
        found = (
            rejection
            for subject, value in (pairs if self._project.corrections.reject else ())
            if isinstance(subject, Entity)
            for rejection in rejections_of(self._project, self._schema, subject, term, value, self._document)
        )
        return [Correction(kind="reject", entry=written(one)) for one in dict.fromkeys(found)]

    def _named(self, item: Item, expected: list[str]) -> Entity | str:
        """As this document has it, which may not be as fusion calls it."""
        if item.iri is None:
            return item.label
        if item.iri == self._document:
            return Entity(item.iri, item.iri, "document", (OM + "Document",))

        def stated(predicate: str) -> list[str]:
            triples = self._store.match((item.term, predicate, None), iri_term(self._document))
            return sorted(text_of(triple[2]) for triple in triples)

        label, *aliases = [name for predicate in _NAMES for name in stated(predicate)] or [item.label]
        classes = tuple(stated(TYPE) or expected or [OM + "Entity"])
        return Entity(item.iri, label, kind_of(classes, self._schema), classes, aliases=tuple(aliases))


def _name(end: Entity | str) -> str:
    return end if isinstance(end, str) else end.label
