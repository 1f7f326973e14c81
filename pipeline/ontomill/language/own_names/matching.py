"""Applies rules for names to a text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from ontomill.language.extractors.events.reader import word_clusters
from ontomill.language.factuality.cues import Cues
from ontomill.language.grammar.graph import build_graph
from ontomill.language.grammar.nodes import Node, Sentence
from ontomill.language.mentions.worksheet import Worksheet
from ontomill.language.own_names.rules import VARIABLE, NameRule
from ontomill.language.rules.matching import Match, find_matches
from ontomill.language.rules.patterns import Tree
from ontomill.model.errors import PageError

MAX_EXPRESSION_SECONDS = 5  # for one expression on one text
MAX_LISTED = 30


@dataclass(frozen=True, slots=True)
class Found:
    start: int  # offsets in the text
    end: int
    entity_class: str
    is_guess: bool = False  # by its context alone, so that any gazetteer knows better


def token_span(sheet: Worksheet, start: int, end: int) -> range:
    first = bisect_right(sheet.tokens, start, key=lambda token: token.end)
    return range(first, bisect_left(sheet.tokens, end, key=lambda token: token.start))


def by_characters(rule: NameRule, text: str) -> Iterator[Found]:
    for expression in rule.expressions:
        group = VARIABLE if VARIABLE in expression.groupindex else 0
        try:
            spans = [match.span(group) for match in expression.finditer(text, timeout=MAX_EXPRESSION_SECONDS)]
        except TimeoutError:
            raise PageError("slow pattern", f"simplify {expression.pattern}") from None
        yield from (Found(start, end, rule.entity_class) for start, end in spans if start < end)


def by_words(rule: NameRule, sentence: Sentence, sheet: Worksheet, cues: Cues) -> Iterator[Found]:
    text = sheet.parsed.text
    for feature, shape in rule.shapes.items():
        for node in sentence.nodes:
            if shape.fullmatch(text[node.start : node.end], timeout=MAX_EXPRESSION_SECONDS):
                node.features |= {feature}
    for pattern in rule.patterns:
        if isinstance(pattern, Tree) and any(pattern.test.accepts(node.features) for node in sentence.nodes):
            build_graph(sentence, cues)
        for match in find_matches(pattern, sentence):
            if VARIABLE in match.variables:
                yield from (Found(n.start, n.end, rule.entity_class, True) for n in _named(match, sentence, sheet))
            else:
                yield Found(match.taken[0][1].start, match.taken[-1][1].end, rule.entity_class)


def _named(match: Match, sentence: Sentence, sheet: Worksheet) -> Iterator[Node]:
    """The variable's word and, after a plural such as "drugs", the others of its list."""
    test, node = next(each for each in match.taken if each[0].variable)
    nodes = sentence.nodes
    follows_noun = bool(node.position) and nodes[node.position - 1].token.pos == "NOUN"  # "the drug industry"

    def fits(word: Node) -> bool:
        return test.accepts(word.features) if test.wanted else _may_be_name(word, sentence, sheet, follows_noun)

    if not fits(node):
        return
    yield node
    if not any("Number=Plur" in word.features and word is not node for _, word in match.taken):
        return
    listed = []
    for word in nodes[node.position + 1 : node.position + 3 * MAX_LISTED]:
        before = nodes[word.position - 1].token
        if word.token.text == "," or word.token.pos == "CCONJ":
            continue
        if not (before.text == "," or before.pos == "CCONJ") or not fits(word):
            return
        listed.append(word)
        if before.pos == "CCONJ":  # Only an "and" shows that the commas were a list's.
            yield from listed
            return


def _may_be_name(word: Node, sentence: Sentence, sheet: Worksheet, follows_noun: bool) -> bool:
    """A name, a rare word, or a bare noun such as "aspirin" that ends its phrase."""
    if word.mention is not None:
        return word.is_name
    if len(word.token.text) < 3 or not any(map(str.isalpha, word.token.text)):
        return False
    common = word_clusters(sheet.language)
    if word.token.pos == "PROPN" or (common and common.keys().isdisjoint((word.lemma, word.token.text.lower()))):
        return word.token.pos == "PROPN" or word.lemma == word.token.text.lower()  # Names are not inflected.
    goes_on = any(each.token.pos == "NOUN" for each in sentence.nodes[word.position + 1 : word.position + 2])
    return word.token.pos == "NOUN" and "Number=Plur" not in word.features and not follows_noun and not goes_on
