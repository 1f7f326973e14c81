"""The built-in English rules on the ways in which news prose says, and avoids saying, a thing."""

import unicodedata
from pathlib import Path

import pytest

from ontomill.model.records import Status, Text
from ontomill.model.vocabulary import OM

LINES = Path(__file__).with_name("constructions.txt").read_text(encoding="utf-8").splitlines()
CASES = dict(line.split(" => ") for line in LINES if line and not line.startswith("#"))


@pytest.fixture(scope="module")
def annotations(analyser):
    return dict(zip(CASES, analyser.annotate([Text(text, "urn:test") for text in CASES]), strict=True))


def is_called(annotation, index, words):
    mention = annotation.mentions[index]
    same = [each for each in annotation.mentions if each is mention or (each.entity and each.entity == mention.entity)]
    return any(words.replace("_", " ") in annotation.text[each.start : each.end] for each in same)


def is_asserted(annotation, claim, schema):
    if "=" in claim:
        name, *roles = claim.split()
        return any(
            (event.event_class, event.stance.status) == (OM + name, Status.ASSERTED)
            and all(
                OM + role in event.roles and is_called(annotation, event.roles[OM + role], words)
                for role, words in (each.split("=") for each in roles)
            )
            for event in annotation.events
        )
    subject, name, target = claim.split()
    return any(
        fact.stance.status == Status.ASSERTED
        and OM + name in schema.superproperties(fact.property)
        and is_called(annotation, fact.subject, first)
        and is_called(annotation, fact.object, second)
        for fact in annotation.facts
        for first, second in ([(subject, target), (target, subject)] if name == "spouseOf" else [(subject, target)])
    )


@pytest.mark.parametrize("text", CASES)
def test_construction(text, annotations, schema):
    for claim in CASES[text].split("; "):
        assert is_asserted(annotations[text], claim.removeprefix("! "), schema) != claim.startswith("!"), claim


def test_decomposed_text_gives_what_composed_text_does(analyser):
    composed = "José García is the chief executive of Société Générale. He lives in Mont\u00adréal."
    decomposed = unicodedata.normalize("NFD", composed)
    first, second = analyser.annotate([Text(composed, "urn:test"), Text(decomposed, "urn:test")])
    assert second.text == decomposed and len(second.facts) == len(first.facts) == 2
    for one, other in zip(first.mentions, second.mentions, strict=True):
        assert one.entity == other.entity
        assert unicodedata.normalize("NFC", decomposed[other.start : other.end]) == composed[one.start : one.end]
    assert decomposed[slice(*second.facts[1].sentence)] == decomposed.partition(". ")[2]
