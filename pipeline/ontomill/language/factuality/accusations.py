"""Who in a text is only accused. Reports tell a suspect's deed plainly, once they have said that it is alleged."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from ontomill.language.factuality.clauses import clause_verdicts
from ontomill.language.factuality.cues import Cues
from ontomill.language.factuality.verdicts import Context, Verdict, most_cautious
from ontomill.language.grammar.graph import build_graph
from ontomill.language.grammar.nodes import Node, Sentence
from ontomill.model.records import Status


class Accusations:
    def __init__(self, sentences: Sequence[Sentence], cues: Cues) -> None:
        self._sentences = sentences
        self._cues = cues
        self._verdicts: dict[str, Verdict] = {}

    def verdict(self, doer: Node, sentence: Sentence) -> Verdict:
        """`hedged` if a sentence about the doer speaks of an accusation, and none of a conviction or a confession."""
        if doer.entity is None:
            return self._judged([sentence])
        if doer.entity.iri not in self._verdicts:
            self._verdicts[doer.entity.iri] = self._judged(self._about[doer.entity.iri])
        return self._verdicts[doer.entity.iri]

    @cached_property
    def _about(self) -> dict[str, list[Sentence]]:
        found = defaultdict(list)
        for sentence in self._sentences:
            for iri in {node.entity.iri for node in sentence.nodes if node.entity}:
                found[iri].append(sentence)
        return found

    def _judged(self, sentences: list[Sentence]) -> Verdict:
        cues = self._cues
        nodes = (node for sentence in sentences for node in sentence.nodes)
        cue = next((node for node in nodes if not cues.accusation.isdisjoint(node.features)), None)
        is_accused = cue is not None and not any(any(self._convictions(sentence)) for sentence in sentences)
        return Verdict(Status.HEDGED, cue) if is_accused else Verdict(Status.ASSERTED)

    def _convictions(self, sentence: Sentence) -> Iterator[Node]:
        """Not "if convicted", "pleaded not guilty" or "faces a life sentence"."""
        for node in sentence.nodes:
            if node.lemma not in self._cues.conviction or node.token.pos not in ("VERB", "ADJ"):
                continue
            build_graph(sentence, self._cues)
            before = sentence.nodes[max(0, node.position - 1)]
            verb = node if node.is_verb or node.parent is None else node.parent
            status = most_cautious(clause_verdicts(verb, Context(sentence, self._cues, False))).status
            if status == Status.ASSERTED and before.lemma not in self._cues.negation | self._cues.condition:
                yield node
