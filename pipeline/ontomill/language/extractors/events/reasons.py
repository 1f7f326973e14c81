"""Says in words why a trigger was accepted, from those of its weightiest features that a reader can check."""

import re
from functools import lru_cache

from ontomill.language.extractors.events.linear import YES, Features
from ontomill.language.extractors.events.model import EventModel
from ontomill.language.extractors.events.triggers import Trigger

CLUES = 3
_WORD = r"(<[a-z]+>|[^\W\dA-Z_]+)"  # a lemma or a kind of name; no tag or cluster
_WORDINGS = {
    re.compile(rf"(subject|object|possessor|particle|modifier) {_WORD}"): "the {0} {1}",
    re.compile(rf"\+(\w+) {_WORD}"): "{0} {1}",
    re.compile(rf"(subject|object) of {_WORD}"): "as {0} of {1}",
    re.compile(rf"(near) {_WORD}"): "near {1}",
    re.compile(r"near a (\w+)"): "near <{0}>",
    re.compile(r"(?:beside|linked to) ([A-Z]\w+)"): "beside a word for {0}",
    re.compile(r"Tense=Past"): "the past tense",
    re.compile(r"in the lead .*"): "in the lead",
    re.compile(r"nearby mentions [1-9]"): "more such words near by",
}


def reason_for(trigger: Trigger, features: Features, model: EventModel) -> str:
    evoked, seen = model.lexicon.evoked[trigger.word][trigger.event_class], model.lexicon.seen[trigger.word]
    usage = f"'{trigger.node.token.text.lower()}' meant this in {evoked} of {seen} examples"
    observed = (name.partition(": ")[2] for name in model.triggers.strongest(features, YES))
    clues: list[str] = []
    for clue in filter(None, map(_in_words, observed)):
        clues += [clue] * (clue not in clues)
        if len(clues) == CLUES:
            break
    return f"{usage}; for it here: {', '.join(clues)}" if clues else usage


@lru_cache(1 << 12)
def _in_words(feature: str) -> str | None:
    for pattern, wording in _WORDINGS.items():
        if match := pattern.fullmatch(feature):
            return wording.format(*match.groups())
    return None
