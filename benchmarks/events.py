"""Precision and recall for each group of events, and how often events at each confidence are right.

Usage: python benchmarks/events.py GOLD.jsonl LANGUAGE [read|held-back]

GOLD has a line for each text: {"id", "lang", "text", "published", "events": [{"class", "status", "triggers",
"optional"}]}. An event is right if the gold asserts one of its class at one of its triggers. Optional ones count
neither way.
"""

import json
import sys
from bisect import bisect_right
from collections import Counter
from pathlib import Path

from held_back import is_held_back

from ontomill.language.analyser import Analyser
from ontomill.model.project import Project
from ontomill.model.records import Event, Factuality, Text
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import OM

GROUPS = ("BusinessEvent", "JobChange", "LegalEvent", "Harm", "PublicEvent", "Achievement")
BANDS = (0.4, 0.6, 0.7, 0.8, 0.9)


def matches(event: Event, gold: list[dict]) -> list[int]:
    own = (event.trigger, *event.other_triggers)
    return [
        index
        for index, labelled in enumerate(gold)
        if OM + labelled["class"] == event.event_class
        and any(start < last and first < end for start, end in own for first, last in labelled["triggers"])
    ]


def main(path: str, language: str, part: str = "") -> None:
    records = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]
    records = [each for each in records if each["lang"] == language]
    records = [each for each in records if not part or is_held_back(each["id"]) == (part == "held-back")]
    schema = load_schema(project := Project(languages=(language,)))
    texts = [Text(each["text"], f"urn:{each['id']}", language, each.get("published")) for each in records]

    def group(iri: str) -> str | None:
        return next((name for name in GROUPS if schema.is_a([iri], OM + name)), None)

    count: Counter[tuple[object, str]] = Counter()
    for record, annotation in zip(records, Analyser(project, schema, None).annotate(texts), strict=True):
        gold, found = record["events"], set()
        wanted = {i for i, each in enumerate(gold) if each["status"] == "asserted" and not each.get("optional")}
        for event in annotation.events:
            hits = matches(event, gold)
            right = [index for index in hits if index in wanted][:1]
            is_optional = not right and any(gold[index].get("optional") for index in hits)
            if group(event.event_class) and event.stance.factuality is Factuality.ASSERTED and not is_optional:
                band = BANDS[max(0, bisect_right(BANDS, event.confidence) - 1)]
                for key in (band, group(event.event_class)) if event.stance.holds else (band,):
                    count.update([(key, "given"), *[(key, "right")] * len(right)])
                found.update(right if event.stance.holds else ())
        count.update((group(OM + gold[index]["class"]), "gold") for index in wanted)
        count.update((group(OM + gold[index]["class"]), "found") for index in found)
    print(f"{len(records)} texts")
    for name in GROUPS:
        right, given, found, gold = (count[name, key] for key in ("right", "given", "found", "gold"))
        print(f"{name}: precision {right / max(given, 1):.2f} of {given}, recall {found / max(gold, 1):.2f} of {gold}")
    for band in BANDS:
        right, given = count[band, "right"], count[band, "given"]
        print(f"confidence from {band}: {right / max(given, 1):.2f} of {given} right")


if __name__ == "__main__":
    main(*sys.argv[1:])
