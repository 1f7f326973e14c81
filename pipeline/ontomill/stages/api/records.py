"""What a program gets from the pipeline, and what its extractors give to it."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field


@dataclass(frozen=True, slots=True)
class Token:
    start: int
    end: int
    text: str
    lemma: str
    pos: str  # its Universal Dependencies tag
    dep: str  # the parser's label
    head: int  # an index into its sentence's tokens; a root is its own head


@dataclass(frozen=True, slots=True)
class Mention:
    """Words that stand for an entity or a value. The pipeline makes them; an extractor asks `Document.mention`."""

    start: int
    end: int
    text: str
    _: KW_ONLY
    kind: str
    form: str
    entity: str | None = None  # its IRI
    label: str | None = None
    classes: tuple[str, ...] = field(default=(), repr=False)  # the most specific first, then all above it
    value: str | float | None = None
    unit: str | None = None


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    text: str
    mentions: tuple[Mention, ...] = field(repr=False)
    tokens: tuple[Token, ...] = field(repr=False)


@dataclass(frozen=True, slots=True)
class Fact:
    subject: Mention
    property: str
    object: Mention
    _: KW_ONLY
    confidence: float = 0.9
    status: str = "asserted"
    rule: str = ""  # by default, the extractor's name
    sentence: str = ""  # filled in by the pipeline


@dataclass(frozen=True, slots=True)
class Event:
    event_class: str
    trigger: tuple[int, int]  # the offsets of the word that evokes it
    arguments: Sequence[tuple[str, Mention]] = ()  # a role may come several times
    _: KW_ONLY
    confidence: float = 0.9
    status: str = "asserted"
    rule: str = ""
    sentence: str = ""
