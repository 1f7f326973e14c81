"""Shows a sentence as the rules see it, and why each rule did or did not match."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ontomill.language.grammar.graph import build_graph
from ontomill.language.grammar.nodes import Node, Sentence, sentences_of
from ontomill.language.grammar.quotations import Quotations
from ontomill.language.rules.background import Background
from ontomill.language.rules.engine import RuleSet
from ontomill.language.rules.files import Rule
from ontomill.language.rules.findings import Finding, select
from ontomill.language.rules.matching import Match, branch_matches, find_matches, neighbours
from ontomill.language.rules.patterns import Branch, Sequence, Tree
from ontomill.language.syntax import ParsedText, TokenMention
from ontomill.model.records import Status
from ontomill.model.vocabulary import local_name


@dataclass(frozen=True, slots=True)
class Word:
    """A word, or a whole mention. Words refer to each other by `position`."""

    position: int
    text: str
    start: int
    end: int
    lemma: str
    pos: str
    dep: str  # the parser's own label
    head: int | None  # in the parser's own tree
    kind: str | None  # of its mention, like the next two
    entity_class: str | None
    entity: str | None  # the entity's label


@dataclass(frozen=True, slots=True)
class Link:
    """An edge that a pattern's branch can follow."""

    head: int
    relation: str
    dependent: int


@dataclass(frozen=True, slots=True)
class Hit:
    rule: str
    pattern: str
    term: str  # the property or the event's class, as a prefixed name
    arguments: dict[str, str]  # "subject" and "object", or the event's roles, to their words
    positions: tuple[int, ...]  # of every word that the pattern took
    status: Status
    cue: str | None  # the word that decided the status
    confidence: float
    is_kept: bool  # false where another hit repeats or implies it


@dataclass(frozen=True, slots=True)
class Miss:
    rule: str
    pattern: str
    reason: str


@dataclass(frozen=True, slots=True)
class SentenceExplanation:
    text: str
    start: int
    end: int
    words: tuple[Word, ...]
    links: tuple[Link, ...]
    hits: tuple[Hit, ...]
    misses: tuple[Miss, ...]


def explain(
    rules: RuleSet, parsed: ParsedText, mentions: list[TokenMention], why_not: Iterable[str] = ()
) -> list[SentenceExplanation]:
    """`why_not` names the rules for which each pattern that fails is explained."""
    asked = rules.named(why_not)
    asked = [rule for rule in asked if rule in rules.rules_for(parsed.language)] or asked
    quotations = Quotations(parsed.text)
    explanations = []
    sentences = list(sentences_of(parsed, mentions, rules.schema.superclasses))
    background = Background.of(sentences, rules.cues(parsed.language))
    for sentence in sentences:
        view = _View(rules, parsed, mentions, sentence)
        findings = rules.find(sentence, parsed.language, quotations, background)
        build_graph(sentence, rules.cues(parsed.language))
        kept = select(findings, rules.schema)
        hits = [view.hit(finding, is_kept=True) for finding in kept]
        hits += [view.hit(finding, is_kept=False) for finding in findings if all(finding is not k for k in kept)]
        misses = tuple(miss for rule in asked for miss in view.misses(rule))
        start, end = sentence.span
        explanations.append(
            SentenceExplanation(parsed.text[start:end], start, end, view.words(), view.links(), tuple(hits), misses)
        )
    return explanations


