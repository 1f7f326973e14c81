"""A parsed text, free of the parser that made it: spaCy, a CoNLL-U file, or a test's own hand."""

from dataclasses import dataclass

from ontomill.model.records import Mention


@dataclass(slots=True)
class Token:
    """Not frozen only because frozen instances take three times as long to make."""

    index: int  # in the whole text, like `head`
    text: str
    start: int  # offset in code points
    lemma: str
    pos: str  # Universal Dependencies tag
    tag: str  # the model's own tag
    morph: str  # "Number=Sing|Person=3"
    dep: str  # the parser's own label; "ROOT" for a root
    head: int  # a root is its own head

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True, slots=True)
class NameSpan:
    """A span of tokens that the model's recogniser found, with the model's own label."""

    first: int
    stop: int
    label: str


@dataclass(frozen=True, slots=True)
class ParsedText:
    text: str
    language: str
    tokens: list[Token]  # no white space tokens
    sentences: list[range]  # of token indexes; none crosses a paragraph's end
    names: list[NameSpan]


@dataclass(frozen=True, slots=True)
class TokenMention:
    """A mention with its place in the tree: what entity recognition hands to the rules."""

    mention: Mention
    first: int
    stop: int
    head: int
    classes: tuple[str, ...]  # its entity's; for a mention with no entity, what its words say
    parts: tuple[str, ...] = ()  # the words that a compound ends in: "minister" for "Verkehrsministers"
