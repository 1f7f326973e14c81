"""The title of the post that a fact's sentence speaks of, which fusion needs to tell one post from another."""

import re

from ontomill.mapping.graph import DocumentGraph, Notes
from ontomill.model.records import Annotation, Fact, Mention
from ontomill.model.vocabulary import EV, OM

_POSTS = {OM + "worksFor", OM + "holdsOfficeIn", OM + "memberOf"}
_MAX_WORDS_BETWEEN = 4
_JOINING = frozenset(
    [
        "a",
        "an",
        "as",
        "at",
        "be",
        "became",
        "been",
        "for",
        "has",
        "in",
        "is",
        "its",
        "s",
        "the",
        "their",
        "was",
        "who",
        "with",
        "of",
        "former",
        "ex",
        "then",
        "new",
        "current",
        "acting",
        "interim",
        "also",
        "now",
        "named",
        "appointed",
        "elected",
        "der",
        "die",
        "des",
        "von",
        "bei",
        "ist",
        "als",
        "de",
        "del",
        "el",
        "la",
    ]
)
_DIVISION = re.compile(r" (?:of|for) ((?:[a-z-]+ ){0,2}?[a-z-]+)(?= (?:at|of|for|with|in) |[,.])")


def post_notes(graph: DocumentGraph, annotation: Annotation, fact: Fact) -> Notes:
    if _POSTS.isdisjoint(graph.schema.superproperties(fact.property)):
        return {}
    person, place = annotation.mentions[fact.subject], annotation.mentions[fact.object]
    start, end = fact.sentence
    nearby = [one for one in annotation.mentions if start <= one.start < end]
    others = [one for one in nearby if one.kind in ("person", "organization") and one not in (person, place)]
    ranked = []
    for position in (one for one in nearby if one.kind == "position"):
        division = _DIVISION.match(annotation.text, position.end, end)
        words = f"{position.value or annotation.text[position.start : position.end]}"
        if division and _JOINING.isdisjoint(division[1].split()):  # "chairman of trustees" is not the chairman
            words, position = words + division[0], Mention(position.start, division.end(), "position", "nominal")
        to_place, to_person = (_distance(annotation.text, position, one) for one in (place, person))
        rivals = {one.kind: 0 for one in others if _distance(annotation.text, position, one) == 0}
        is_anothers = ("person" in rivals and to_person != 0) or ("organization" in rivals and to_place != 0)
        if min(to_place, to_person) <= _MAX_WORDS_BETWEEN and not is_anothers:
            ranked.append((to_place, to_person, position.start, words))
    return {EV + "postTitle": " ".join(min(ranked)[-1].split())} if ranked else {}


def _distance(text: str, first: Mention, second: Mention) -> int:
    """0 if at most "of" or "at" lies between them, a few for a few other little words, and else many."""
    words = re.findall(r"\w+", text[min(first.end, second.end) : max(first.start, second.start)].lower())
    if words and not _JOINING.issuperset(words):
        return _MAX_WORDS_BETWEEN + len(words)
    return len(words) if not {"of", "at", "for", "the", "a", "an", "s", "former"}.issuperset(words) else 0
