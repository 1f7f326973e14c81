"""Compares the fast steps with spaCy's own components. They rely on thinc's internals, which an upgrade may change."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ontomill.formats.atomic import write_whole
from ontomill.model.resources import cache_folder

Step = Callable[[list[Doc]], None]

_COMPARED: list[int | str] = ["TAG", "POS", "MORPH", "LEMMA", "DEP", "HEAD", "SENT_START", "ENT_IOB", "ENT_TYPE"]
_SENTENCES = ["Helen Marsh, 54, joined Halden Bank in Leeds on 4 May 2019. She didn't stay long."]
_SAME, _DIFFERENT = "same", "different"


def steps_agree(nlp: Language, folder: Path, fast: Mapping[str, Step], own: Mapping[str, Step]) -> bool:
    """The answer is remembered for this model, these libraries and this code."""
    note = cache_folder("models") / f"steps-{_stamp(folder)}.txt"
    with suppress(OSError, ValueError):
        if (answer := note.read_text(encoding="utf-8")) in (_SAME, _DIFFERENT):
            return answer == _SAME
    agree = _reading(nlp, fast.values()) == _reading(nlp, own.values())
    with suppress(OSError):  # a cache that cannot be written costs only time
        write_whole(note, _SAME if agree else _DIFFERENT)
    return agree


def _stamp(folder: Path) -> str:
    files = [folder / "meta.json", folder / "config.cfg", *sorted(Path(__file__).parent.glob("*.py"))]
    libraries = " ".join(map(version, ("spacy", "thinc", "numpy")))
    return sha256(b"".join([libraries.encode(), *(path.read_bytes() for path in files)])).hexdigest()[:16]


def _reading(nlp: Language, steps: Iterable[Step]) -> list[list[list[int]]]:
    docs = [nlp.make_doc(sentence) for sentence in _sentences(nlp.lang or "")]
    for step in steps:
        step(docs)
    return [doc.to_array(_COMPARED).tolist() for doc in docs]


def _sentences(language: str) -> list[str]:
    """spaCy has a few for most languages."""
    try:
        return [*_SENTENCES, *import_module(f"spacy.lang.{language}.examples").sentences[:8]]
    except ImportError:
        return _SENTENCES
