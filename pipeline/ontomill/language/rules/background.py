"""What the rest of a text says that bears on a match: that its doer is only accused, or that its person has died."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ontomill.language.factuality.accusations import Accusations
from ontomill.language.factuality.cues import Cues
from ontomill.language.factuality.deaths import Deaths
from ontomill.language.factuality.verdicts import Verdict
from ontomill.language.grammar.nodes import Sentence
from ontomill.language.rules.files import Rule
from ontomill.language.rules.matching import Match


class Background(NamedTuple):
    accusations: Accusations
    deaths: Deaths

    @classmethod
    def of(cls, sentences: Sequence[Sentence], cues: Cues) -> "Background":
        return cls(Accusations(sentences, cues), Deaths(sentences, cues))

    def verdicts(self, rule: Rule, match: Match, sentence: Sentence) -> Iterator[Verdict]:
        variables = match.variables
        if rule.accuses and rule.accuses in variables:
            yield self.accusations.verdict(variables[rule.accuses], sentence)
        if rule.can_end:
            yield from map(self.deaths.verdict, variables.values())
