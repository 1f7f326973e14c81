"""The share of the linguistic stage's CPU time that statements take, and the process's peak memory.

Usage: python benchmarks/statements.py TEXTS.jsonl.gz...   (records with `text` and `lang`)
"""

import gzip
import json
import resource
import sys
import time

from ontomill.language.analyser import Analyser
from ontomill.language.extractors.statements import extractor
from ontomill.model.project import load_project
from ontomill.model.records import Text
from ontomill.model.schema import load_schema

WORDS = 20_000  # of each file


def texts_of(path: str) -> list[Text]:
    texts, words = [], 0
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            texts.append(Text(record["text"], f"urn:{len(texts)}", record["lang"]))
            if (words := words + len(record["text"].split())) > WORDS:
                break
    return texts


def main(*paths: str) -> None:
    project, find, spent = load_project(), extractor.find_statements, [0.0]
    analyser = Analyser(project, load_schema(project), None)

    def timed(analysed):
        started = time.process_time()
        found = list(find(analysed))
        spent[0] += time.process_time() - started
        return found

    extractor.find_statements = timed
    for path in paths:
        first, *texts = texts_of(path)
        analyser.annotate([first])
        spent[0], started = 0.0, time.process_time()
        for text in texts:
            analyser.annotate([text])
        print(f"{first.language}: {spent[0] / (time.process_time() - started):.1%} of the stage")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
