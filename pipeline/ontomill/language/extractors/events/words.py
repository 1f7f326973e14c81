"""How the models see one word: by its spelling, its type and the words that it resembles."""

from collections.abc import Iterator, Mapping

from ontomill.language.grammar.nodes import Node
from ontomill.model.records import Mention


class Wording:
    def __init__(self, mentions: list[Mention], clusters: Mapping[str, str]) -> None:
        self._mentions = mentions
        self._clusters = clusters

    def mention(self, node: Node) -> Mention | None:
        return None if node.mention is None else self._mentions[node.mention]

    def type_of(self, node: Node) -> str:
        mention = self.mention(node)
        return f"{mention.kind}.{mention.form}" if mention else node.token.pos

    def word(self, node: Node) -> str:
        """Names and values go by their kind, so that none is learned by heart."""
        mention = self.mention(node)
        if mention and mention.form in ("name", "value", "adjective") and mention.kind != "position":
            return f"<{mention.kind}>"
        return "<number>" if node.token.pos == "NUM" else node.lemma

    def clusters(self, node: Node) -> list[str]:
        """From the coarsest to the finest."""
        return self._clusters.get(self.word(node).casefold(), "").split()

    def views(self, node: Node) -> Iterator[str]:
        yield self.word(node)
        yield from self.clusters(node)


def bucket(number: float, *bounds: float) -> int:
    return sum(number >= bound for bound in bounds)
