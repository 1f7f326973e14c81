"""Finds the words that credit a speaker: a verb of speech with its subject, or a phrase that names a source."""

from collections.abc import Iterator
from itertools import islice, takewhile

from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.extractors.statements import wording as roles
from ontomill.language.extractors.statements.attributions import Credit
from ontomill.language.extractors.statements.phrases import (
    is_agent,
    is_break,
    is_noun,
    noun_after,
    noun_before,
    phrase_end,
    phrase_start,
)
from ontomill.language.extractors.statements.quotes import Quotes
from ontomill.language.extractors.statements.wording import Wording
from ontomill.language.factuality.clauses import is_finite
from ontomill.language.gazetteers.words import word_key
from ontomill.language.grammar.labels import (
    ADVERBIAL,
    APPOSITION,
    AUXILIARY,
    OPEN_COMPLEMENT,
    PASSIVE_SUBJECT,
    RELATIVE,
    conjuncts,
)
from ontomill.language.grammar.nodes import Node, Sentence

MAX_CREDITS = 8  # in one sentence
MAX_SPEAKERS = 6
_MAX_MARKER_WORDS = 4


class Credits:
    def __init__(self, analysed: AnalysedText, wording: Wording, quotes: Quotes) -> None:
        self._analysed = analysed
        self._wording = wording
        self._quotes = quotes

    def within(self, sentence: Sentence) -> list[Credit]:
        """Those outside quotation marks. The sentence's graph is built only if one of its words is listed."""
        return list(islice(filter(None, self._candidates(sentence)), MAX_CREDITS))

    def _candidates(self, sentence: Sentence) -> Iterator[Credit | None]:
        wording, openers = self._wording, self._wording.words.beginnings
        for node in sentence.nodes:
            if node.token.pos == "PUNCT" or node.mention is not None:
                continue
            if word_key(node.token.text) in openers and (marker := self._marker(node, sentence)):
                if not self._quotes.around(node.start):
                    yield self._source(node, self._analysed.with_graph(sentence), *marker)
            elif node.token.pos == "VERB" and wording.may_report(node) and not self._quotes.around(node.start):
                self._analysed.with_graph(sentence)
                if (kind := wording.kind_of(node)) is not None:
                    yield self.of_verb(node, sentence, kind)

    def of_verb(self, verb: Node, sentence: Sentence, kind: str = "") -> Credit | None:
        speakers = [each for each in self._subjects(verb, sentence, kind) if self._can_speak(each)]
        if kind != roles.IMPERSONAL and any(_is_attribute(each, verb, sentence) for each in speakers[:1]):
            return None
        if not speakers or not _is_predicate(verb, speakers, sentence):
            return None
        own = [each.position for each in (verb, *verb.dependents(AUXILIARY, "particle"))]
        own += [each.position for each in speakers if verb.relation != "and" and each.parent is verb]
        return Credit(sentence, verb, _listed(speakers, sentence), kind, min(own), max(own))

    def _can_speak(self, node: Node) -> bool:
        is_nobody = self._wording.role_of(node) in (roles.NOBODY, roles.THAT, roles.BACKWARD)
        return (
            (is_noun(node) or node.token.pos in ("ADJ", "DET")) and not is_nobody and "kind=date" not in node.features
        )

    def _subjects(self, verb: Node, sentence: Sentence, kind: str) -> list[Node]:
        if kind == roles.IMPERSONAL:  # "In einer Mitteilung heißt es"
            places = [child for child in verb.children if child.relation in ("+in", "+im", "+aus", "+von", "+vom")]
            return [place for place in places if place.token.pos != "PRON"][:1]
        subjects = [edge.node for edge in verb.edges("subject") if not self._quotes.around(edge.node.start)]
        subjects = [each for each in subjects if each.token.pos != "PRON" or each.mention is not None] or subjects
        if verb.relation == "+as" and verb.parent:  # "was quoted as saying"
            return subjects or verb.parent.dependents(PASSIVE_SUBJECT)
        subjects = [each for each in subjects if not _opens_clause(each, verb, sentence)]
        if not verb.position or not is_finite(verb):
            return subjects
        previous = sentence.nodes[verb.position - 1]
        follows_quote = bool(self._quotes.around(sentence.nodes[max(0, previous.position - is_break(previous))].start))
        if follows_quote and any(each.position < verb.position and each.parent is verb for each in subjects):
            follows_quote = self._quotes.follows_comma(previous.end)
        is_inverted = follows_quote or (is_break(previous) and not subjects)
        if is_inverted and all(each.position < verb.position for each in subjects):  # Parsers take it for the object.
            return conjuncts(following) if (following := noun_after(verb.position, sentence)) else subjects
        return subjects or ([previous] if previous.is_name and not verb.dependents(PASSIVE_SUBJECT) else [])

    def _marker(self, node: Node, sentence: Sentence) -> tuple[int, str] | None:
        """The last word and the kind of a phrase such as "according to"."""
        words = sentence.nodes[node.position : node.position + _MAX_MARKER_WORDS]
        found = self._wording.words.longest([word_key(each.token.text) for each in words], 0, len(words))
        return (node.position + found[0] - 1, found[1]) if found and found[1] in roles.SOURCES else None

    def _source(self, marker: Node, sentence: Sentence, last: int, kind: str) -> Credit | None:
        nodes = sentence.nodes
        if kind == roles.VERBLESS and not (marker.position and is_break(nodes[marker.position - 1])):
            return None
        if kind == roles.BEFORE_SOURCE and last == marker.position and marker.token.pos != "ADP":
            return None  # "laut" also means loud.
        before, after = noun_before(marker, sentence), noun_after(last, sentence)
        if kind == roles.BESIDE_ACCOUNT:  # "nach Angaben der Polizei", "ihrer Meinung nach"
            before = before if before and self._wording.is_account(before) and "tag=APPO" in marker.features else None
            source = before or (after if after and self._wording.is_account(after) else None)
        else:
            source = before if kind == roles.AFTER_SOURCE else after or self._name_before_break(last, sentence)
        if source is None:
            return None
        if source is before:
            return Credit(sentence, marker, self._own(source), kind, phrase_start(source, sentence), last)
        last = phrase_end(source, sentence)
        if kind == roles.VERBLESS:
            rest = next((word.position for word in nodes[source.position :] if is_break(word)), len(nodes))
            if any(word.is_verb for word in nodes[marker.position : rest]):
                return None
            last = max(last, rest - 1)
        return Credit(sentence, marker, _listed(self._own(source), sentence), kind, marker.position, last)

    def _own(self, source: Node) -> list[Node]:
        """In "nach eigenen Angaben", the source is the subject."""
        if not any(self._wording.role_of(child) == roles.OWN for child in source.children):
            return conjuncts(source)
        subjects = source.parent.dependents("subject", PASSIVE_SUBJECT) if source.parent else []
        return subjects[:1] or [source]

    def _name_before_break(self, position: int, sentence: Sentence) -> Node | None:
        words = list(takewhile(lambda word: not is_break(word), sentence.nodes[position + 1 :]))
        return words[-1] if words and words[-1].is_name and not any(w.token.pos == "ADP" for w in words) else None


