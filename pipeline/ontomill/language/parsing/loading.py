"""Loads a spaCy model. Of one that is built like the published ones, only what parsing needs is read, and once."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import srsly  # type: ignore[import-untyped]
from spacy.attrs import IDS  # type: ignore[import-not-found]
from spacy.language import Language
from spacy.pipeline import EditTreeLemmatizer
from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]
from thinc.api import Config

from ontomill.language.parsing.tree_strings import load_tree_strings
from ontomill.language.parsing.vector_rows import VectorRows

WORD_FACTORIES = {"tok2vec", "tagger", "morphologizer", "lemmatizer", "trainable_lemmatizer"}  # mark no sentences
GRAMMAR_FACTORIES = {*WORD_FACTORIES, "parser", "senter", "sentencizer", "attribute_ruler"}  # mark no entities

_ABBREVIATIONS = "Rs. ST. MT. FT. Sgt. Lt. Capt. Col. Maj. Cpl. Pvt. Pfc. Spc. Det. Insp. Supt. Cmdr. Brig. Atty."
_RARE_FLAGS = "LIKE_URL LIKE_EMAIL LIKE_NUM IS_STOP IS_BRACKET IS_QUOTE IS_LEFT_PUNCT IS_RIGHT_PUNCT IS_CURRENCY"
_CACHED_WORDS = 20_000
_MATCHERS = ("prefix_search", "suffix_search", "infix_finditer", "token_match", "url_match")
_STANDARD_TOKENIZER = {"@tokenizers": "spacy.Tokenizer.v1"}
_NO_TOKENIZER = "ontomill.NoTokenizer.v1"  # spaCy would build the language's default, only to replace it

spacy.util.registry.tokenizers.register(_NO_TOKENIZER, func=lambda: lambda nlp: Tokenizer(nlp.vocab))


def load_model(folder: Path) -> Language:
    config = spacy.util.load_config(folder / "config.cfg")
    unused = list(config["nlp"]["disabled"])
    factories = {component.get("factory") for component in config["components"].values()}
    if factories <= {*GRAMMAR_FACTORIES, "ner"} and _has_plain_vectors(folder / "vocab"):
        nlp = _load_sparingly(folder, config, unused)
    else:
        nlp = spacy.load(folder, exclude=unused)
    if type(nlp.tokenizer) is Tokenizer:
        nlp.tokenizer = read_tokenizer(folder / "tokenizer", nlp)
    return nlp


def _load_sparingly(folder: Path, config: Config, unused: list[str]) -> Language:
    if config["nlp"]["tokenizer"] == _STANDARD_TOKENIZER:
        config["nlp"]["tokenizer"], unused = {"@tokenizers": _NO_TOKENIZER}, [*unused, "tokenizer"]
    nlp = spacy.util.load_model_from_config(config, meta=spacy.util.get_model_meta(folder), exclude=unused)
    with _without_plugin_search():
        nlp.from_disk(folder, exclude=[*unused, "vectors", "strings"])
    nlp.vocab.vectors.data = np.asarray(np.load(folder / "vocab" / "vectors", mmap_mode="r"))  # shared by workers
    nlp.vocab.vectors.key2row = VectorRows.read(folder / "vocab" / "key2row")
    for label in chain.from_iterable(nlp.pipe_labels.values()):
        nlp.vocab.strings.add(str(label))
    for _, component in nlp.pipeline:
        if isinstance(component, EditTreeLemmatizer):
            load_tree_strings(component, folder / "vocab" / "strings.json")
    _drop_unread_flags(nlp)
    return nlp


def _drop_unread_flags(nlp: Language) -> None:
    """Each new word would be tested for them. No component reads one unless its settings or its patterns name it."""
    patterns = [getattr(component, "patterns", None) for _, component in nlp.pipeline]
    settings = f"{nlp.config['components']} {patterns}".upper()
    for flag in _RARE_FLAGS.split():
        if flag not in settings:
            nlp.vocab.lex_attr_getters.pop(IDS[flag], None)  # type: ignore[attr-defined]


def _has_plain_vectors(folder: Path) -> bool:
    settings = folder / "vectors.cfg"
    return settings.is_file() and bool(srsly.read_json(settings) == {"mode": "default"})


@contextmanager
def _without_plugin_search() -> Iterator[None]:
    """For each setting of each layer, srsly would search all installed packages for decoders. These need none."""
    decoders = srsly.msgpack.msgpack_decoders
    searches, decoders.entry_points = decoders.entry_points, False
    try:
        yield
    finally:
        decoders.entry_points = searches


def read_tokenizer(path: Path, nlp: Language) -> Tokenizer:
    """In one go, since each change to a finished tokenizer compiles all its exceptions again."""
    saved = srsly.read_msgpack(path)
    exceptions = saved.get("exceptions") or {}
    if nlp.lang == "en" and saved.get("suffix_search"):
        # The full stop of "K&M." ends a sentence, and those of "Rs." and "Sgt." do not.
        saved["suffix_search"] += r"|(?<=[A-Z]&[A-Z])\.$"
        exceptions |= {word: [{"ORTH": word}] for word in _ABBREVIATIONS.split()}

    matchers: dict[str, Any] = {
        name: getattr(re.compile(saved[name]), name.partition("_")[2])
        for name in _MATCHERS
        if isinstance(saved.get(name), str)
    }
    if search := matchers.get("suffix_search"):  # the slowest, and spaCy's own cache skips all after an exception
        matchers["suffix_search"] = lru_cache(_CACHED_WORDS)(search)
    return Tokenizer(nlp.vocab, exceptions, faster_heuristics=saved.get("faster_heuristics", True), **matchers)
