"""From the word that stands for a speaker to a mention: a name if that is certain, or else the text's own words."""

from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.extractors.statements.phrases import is_break, subtree
from ontomill.language.extractors.statements.wording import Wording
from ontomill.language.grammar.labels import APPOSITION, is_preposition
from ontomill.language.grammar.nodes import Node, Sentence
from ontomill.model.records import Mention

MAX_WORDS_BEFORE, MAX_WORDS_AFTER = 8, 8
_AUTHORS = ("possessor", "of", "+from", "+by", "+von", "+vom")
_AGENTS = ("person", "organization")


class Speakers:
    """Asked in the text's order, because a pronoun is often the speaker before."""

    def __init__(self, analysed: AnalysedText, wording: Wording) -> None:
        self._wording = wording
        self._analysed = analysed
        self._text = analysed.parsed.text
        self._known: dict[Node, Mention] = {}
        self._previous: Mention | None = None

    def mention(self, node: Node, sentence: Sentence) -> Mention:
        if node not in self._known:
            self._known[node] = self._previous = self._read(node, sentence)
        return self._known[node]

    def _own(self, node: Node) -> Mention | None:
        return None if node.mention is None else self._analysed.mentions[node.mention]

    def _read(self, node: Node, sentence: Sentence) -> Mention:
        if self._wording.is_account(node):  # "a statement from Acme", "Angaben der Polizei"
            node = next(iter(node.dependents(*_AUTHORS)), node)
        own = self._own(node)
        if node.token.pos == "PRON" and not node.is_name:
            return self._pronoun(node, own)
        if named := self._name_beside(node, sentence):
            return named
        is_part = own is not None and own.end < node.token.end  # the "Siemens" of "Siemens-Sprecher"
        if own and own.entity and own.form != "adjective" and not is_part and self._is_certain(own, sentence):
            return own
        start, end = _phrase(node, sentence)
        start, end = min(start, own.start if own else start), max(end, node.token.end if is_part else end)
        own = None if is_part else own
        kind = own.kind if own and own.kind in _AGENTS else "person" if own and own.kind == "position" else "thing"
        return Mention(start, end, kind, "nominal", value=" ".join(self._text[start:end].split()))

    def _is_certain(self, mention: Mention, sentence: Sentence) -> bool:
        """ "The company" may be one whose name was missed, unless its antecedent spoke last or was just named."""
        if mention.form != "nominal" or mention.kind == "person":
            return True
        before = self._analysed.sentence_at(max(0, sentence.span[0] - 3))
        near = (node.entity for node in (*before.nodes, *sentence.nodes) if node.end <= mention.start)
        return mention.entity in near or (self._previous is not None and self._previous.entity == mention.entity)

    def _name_beside(self, node: Node, sentence: Sentence) -> Mention | None:
        """ "The mayor, Ana Ruiz," is Ana Ruiz, and so is "Acme spokeswoman Ana Ruiz", however that was parsed."""
        if node.is_name and "kind=person" in node.features:
            return None
        beside = [edge.node for edge in node.edges("is") if not edge.via] + node.dependents(APPOSITION)
        after = sentence.node_of.get(node.token.index + 1)
        beside += [each for each in filter(None, [after]) if "kind=person" in each.features]
        names = [mention for each in beside if each.is_name and (mention := self._own(each)) and mention.entity]
        people = [name for name in names if name.kind == "person"]
        if "Number=Plur" in node.features or (node.is_name and not people):
            return None
        is_person = "kind=position" in node.features or "kind=person" in node.features
        bodies = [name for name in names if name.kind == "organization" and not is_person]
        is_bracketed = bodies and self._text[bodies[0].start - 1] == "("  # a party: "der Abgeordnete (SPD)"
        return next(iter(people or ([] if is_bracketed else bodies)), None)

    def _pronoun(self, node: Node, own: Mention | None) -> Mention:
        if own and own.entity:
            return own
        previous = self._previous
        label = previous.value if previous and not previous.entity else None
        return Mention(node.start, node.end, own.kind if own else "thing", "pronoun", value=label or node.token.text)


def _phrase(noun: Node, sentence: Sentence) -> tuple[int, int]:
    """The noun with the words before it, and with its "of" or "for"."""
    nodes, below = sentence.nodes, set(subtree(noun))
    first = noun.position
    while first and noun.position - first < MAX_WORDS_BEFORE and not is_break(nodes[first - 1]):
        if nodes[first - 1] not in below or (nodes[first - 1].is_verb and "VerbForm=Fin" in nodes[first - 1].features):
            break
        first -= 1
    while first < noun.position and nodes[first].token.pos in ("PUNCT", "ADP", "CCONJ", "ADV"):
        first += 1
    tails = [child for child in noun.children if child.relation == "of" or is_preposition(child.relation)]
    last = noun.position
    while last + 1 < len(nodes) and nodes[last + 1].token.pos in ("PROPN", "NOUN") and nodes[last + 1].parent is noun:
        last += 1
    for tail in sorted(tails, key=lambda tail: tail.position)[:1]:
        reach = nodes[noun.position + 1 : tail.position]
        if 0 < tail.position - noun.position <= MAX_WORDS_AFTER and not any(map(is_break, reach)):
            names = [name.position for name in tail.dependents(APPOSITION) if name.position == tail.position + 1]
            last = max([last, tail.position, *names])
    return nodes[first].start, nodes[last].end
