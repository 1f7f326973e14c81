"""MinHash signatures of documents' texts (Broder, 1997), by which near-copies find each other.

A signature depends on its own text alone and is stored in its own document's graph. So adding a document costs the
same in any knowledge base, order does not matter, and a link goes when either page does. Documents whose signatures
agree in one band share an `ev:storyKey`, which the store's index finds.
"""

import hashlib
import re
import zlib
from collections.abc import Iterable

import pyoxigraph as ox

from ontomill.kb.store.terms import Triple, is_bookkeeping, named, text_of

TEXT, SIGNATURE, STORY_KEY = named("ev:text"), named("ev:signature"), named("ev:storyKey")

# Signatures are stored, so these are part of the format.
_SHINGLE_WORDS = 4
_MIN_WORDS = 20  # shorter texts agree by chance
_HASHES = 64
_DIGITS_PER_HASH = 4
_BANDS, _HASHES_PER_BAND = 12, 3
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]|[^\W\u0e00-\u0eff\u3040-\u9fff]+")  # no spaces: each character

_MIN_RESEMBLANCE = 0.5


def signature_triples(graph: Iterable[Triple]) -> set[Triple]:
    found: set[Triple] = set()
    for triple in graph:
        if triple[1] == TEXT and is_bookkeeping(triple) and (signature := signature_of(text_of(triple[2]))):
            found.add((triple[0], SIGNATURE, str(ox.Literal(signature))))
            found.update((triple[0], STORY_KEY, str(ox.Literal(key))) for key in story_keys(signature))
    return found


def signature_of(text: str) -> str | None:
    words = _WORD.findall(text.casefold())
    if len(words) < _MIN_WORDS:
        return None
    import numpy

    shingles = map(" ".join, zip(*(words[skipped:] for skipped in range(_SHINGLE_WORDS)), strict=False))
    hashes = numpy.fromiter(map(zlib.crc32, map(str.encode, shingles)), numpy.uint64)
    constants = numpy.frombuffer(hashlib.shake_128(b"ontomill").digest(_HASHES * 16), "<u8").reshape(_HASHES, 2)
    least = (int((hashes * factor + offset).min()) for factor, offset in constants)
    return "".join(f"{value >> 32 & 0xFFFF:04x}" for value in least)


def story_keys(signature: str) -> list[str]:
    width = _HASHES_PER_BAND * _DIGITS_PER_HASH
    return [f"{band:x}{signature[band * width : (band + 1) * width]}" for band in range(_BANDS)]


def resemble(first: str, second: str) -> bool:
    """Whether the two texts share at least about half of their word sequences."""
    places = (slice(start, start + _DIGITS_PER_HASH) for start in range(0, len(first), _DIGITS_PER_HASH))
    return sum(first[place] == second[place] for place in places) >= _HASHES * _MIN_RESEMBLANCE
