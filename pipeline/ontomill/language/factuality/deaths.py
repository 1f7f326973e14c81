"""Who in a text has died. An obituary goes on calling them "the chairman of Acme", but the job has ended."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ontomill.language.factuality.clauses import clause_verdicts
from ontomill.language.factuality.cues import Cues
from ontomill.language.factuality.verdicts import Context, Verdict, most_cautious
from ontomill.language.grammar.graph import build_graph
from ontomill.language.grammar.nodes import Node, Sentence
from ontomill.model.records import Status


class Deaths:
    def __init__(self, sentences: Sequence[Sentence], cues: Cues) -> None:
        self._sentences = sentences
        self._cues = cues

    def verdict(self, node: Node) -> Verdict:
        cue = self._dead.get(node.entity.iri) if node.entity and "kind=person" in node.features else None
        return Verdict(Status.FORMER, cue) if cue else Verdict(Status.ASSERTED)

    @cached_property
    def _dead(self) -> dict[str, Node]:
        """The word that says so, by each person's IRI."""
        verbs = ((node, sentence) for sentence in self._sentences for node in sentence.nodes)
        dying = ((verb, sentence) for verb, sentence in verbs if verb.lemma in self._cues.death and verb.is_verb)
        return {iri: verb for verb, sentence in dying for iri in self._subjects(verb, sentence)}

    def _subjects(self, verb: Node, sentence: Sentence) -> Iterator[str]:
        build_graph(sentence, self._cues)
        if most_cautious(clause_verdicts(verb, Context(sentence, self._cues, False))).status == Status.ASSERTED:
            subjects = [edge.node for edge in verb.edges("subject")]
            subjects += [edge.node for subject in subjects for edge in subject.edges("is")]
            yield from (subject.entity.iri for subject in subjects if subject.entity and subject.is_name)
