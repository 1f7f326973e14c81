"""How the models see one word: by its spelling, its type and the words that it resembles."""

from bisect import bisect_right
from collections.abc import Mapping

from ontomill.language.grammar.nodes import Node
from ontomill.model.records import Mention


class Wording:
    def __init__(self, mentions: list[Mention], clusters: Mapping[str, str]) -> None:
        self._mentions = mentions
        self._clusters = clusters
        self._views: dict[Node, list[str]] = {}

    def mention(self, node: Node) -> Mention | None:
        return None if node.mention is None else self._mentions[node.mention]

    def type_of(self, node: Node) -> str:
        mention = self.mention(node)
        return f"{mention.kind}.{mention.form}" if mention else node.token.pos

    def word(self, node: Node) -> str:
        return self.views(node)[0]

    def _word(self, node: Node) -> str:
        """Names and values go by their kind, so that none is learned by heart."""
        mention = self.mention(node)
        if mention and mention.form in ("name", "value", "adjective") and mention.kind != "position":
            return f"<{mention.kind}>"
        return "<number>" if node.token.pos == "NUM" else node.lemma

    def clusters(self, node: Node) -> list[str]:
        """From the coarsest to the finest."""
        return self.views(node)[1:]

    def views(self, node: Node) -> list[str]:
        """The word, then its clusters."""
        if node not in self._views:
            word = self._word(node)
            self._views[node] = [word, *self._clusters.get(word.casefold(), "").split()]
        return self._views[node]


def bucket(number: float, *bounds: float) -> int:
    return bisect_right(bounds, number)
