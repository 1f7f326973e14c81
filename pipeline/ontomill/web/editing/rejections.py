"""Keeps a reader's rejection of a fact in the project file, by names rather than IRIs."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from pydantic import BaseModel
from ruamel.yaml.comments import CommentedMap

from ontomill.kb.query.documents import Document
from ontomill.kb.query.names import Item
from ontomill.kb.store.terms import TYPE
from ontomill.language.corrections import check_corrections, is_document
from ontomill.model.errors import InputError
from ontomill.model.project import Project, Rejection
from ontomill.model.vocabulary import abbreviate
from ontomill.web.editing.project_files import ProjectFiles, list_in, section_in
from ontomill.web.reading import Note


class NamedFact(BaseModel, frozen=True):
    subject: str
    property: str  # or an event's class, with two of its roles as the subject and the object
    object: str


@dataclass(frozen=True)
class RejectionState:
    fact: NamedFact
    is_rejected: bool  # in the project file; the knowledge base follows at the next run


class Verdicts:
    """What the project file says of one document's facts."""

    def __init__(self, document: Document, project: Project, prefixes: dict[str, str]) -> None:
        self._document = document.summary.iri
        self._mentioned = {mention.entity.iri for mention in document.mentions}
        self._prefixes = prefixes
        self._rejected = {
            _named(one) for one in project.corrections.reject if is_document(one.document, self._document)
        }

    def of(self, note: Note) -> RejectionState | None:
        """None if a correction has no way to name it."""
        fact = self._event(note) if note.roles else self._fact(note)
        return RejectionState(fact, fact in self._rejected) if fact else None

    def _fact(self, note: Note) -> NamedFact | None:
        statement = note.claim.statement
        if statement.predicate.term == TYPE:
            return None
        subject = self._document if statement.subject.iri == self._document else statement.subject.label
        return NamedFact(subject=subject, property=self._short(statement.predicate), object=statement.object.label)

    def _event(self, note: Note) -> NamedFact | None:
        values = [role.statement.object for role in note.roles]
        entities = [value for value in values if value.iri in self._mentioned]
        names = [*entities, *(value for value in values if value.iri is None)]
        if not entities or len(names) < 2:
            return None
        return NamedFact(
            subject=names[0].label, property=self._short(note.claim.statement.object), object=names[1].label
        )

    def _short(self, term: Item) -> str:
        return abbreviate(term.iri or "", self._prefixes)


def reject(files: ProjectFiles, fact: NamedFact, document: str | None) -> None:
    """In that document, or with None in all."""
    entry = CommentedMap(fact.model_dump() | ({"document": _portable(document, files.folder)} if document else {}))
    entry.fa.set_flow_style()

    def add(content: CommentedMap) -> None:
        listed = list_in(section_in(content, "corrections"), "reject")
        if entry not in listed:
            listed.append(entry)

    files.change(add, check_corrections)


def take_back(files: ProjectFiles, fact: NamedFact, document: str) -> None:
    def remove(content: CommentedMap) -> None:
        rejections = enumerate(files.load().corrections.reject)
        places = [place for place, one in rejections if _named(one) == fact and is_document(one.document, document)]
        if not places:
            raise InputError("no longer rejects this fact. Reload the page.", files.path)
        for place in reversed(places):
            del list_in(section_in(content, "corrections"), "reject")[place]

    files.change(remove, check_corrections)


def _named(rejection: Rejection) -> NamedFact:
    return NamedFact(subject=rejection.subject.name, property=rejection.property, object=rejection.object.name)


def _portable(document: str, folder: Path) -> str:
    """A saved page is named by its path within the project, which can then be moved."""
    inside = f"{folder.as_uri()}/"
    return unquote(document.removeprefix(inside)) if document.startswith(inside) else document
