"""From matches to facts and events: each statement once, whatever the number and order of the rules that found it."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from ontomill.language.extractors.analysed import AnalysedText, Proposal
from ontomill.language.factuality.verdicts import CAUTION, Verdict
from ontomill.language.grammar.nodes import Node, Sentence
from ontomill.language.rules.files import Rule
from ontomill.language.rules.matching import Match
from ontomill.model.records import Event, Fact, Mention, Stance, Status
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OWL, RDF


@dataclass(frozen=True, slots=True)
class Finding:
    rule: Rule
    pattern: str
    match: Match
    verdict: Verdict  # what the sentence says
    status: Status  # what the scorer will make of that
    confidence: float

    @property
    def roles(self) -> dict[str, Node]:
        """By "subject" and "object", or by the event's properties."""
        variables = self.match.variables
        return {role: variables[name] for name, role in self.rule.roles.items() if name in variables}


def select(findings: Iterable[Finding], schema: Schema) -> list[Finding]:
    """Drops what another finding repeats or implies. Where rules disagree on the status, the more cautious wins."""
    kept: dict[tuple[str, frozenset[tuple[str, Hashable]]], Finding] = {}
    for finding in sorted(findings, key=_preference):
        things = {role: _identity(node) for role, node in finding.roles.items()}
        if not finding.rule.is_event and not schema.takes_entities(finding.rule.term):  # a name as text: a former one
            things["object"] = finding.roles["object"].start, finding.roles["object"].end
        if len(set(things.values())) == len(things):
            symmetric = OWL + "SymmetricProperty" in schema.values(finding.rule.term, RDF + "type")
            arguments = frozenset(("" if symmetric else role, thing) for role, thing in things.items())
            kept.setdefault((finding.rule.term, arguments), finding)
    by_argument: dict[tuple[str, Hashable], list[tuple[frozenset[tuple[str, Hashable]], Finding]]] = {}
    for (_, arguments), finding in kept.items():
        for argument in arguments:
            by_argument.setdefault(argument, []).append((arguments, finding))
    selected = []
    for (_, arguments), finding in kept.items():
        related = min((by_argument[argument] for argument in arguments), key=len)
        others = [other for shared, other in related if arguments <= shared and other is not finding]
        if not any(_implies(other, finding, schema) or _overrules(other, finding, schema) for other in others):
            selected.append(finding)
    return sorted(selected, key=lambda finding: (_positions(finding), finding.rule.term))


def _preference(finding: Finding) -> tuple[object, ...]:
    rule = finding.rule
    weak = finding.status == Status.DOUBTFUL
    unnamed = sum(not node.is_name for node in finding.roles.values())
    return weak, CAUTION.index(finding.status), -finding.confidence, unnamed, rule.name, _positions(finding)


def _positions(finding: Finding) -> list[int]:
    return [node.start for node in finding.roles.values()]


def _identity(node: Node) -> Hashable:
    return node.entity.iri if node.entity else (node.start, node.end)


def _implies(stronger: Finding, weaker: Finding, schema: Schema) -> bool:
    if weaker.status not in (stronger.status, Status.DOUBTFUL):
        return False
    above = schema.superclasses if weaker.rule.is_event else schema.superproperties
    equivalent = len(stronger.roles) == len(weaker.roles) and stronger.rule.term in above(weaker.rule.term)
    return weaker.rule.term in above(stronger.rule.term) and not equivalent


def _overrules(broader: Finding, narrower: Finding, schema: Schema) -> bool:
    """Whoever no longer works for Acme is not its chief executive."""
    has_ended = broader.status in (Status.FORMER, Status.NEGATED) and narrower.status == Status.ASSERTED
    return has_ended and not broader.rule.is_event and broader.rule.term in schema.superproperties(narrower.rule.term)


def proposal(finding: Finding, sentence: Sentence, analysed: AnalysedText) -> Proposal:
    rule = finding.rule
    roles = {role: _mention(node, role, rule, analysed) for role, node in finding.roles.items()}
    nodes = finding.roles.values()  # a quotation may reach beyond the sentence
    span = (
        min(sentence.span[0], *(node.start for node in nodes)),
        max(sentence.span[1], *(node.end for node in nodes)),
    )
    grounds = Stance.of(finding.verdict.status), finding.confidence, rule.name, span
    if rule.is_event:
        taken = finding.match.taken
        trigger = next((node for test, node in taken if not test.variable), taken[0][1])
        return Event(
            rule.term, tuple(roles.items()), *grounds, (trigger.start, trigger.end), naming=tuple(roles.items())
        )
    return Fact(roles["subject"], rule.term, roles["object"], *grounds)


def _mention(node: Node, role: str, rule: Rule, analysed: AnalysedText) -> int:
    """The node's mention, or a new one: its lemma stands for a thing, and its words for a literal."""
    if node.mention is not None:
        return node.mention
    if role == "subject" or analysed.schema.takes_entities(role if rule.is_event else rule.term):
        return analysed.add(Mention(node.start, node.end, "thing", "nominal", value=node.lemma))
    words = " ".join(analysed.parsed.text[node.start : node.end].split())
    kind = "quotation" if "kind=quotation" in node.features else "text"
    return analysed.add(Mention(node.start, node.end, kind, "value", value=words))
