"""An attribution: a speaker, the words that credit them, and what they said."""

from dataclasses import dataclass, field
from enum import StrEnum

from ontomill.language.extractors.statements.quotes import Quote, Span
from ontomill.language.extractors.statements.wording import SOURCES
from ontomill.language.grammar.nodes import Node, Sentence


class Construction(StrEnum):
    """How a text credits words to a speaker. Each has its own confidence, and is given as a statement's reason."""

    QUOTATION = "quotation beside its speaker"
    CLAUSE = "clause after a verb of speech"
    TAG = "verb of speech beside a main clause"
    SOURCE = "source named beside a clause"
    ACT = "verb of speech with its object"
    BACKWARD = "verb of speech that points back"
    ANNOUNCED = "quotation after a colon"
    CONTINUED = "quotation that continues a statement"
    SUBJUNCTIVE = "subjunctive that continues a statement"


@dataclass(slots=True)
class Credit:
    """The words that credit somebody: "police said on Monday", "according to the mayor"."""

    sentence: Sentence
    trigger: Node
    speakers: list[Node]
    kind: str  # the value of the trigger in its word list
    first: int  # the positions of its first and last words, without what was said
    last: int

    @property
    def names_source(self) -> bool:
        return self.kind in SOURCES

    @property
    def start(self) -> int:
        return self.sentence.nodes[self.first].start

    @property
    def end(self) -> int:
        return self.sentence.nodes[self.last].end


@dataclass(slots=True)
class Attribution:
    credit: Credit
    construction: Construction
    clauses: list[Span] = field(default_factory=list)  # in the reporter's words, perhaps with some quoted ones
    quotes: list[Quote] = field(default_factory=list)  # or else in the speaker's own

    @property
    def spans(self) -> list[Span]:
        return self.clauses or [(quote.start, quote.end) for quote in self.quotes]

    @property
    def end(self) -> int:
        return max(self.credit.end, self.spans[-1][1])

    def holds(self, offset: int) -> bool:
        return any(start <= offset < end for start, end in self.spans)
