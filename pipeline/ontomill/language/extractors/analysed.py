"""The door for extractors: what each is given, and what it gives back."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence

from ontomill.language.factuality.cues import Cues
from ontomill.language.grammar.graph import build_graph
from ontomill.language.grammar.nodes import Sentence, sentences_of
from ontomill.language.syntax import ParsedText, TokenMention
from ontomill.model.records import Event, Fact, Mention
from ontomill.model.schema import Schema


class AnalysedText:
    """A parsed text with its mentions. All extractors share its sentences, so each graph is built at most once."""

    def __init__(
        self, parsed: ParsedText, found: Sequence[TokenMention], schema: Schema, cues: Cues, document: str = ""
    ) -> None:
        self.document = document  # its IRI
        self.parsed = parsed
        self.found = found
        self.schema = schema
        self.cues = cues
        self.sentences = list(sentences_of(parsed, found, schema.superclasses))
        self.mentions = [each.mention for each in found]  # followed by those that extractors add
        self._indexes = {mention: index for index, mention in enumerate(self.mentions)}

    def with_graph(self, sentence: Sentence) -> Sentence:
        build_graph(sentence, self.cues)
        return sentence

    def sentence_at(self, offset: int) -> Sentence:
        return self.sentences[max(0, bisect_right(self.sentences, offset, key=lambda sentence: sentence.span[0]) - 1)]

    def add(self, mention: Mention) -> int:
        """The index by which a fact or event names a mention, which may be a new one."""
        if mention not in self._indexes:
            self._indexes[mention] = len(self.mentions)
            self.mentions.append(mention)
        return self._indexes[mention]


# A proposal says what the text says and how sure its extractor is. It leaves objections to the scorer.
Proposal = Fact | Event
Extractor = Callable[[AnalysedText], Iterable[Proposal]]
