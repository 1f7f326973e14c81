"""Runs a spaCy model, with a faster step in place of each component that has one."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import AttributeRuler, DependencyParser, EntityRecognizer, Lemmatizer, Tok2Vec, TrainablePipe
from spacy.tokens import Doc
from thinc.api import NumpyOps

from ontomill.language.parsing.loading import GRAMMAR_FACTORIES, WORD_FACTORIES, load_model
from ontomill.language.parsing.steps.attributes import AttributeTable, is_table
from ontomill.language.parsing.steps.comparison import Step, steps_agree
from ontomill.language.parsing.steps.dependencies import ArcEagerParser
from ontomill.language.parsing.steps.encoder import Encoder, is_window_encoder
from ontomill.language.parsing.steps.lemmas import CachedLemmatizer
from ontomill.language.parsing.steps.recogniser import Recogniser
from ontomill.language.parsing.steps.scorer import is_greedy
from ontomill.model.errors import InputError

_log = logging.getLogger("ontomill")


class Pipeline:
    def __init__(self, folder: Path) -> None:
        try:
            self.nlp = load_model(folder)
        except (OSError, ValueError, ImportError, EOFError) as error:
            cause = " ".join(str(error).split()).partition(". ")[0]
            remedy = "Install what it needs, or delete it and get it again."
            raise InputError(f"this spaCy model cannot be loaded ({cause}). {remedy}", folder) from None
        self.steps = _checked_steps(self.nlp, folder)

    def __call__(self, texts: Iterable[str]) -> list[Doc]:
        """No text may be empty."""
        docs = [self.nlp.make_doc(text) for text in texts]
        for step in self.steps.values():
            step(docs)
        return docs


def _checked_steps(nlp: Language, folder: Path) -> dict[str, Step]:
    own = {name: _own_step(nlp.get_pipe(name)) for name in nlp.pipe_names}
    try:
        fast = {name: _step_for(nlp, name) for name in nlp.pipe_names}
        if steps_agree(nlp, folder, fast, own):
            return fast
        cause = "give other results than spaCy's own"
    except Exception as error:  # whatever a change inside thinc may raise
        cause = f"fail ({error!r})"
    _log.warning("warning: for the model in %s, the fast steps %s. spaCy's are used, which is slower.", folder, cause)
    return own


def _step_for(nlp: Language, name: str) -> Step:
    component: Any = nlp.get_pipe(name)
    network = nlp.get_pipe_config(name).get("model", {})
    earlier = {nlp.get_pipe_meta(other).factory for other in nlp.pipe_names[: nlp.pipe_names.index(name)]}
    if isinstance(component, TrainablePipe):
        for layer in component.model.walk():
            layer.ops = NumpyOps(use_blis=False)  # NumPy's BLAS multiplies three times as fast as thinc's own
    if type(component) is Tok2Vec and is_window_encoder(network, nlp.vocab):
        return Encoder(component.model, nlp.vocab)
    if type(component) is DependencyParser and earlier <= WORD_FACTORIES and _is_plain_parser(component, network):
        return ArcEagerParser(component)
    if type(component) is EntityRecognizer and earlier <= GRAMMAR_FACTORIES and _is_plain_ner(component, network):
        return Recogniser(component)
    if type(component) is AttributeRuler and is_table(component):
        return AttributeTable(component)
    if isinstance(component, Lemmatizer) and type(component).__module__.startswith("spacy."):
        return CachedLemmatizer(component)
    return _own_step(component)


def _is_plain_parser(parser: DependencyParser, network: Mapping[str, Any]) -> bool:
    is_listener = network.get("tok2vec", {}).get("@architectures") == "spacy.Tok2VecListener.v1"
    return is_listener and is_greedy(parser, network) and "subtok" not in parser.labels


def _is_plain_ner(recogniser: EntityRecognizer, network: Mapping[str, Any]) -> bool:
    return is_greedy(recogniser, network) and is_window_encoder(network["tok2vec"], recogniser.vocab)


def _own_step(component: Any) -> Step:
    def run(docs: list[Doc]) -> None:
        docs[:] = component.pipe(docs, batch_size=len(docs)) if hasattr(component, "pipe") else map(component, docs)

    return run
