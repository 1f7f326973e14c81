"""Learns a field whose values stand in the pages' JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ontomill.wrappers.learning.cases import Case, judge
from ontomill.wrappers.methods.auto.patterns.clues import name_bonus
from ontomill.wrappers.methods.json_paths.search import Sample, paths_to, places_for
from ontomill.wrappers.methods.json_paths.steps import Steps, key_step
from ontomill.wrappers.page.document import Document, match_key
from ontomill.wrappers.page.json_index import Leaf
from ontomill.wrappers.page.subject import OTHER_ITEMS
from ontomill.wrappers.rules.base import FieldRule
from ontomill.wrappers.rules.cuts import cuts_for
from ontomill.wrappers.rules.fields import FirstRule
from ontomill.wrappers.rules.json_rules import JsonField, page_facts

MAX_SEEDS = 6  # places of one value
MAX_SEARCHED_CASES = 6
MAX_JUDGED_PATHS = 40  # for one seed
MAX_DISJUNCTS = 3
CUT_RISK = 2.5
TEASER_RISK = 3.0
CHANCE_RISK = 3.0  # for values so short that they may stand in the JSON by chance
CHANCE_LENGTH = 4
DISJUNCT_RISK = 1.5


@dataclass(frozen=True, slots=True)
class JsonHypothesis:
    rule: FieldRule
    risk: float
    leaf: Leaf  # the place that it was made for


def json_hypotheses(cases: Sequence[Case], field: str) -> list[JsonHypothesis]:
    """Those that fit every example, the safest first."""
    filled = [case for case in cases if case.places]
    if not all(case.index.json.holding(places[0].text) for case in filled for places in case.places):
        return []
    chance = CHANCE_RISK * (sum(map(len, set().union(*(case.wanted for case in filled)))) < CHANCE_LENGTH)
    chosen: list[JsonHypothesis] = []
    while len(chosen) < MAX_DISJUNCTS:
        earlier = [hypothesis.rule for hypothesis in chosen]
        judged = []
        for new in _candidates(filled, field):
            rule = FirstRule(rules=(*earlier, new.rule)) if earlier else new.rule
            verdict = judge(cases, [rule.find(case.index.document, case.scope) for case in cases])
            if verdict.hits and not verdict.wrong:
                judged.append((verdict.missed, new.risk + verdict.extra_risk, rule, new))
        judged.sort(key=lambda entry: entry[:2])
        if not judged or not judged[0][0]:
            before = chance + sum(hypothesis.risk + DISJUNCT_RISK for hypothesis in chosen)
            return [JsonHypothesis(rule, before + risk, new.leaf) for missed, risk, rule, new in judged if not missed]
        chosen.append(judged[0][3])
        if not (filled := [case for case in filled if not judged[0][2].find(case.index.document, case.scope)]):
            break
    return []


def _candidates(cases: Sequence[Case], field: str) -> Iterator[JsonHypothesis]:
    first, searched = cases[0], cases[:MAX_SEARCHED_CASES]
    document, texts = first.index.document, [places[0].text for places in first.places]
    facts = page_facts(document)
    leaves = sorted(first.index.json.holding(texts[0]), key=lambda leaf: (leaf_risk(leaf, field), len(leaf.pointer)))
    for leaf in leaves[:MAX_SEEDS]:
        steps = Steps(leaf.source.data, facts, first.data | first.wanted, field)
        for place_risk, place in places_for(leaf.source):
            samples = [
                Sample.of(
                    case.index.document,
                    (source.data for source in place.sources(case.index.document)),
                    (case.index.json.holding(places[0].text) for places in case.places),
                )
                for case in searched
            ]
            for path_risk, path in paths_to(leaf.source.data, leaf.pointer, steps, samples)[:MAX_JUDGED_PATHS]:
                for risk, settings in readings(leaf, texts, document):
                    rule = JsonField(**dict(place), path=path, **settings)
                    yield JsonHypothesis(rule, place_risk + path_risk + risk + leaf_risk(leaf, field), leaf)


def leaf_risk(leaf: Leaf, field: str) -> float:
    keys = [step for step in leaf.pointer if isinstance(step, str)]
    return TEASER_RISK * any(map(OTHER_ITEMS.search, keys)) - name_bonus(field, " ".join(keys[-2:])) + len(keys) / 100


def readings(leaf: Leaf, texts: Sequence[str], document: Document) -> list[tuple[float, dict[str, Any]]]:
    """The settings that make the first of these texts of the leaf's."""
    if match_key(leaf.text) == match_key(texts[0]):
        return [(0, {})]
    if document.absolute(leaf.text) == texts[0]:
        return [(0, {"absolute": True})]
    cuts = cuts_for(leaf.text, [text for text in texts if text in leaf.text]) or cuts_for(leaf.text, texts[:1])
    return [(CUT_RISK + cut.risk, cut._asdict()) for cut in cuts[:2]]


def moved(hypothesis: JsonHypothesis) -> list[JsonField]:
    """The same path in any JSON, and paths of only its last keys, for when the data was moved or wrapped."""
    rule, pointer = hypothesis.rule, hypothesis.leaf.pointer
    if not isinstance(rule, JsonField):
        return []
    endings = (pointer[-count:] for count in (2, 1) if len(pointer) >= count and isinstance(pointer[-count], str))
    steps = ("".join(key_step(step) if isinstance(step, str) else "[*]" for step in ending) for ending in endings)
    paths = [*[rule.path] * bool(pointer), *("$.." + path.removeprefix(".") for path in steps)]
    return [rule.model_copy(update={"xpath": None, "variable": "", "path": path}) for path in paths]
