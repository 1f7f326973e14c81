"""Statements as an extractor."""

from collections.abc import Iterable, Iterator, Set

from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.extractors.statements.attributions import Attribution, Construction
from ontomill.language.extractors.statements.confidences import confidence
from ontomill.language.extractors.statements.contents import Contents
from ontomill.language.extractors.statements.continuations import Continuations
from ontomill.language.extractors.statements.credits import Credits
from ontomill.language.extractors.statements.phrases import subtree
from ontomill.language.extractors.statements.quotes import Quotes
from ontomill.language.extractors.statements.speakers import Speakers
from ontomill.language.extractors.statements.wording import wording_of
from ontomill.language.factuality.clauses import clause_verdicts
from ontomill.language.factuality.verdicts import Context, most_cautious
from ontomill.language.grammar.labels import ADVERBIAL
from ontomill.model.records import Event, Mention, Stance, Status
from ontomill.model.vocabulary import OM

RULE = "said"  # the name in the evidence, by which a project's rule replaces this extractor


class Statements:
    def __init__(self, replaced: Set[str]) -> None:
        self._replaced = replaced  # languages

    def __call__(self, analysed: AnalysedText) -> Iterable[Event]:
        return () if analysed.parsed.language in self._replaced else find_statements(analysed)


def find_statements(analysed: AnalysedText) -> Iterator[Event]:
    text, wording = analysed.parsed.text, wording_of(analysed.parsed.language)
    if not wording.verbs:
        return
    quotes = Quotes(text)
    credits, contents = Credits(analysed, wording, quotes), Contents(text, wording, quotes)
    attributions, all_credits = [], []
    for sentence in analysed.sentences:
        found = credits.within(sentence)
        attributions += _outermost([each for each in map(contents.of, found) if each])
        all_credits += found[:1]
    speakers = Speakers(analysed, wording)
    for attribution in Continuations(analysed, wording, quotes, credits).completed(attributions, all_credits):
        yield _event(attribution, speakers, analysed)


def _outermost(attributions: list[Attribution]) -> list[Attribution]:
    """What a speaker says that another said is not the text's own report."""
    kept: list[Attribution] = []
    for each in sorted(attributions, key=lambda each: -sum(end - start for start, end in each.spans)):
        is_inside = any(other.holds(each.credit.trigger.start) for other in kept)
        if not is_inside and not any(other.holds(each.spans[0][0]) for other in kept):
            kept.append(each)
    return sorted(kept, key=lambda each: each.credit.trigger.start)


def _event(attribution: Attribution, speakers: Speakers, analysed: AnalysedText) -> Event:
    credit, text = attribution.credit, analysed.parsed.text
    arguments = [(OM + "speaker", speakers.mention(node, credit.sentence)) for node in credit.speakers]
    is_resolved = any(mention.entity and mention.form != "name" for _, mention in arguments)
    is_direct = bool(attribution.quotes)
    for start, end in attribution.clauses or [quote.words for quote in attribution.quotes]:
        said = Mention(
            start, end, "quotation" if is_direct else "text", "value", value=" ".join(text[start:end].split())
        )
        arguments.append((OM + ("quote" if is_direct else "content"), said))
    spans = [credit.sentence.span, *attribution.spans]
    indexed = tuple((role, analysed.add(mention)) for role, mention in dict.fromkeys(arguments))
    return Event(
        OM + ("Quotation" if is_direct else "Statement"),
        indexed,
        Stance.of(_status(attribution, analysed)),
        confidence(analysed.parsed.language, attribution.construction, is_resolved),
        RULE,
        (min(start for start, _ in spans), max(end for _, end in spans)),
        (credit.trigger.start, credit.trigger.end),
        attribution.construction.value,
        naming=indexed,
    )


def _status(attribution: Attribution, analysed: AnalysedText) -> Status:
    """Whether it was said: not in "did not say whether", "will tell MPs that" or "would have said"."""
    credit = attribution.credit
    is_own_clause = attribution.construction in (Construction.CLAUSE, Construction.ACT, Construction.QUOTATION)
    if not is_own_clause or not credit.trigger.is_verb or credit.names_source or attribution.spans[0][0] < credit.start:
        return Status.ASSERTED
    verdicts = clause_verdicts(credit.trigger, Context(credit.sentence, analysed.cues, can_end=False))
    # In "If it rains, experts say that …", the condition is theirs.
    theirs = {word for clause in credit.trigger.dependents(ADVERBIAL) for word in subtree(clause)}
    outside = (
        each for each in verdicts if not (each.cue and (attribution.holds(each.cue.start) or each.cue in theirs))
    )
    return most_cautious(each for each in outside if each.status is not Status.FORMER).status
