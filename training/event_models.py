"""Learns ontology/rules/LANGUAGE/news-events.json from the labels in training/events/LANGUAGE/.

Usage: python training/event_models.py LANGUAGE CORPORA [--compounds]

CORPORA holds a folder for each corpus that the labels point into, each with a train.jsonl.gz.
Give --compounds for a language that writes compound nouns as one word.
"""

import sys
from pathlib import Path

from event_labels import ROLES, labelled_texts

from ontomill.language.analyser import Analyser
from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.learning.corpus import analyse
from ontomill.language.learning.events.alignment import Aligned, align
from ontomill.language.learning.events.learner import learn_model
from ontomill.model.garbage import collector_paused
from ontomill.model.project import Project
from ontomill.model.records import Text
from ontomill.model.resources import CORE_RULES
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import OM

PUBLISHED = "2020-06-15"  # any day will do: it only lets "on Monday" be a date


def aligned_texts(language: str, corpora: Path) -> list[Aligned]:
    project = Project(languages=(language,))
    schema = load_schema(project)
    analyser = Analyser(project, schema, None)
    labelled = list(labelled_texts(language, corpora))
    read = analyse(analyser, (Text(each.text, "urn:training", language, PUBLISHED) for each in labelled))
    cues = analyser.rules.cues(language)
    return [
        align(labels, AnalysedText(text.parsed, text.mentions, schema, cues))
        for labels, text in zip(labelled, read, strict=True)
    ]


def main(language: str, corpora: str, *flags: str) -> None:
    with collector_paused():
        texts = aligned_texts(language, Path(corpora))
        names = {*ROLES.values(), *(event.event_class for text in texts for event in text.labelled.events)}
        model = learn_model(texts, {name: OM + name for name in names}, "--compounds" in flags, print)
    model.save(CORE_RULES / language / "news-events.json")


if __name__ == "__main__":
    main(*sys.argv[1:])