def _is_predicate(verb: Node, speakers: list[Node], sentence: Sentence) -> bool:
    """Not "a policy urging staff", nor "everything that Ruiz says"; but "she left, saying that"."""
    between = sentence.nodes[speakers[0].position + 1 : verb.position]
    if verb.relation == RELATIVE:  # Its pronoun may as well stand for a nearer name.
        is_nearest = not any(
            word.is_name and "kind=person" in word.features and word.relation != APPOSITION for word in between
        )
        return is_nearest and not any(each.parent is verb for each in speakers)
    if any(map(is_finite, (verb, *verb.dependents(AUXILIARY)))) or verb.relation in ("and", "+as"):
        return True
    is_adverbial = verb.relation in (ADVERBIAL, OPEN_COMPLEMENT, "complement")
    is_near = len(between) < _MAX_MARKER_WORDS or is_break(between[-1]) or "tag=VBG" not in verb.features
    return is_adverbial and is_near and all(is_agent(each) or "Number=Plur" in each.features for each in speakers)


def _listed(speakers: list[Node], sentence: Sentence) -> list[Node]:
    """Several speak only if an "and" joins them. Otherwise the parser has split a name from its description."""
    speakers = sorted(speakers, key=lambda each: each.position)[:MAX_SPEAKERS]
    between = sentence.nodes[speakers[0].position : speakers[-1].position]
    if any(word.token.pos == "CCONJ" for word in between):
        return speakers
    return [next((each for each in speakers if "kind=person" in each.features), speakers[0])]


def _is_attribute(name: Node, verb: Node, sentence: Sentence) -> bool:
    """Parsers take the last name of "Ruiz of Acme" or "Ruiz (SPD)" for the subject, and it would be a wrong speaker."""
    if (
        not name.is_name
        or name.position > verb.position
        or verb.relation == RELATIVE
        or name.token.dep in ("nk", "pobj")
    ):
        return False
    before = [word for word in sentence.nodes[max(0, name.position - 2) : name.position] if word.token.pos != "DET"]
    is_bracketed = sentence.nodes[name.position + 1].token.text == ")"
    return is_bracketed or (bool(before) and before[-1].token.pos == "ADP" and before[-1].token.dep != "mark")


def _opens_clause(subject: Node, verb: Node, sentence: Sentence) -> bool:
    """As "it" does in "said it would open"."""
    following = sentence.nodes[subject.position + 1 : subject.position + 2]
    return subject.position > verb.position and any(map(is_finite, following))
