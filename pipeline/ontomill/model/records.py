"""What the stages hand to each other. Classes and properties are always full IRIs."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

PageFormat = Literal["html", "text", "conllu"]
MentionForm = Literal["name", "pronoun", "nominal", "adjective", "value"]

_SCANT_TEXT = 300  # characters


@dataclass(frozen=True, slots=True)
class Page:
    content: str
    format: PageFormat = "html"
    id: str | int | None = None
    url: str | None = None
    origin: str = ""  # where it was read, for messages: a path, or a path and a line
    file_uri: str | None = None  # set when the page is a whole file
    lang: str | None = None
    published: str | None = None  # ISO 8601
    fetched: str | None = None  # ISO 8601 in UTC, so that it sorts
    warnings: tuple["FieldWarning", ...] = ()  # about what came with the page
    truncated: str | None = None  # why its archive holds only a part of it
    title: str | None = None  # like `authors`, as its file or row gives it
    authors: tuple[str, ...] = ()
    unread_date: str | None = None  # a row's date that only its site's locale can settle
    columns: tuple[tuple[str, tuple[str, ...]], ...] = ()  # a row's other values, by lower-case name
    container: str | None = None  # the URI of the file that it is a row of
    page_starts: tuple[int, ...] = ()  # where each printed page starts in the content


@dataclass(frozen=True, slots=True)
class SkippedPage:
    """Stands in a stream of pages for one that could not be read or used."""

    reason: str
    detail: str = ""
    id: str | int | None = None
    url: str | None = None
    origin: str = ""
    failed: bool = False  # It may work another time: a server was down, or a worker crashed.


@dataclass(frozen=True, slots=True)
class FieldWarning:
    field: str | None  # None: about the whole page
    message: str


@dataclass(frozen=True, slots=True)
class Extraction:
    fields: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    records: tuple[Mapping[str, str], ...] = ()
    warnings: tuple[FieldWarning, ...] = ()
    items: tuple[Mapping[str, object], ...] | None = None  # the page's embedded data, if it was asked for
    nested: tuple[Mapping[str, object], ...] | None = None  # the records as trees, from a rule that reads them so

    @property
    def is_scant(self) -> bool:
        """With no more than an empty page could give."""
        found = (values for name, values in self.fields.items() if name not in ("title", "language"))
        lengths = [len(body) for body in self.fields.get("body", ())]
        return (
            not self.records
            and not self.items
            and (sum(lengths) < _SCANT_TEXT if "body" in self.fields else not any(found))
        )


@dataclass(frozen=True, slots=True)
class Text:
    """What the linguistic stage reads. Line breaks separate paragraphs unless they only wrap a line."""

    content: str
    document: str  # the document's IRI, which scopes names such as "Mr Smith"
    language: str = "en"  # ISO 639-1
    published: str | None = None
    is_conllu: bool = False


class Status(StrEnum):
    """A `Stance` in the one word that is written. Only `asserted` reaches the default graph."""

    ASSERTED = "asserted"
    FORMER = "former"
    NEGATED = "negated"
    HEDGED = "hedged"
    PLANNED = "planned"
    DOUBTFUL = "doubtful"
    REJECTED = "rejected"
    ILL_TYPED = "ill-typed"


class Factuality(StrEnum):
    """Is it said to be true?"""

    ASSERTED = "asserted"
    NEGATED = "negated"
    HEDGED = "hedged"  # possible, conditional, questioned or alleged
    PLANNED = "planned"


class Objection(StrEnum):
    """Why we do not accept what a page says."""

    DOUBTFUL = "doubtful"  # below the confidence threshold, or a value that its wrapper warned about
    REJECTED = "rejected"  # by a correction in the project file
    ILL_TYPED = "ill-typed"  # contradicts the property's domain or range


@dataclass(frozen=True, slots=True)
class Stance:
    """Three questions about a claim: is it said to be true, does it still hold, and do we accept it?"""

    factuality: Factuality = Factuality.ASSERTED
    has_ended: bool = False
    objection: Objection | None = None

    @classmethod
    def of(cls, status: Status) -> "Stance":
        if status is Status.FORMER:
            return cls(has_ended=True)
        return cls(objection=Objection(status)) if status.name in Objection.__members__ else cls(Factuality(status))

    @property
    def status(self) -> Status:
        if self.objection is None and self.has_ended and self.factuality is Factuality.ASSERTED:
            return Status.FORMER
        return Status(self.objection or self.factuality)

    @property
    def holds(self) -> bool:
        return self.status is Status.ASSERTED

    def despite(self, objection: Objection) -> "Stance":
        return Stance(self.factuality, self.has_ended, objection)


@dataclass(frozen=True, slots=True)
class Entity:
    iri: str
    label: str  # the same in every document, as far as possible; other spellings are aliases
    kind: str
    classes: tuple[str, ...]  # the most specific first
    trusted: bool = False  # from a gazetteer, not merely recognised in a text
    same_as: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    links: tuple[tuple[str, "Entity"], ...] = ()  # what its gazetteer says: (om:subRegionOf, the place above)


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    kind: str
    form: MentionForm
    entity: Entity | None = None
    value: str | float | None = None  # an ISO 8601 date ("2024", "2024-03", "2024-03-05"), a number, or a lemma
    unit: str | None = None  # "litre", or a currency code


@dataclass(frozen=True, slots=True)
class Fact:
    subject: int  # an index into the annotation's mentions, like `object`
    property: str
    object: int
    stance: Stance
    confidence: float
    rule: str
    sentence: tuple[int, int]  # offsets in the annotation's text


@dataclass(frozen=True, slots=True)
class Event:
    event_class: str
    arguments: tuple[tuple[str, int], ...]  # a role's IRI and a mention's index; a role may come several times
    stance: Stance
    confidence: float
    rule: str
    sentence: tuple[int, int]
    trigger: tuple[int, int]  # the word that evokes it
    reason: str = ""  # why a learned model accepted it
    other_triggers: tuple[tuple[int, int], ...] = ()  # where else the text mentions it
    naming: tuple[tuple[str, int], ...] = ()  # the arguments that its IRI derives from, if not all do
    threshold: float | None = None  # its model's own, where the project sets none

    @property
    def roles(self) -> dict[str, int]:
        """Each role's first value."""
        first: dict[str, int] = {}
        for role, index in self.arguments:
            first.setdefault(role, index)
        return first


@dataclass(frozen=True, slots=True)
class Annotation:
    text: str
    sentences: tuple[tuple[int, int], ...] = ()
    mentions: tuple[Mention, ...] = ()
    facts: tuple[Fact, ...] = ()
    events: tuple[Event, ...] = ()
    page_starts: tuple[int, ...] = ()  # where each printed page starts in the text

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.page_starts, offset) or None
