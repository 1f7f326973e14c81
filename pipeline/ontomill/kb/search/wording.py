"""A document as the search index takes it. This needs no store, so workers do it for the writer."""

import zlib
from collections.abc import Collection
from typing import NamedTuple

from ontomill.kb.search.words import acronyms, fold, joined_words, tokens
from ontomill.kb.store.signatures import TEXT
from ontomill.kb.store.terms import Term, Triple, named, text_of

ABOUT = tuple(named(f"om:{name}") for name in ("title", "published", "site", "language"))


class Wording(NamedTuple):
    about: tuple[str, ...]  # a value for each of `ABOUT`
    digest: int
    columns: tuple[str, ...]  # the tokens of the title and of the text, and the joined words of both

    @classmethod
    def of(cls, about: tuple[str, ...], text: str) -> "Wording":
        title = about[0]
        folded = fold(title), fold(text)
        columns = [*map(tokens, folded), joined_words(" ".join(folded)) + acronyms(f"{title} {text}")]
        return cls(about, zlib.crc32("\0".join((*about, text)).encode()), tuple(map(" ".join, columns)))


def page_wording(graph: Term, triples: Collection[Triple]) -> Wording:
    own = [triple for triple in triples if triple[0] == graph or triple[1] == TEXT]
    *about, text = (min((text_of(one[2]) for one in own if one[1] == key), default="") for key in (*ABOUT, TEXT))
    return Wording.of(tuple(about), text)