@dataclass(frozen=True)
class _View:
    rules: RuleSet
    parsed: ParsedText
    mentions: list[TokenMention]
    sentence: Sentence

    def text(self, node: Node) -> str:
        return " ".join(self.parsed.text[node.start : node.end].split())

    def words(self) -> tuple[Word, ...]:
        return tuple(map(self._word, self.sentence.nodes))

    def _word(self, node: Node) -> Word:
        head = self.sentence.node_of.get(node.token.head, node)
        found = None if node.mention is None else self.mentions[node.mention]
        return Word(
            position=node.position,
            text=self.text(node),
            start=node.start,
            end=node.end,
            lemma=node.lemma,
            pos=node.token.pos,
            dep=node.token.dep,
            head=None if head is node else head.position,
            kind=found.mention.kind if found else None,
            entity_class=self.rules.schema.abbreviate(found.classes[0]) if found and found.classes else None,
            entity=node.entity.label if node.entity else None,
        )

    def links(self) -> tuple[Link, ...]:
        return tuple(
            Link(node.position, edge.relation.removeprefix("+"), edge.node.position)
            for node in self.sentence.nodes
            for edge in node.below
            if edge.relation != "quote"
        )

    def hit(self, finding: Finding, is_kept: bool) -> Hit:
        rule, verdict = finding.rule, finding.verdict
        return Hit(
            rule=rule.name,
            pattern=finding.pattern,
            term=self.rules.schema.abbreviate(rule.term),
            arguments={local_name(role): self.text(node) for role, node in finding.roles.items()},
            positions=tuple(node.position for _, node in finding.match.taken),
            status=finding.status,
            cue=self.text(verdict.cue) if verdict.cue and finding.status == verdict.status else None,
            confidence=finding.confidence,
            is_kept=is_kept,
        )

    def misses(self, rule: Rule) -> Iterator[Miss]:
        for source, pattern in rule.patterns.items():
            if rule not in self.rules.rules_for(self.parsed.language):
                yield Miss(
                    rule.name, source, f"the rule is for '{rule.language}', the text in '{self.parsed.language}'"
                )
            elif not any(find_matches(pattern, self.sentence)):
                reason = self._tree_miss(pattern) if isinstance(pattern, Tree) else self._sequence_miss(pattern)
                yield Miss(rule.name, source, reason)

    def _tree_miss(self, tree: Tree) -> str:
        roots = [node for node in self.sentence.nodes if tree.test.accepts(node.features)]
        failures = [self._failure(tree, node, Match().extend(tree.test, node)) for node in roots]
        return max(failures, key=lambda failure: failure[0])[1] if roots else f"no word is {tree.test.source}"

    def _failure(self, tree: Tree, node: Node, match: Match) -> tuple[int, str]:
        """How many nodes matched before the first branch that fails, and why it does."""
        for branch in tree.branches:
            extended = next(branch_matches(branch, node, match), None)
            if branch.need == "forbidden" and extended:
                forbidden = self.text(extended.taken[len(match.taken)][1])
                return len(match.taken), f"'{self.text(node)}' has [{branch.source} {forbidden}], which is forbidden"
            if branch.need == "required" and not extended:
                return self._branch_failure(branch, node, match)
            match = extended or match
        return len(match.taken), f"the branches of '{self.text(node)}' need the same word"

    def _branch_failure(self, branch: Branch, node: Node, match: Match) -> tuple[int, str]:
        test = branch.tree.test
        reached = [edge.node for edge in neighbours(branch, node) if not match.has(edge.node)]
        if fitting := [other for other in reached if test.accepts(other.features)]:
            return max(self._failure(branch.tree, other, match.extend(test, other)) for other in fitting)
        if reached:
            described = " and ".join(map(self._described, reached))
            return len(
                match.taken
            ), f"'{self.text(node)}' has [{branch.source} {described}], not {self._wanted(branch.tree)}"
        edges = node.above if branch.upward else node.below
        has = ", ".join(f"[{edge.relation.removeprefix('+')} {self.text(edge.node)}]" for edge in edges) or "none"
        return len(match.taken), f"'{self.text(node)}' has no branch [{branch.source} ...]; it has {has}"

    def _wanted(self, tree: Tree) -> str:
        test = tree.test
        if test.source == f"?{test.variable}" and test.wanted:
            return f"{test.source} ({self.rules.schema.abbreviate(min(test.wanted[0]))})"
        return test.source

    def _described(self, node: Node) -> str:
        word = self._word(node)
        return f"{word.text} ({word.entity_class or word.kind or word.pos})"

    def _sequence_miss(self, sequence: Sequence) -> str:
        steps = sequence.steps
        for length in range(len(steps) - 1, 0, -1):
            match = next(find_matches(Sequence(steps[:length]), self.sentence), None)
            if match and match.taken:
                last, failed = match.taken[-1][1], steps[length]
                words = " ".join(self.parsed.text[match.taken[0][1].start : last.end].split())
                verb = "is followed by the forbidden" if failed.need == "forbidden" else "is not followed by"
                return f"'{words}' {verb} {self._wanted(Tree(failed.test))}"
        first = next(step for step in steps if step.need == "required")
        return f"no word is {self._wanted(Tree(first.test))}" + (" in that place" if first is not steps[0] else "")
