"""A large gazetteer's compiled index beside spaCy's PhraseMatcher: time to open, memory, and time to match.

Usage: python benchmarks/gazetteer.py [ENTITIES ALIASES]

The gazetteer is invented from a seed. Each side is measured in a process of its own.
"""

import os
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
SENTENCES = 10_000
FILLER = "the board of {} said that its sales rose again ."


class Figures(NamedTuple):
    open_seconds: float
    added_megabytes: float
    match_seconds: float
    matches: int


def invent(folder: Path, entities: int, aliases: int) -> list[str]:
    """Writes the gazetteer and its project, and returns sentences that each name one entry."""
    seeded = random.Random(0)

    def name() -> str:
        return " ".join("".join(seeded.choices(SYLLABLES, k=seeded.randint(2, 4))).title() for _ in range(2))

    rows = [[name()] for _ in range(entities)]
    for _ in range(aliases):
        seeded.choice(rows).append(name())
    (folder / "known.tsv").write_text("name\taliases\n" + "".join(f"{row[0]}\t{'|'.join(row[1:])}\n" for row in rows))
    (folder / "ontomill.yaml").write_text("builtin: rules\ngazetteers: [{path: known.tsv, class: Company}]\n")
    return [FILLER.format(seeded.choice(seeded.choice(rows))) for _ in range(SENTENCES)]


def usage() -> tuple[float, float]:
    return time.process_time(), psutil.Process().memory_info().rss / 1e6


def run_index(folder: Path, sentences: list[str]) -> Figures:
    from ontomill.language.gazetteers.gazetteer import Gazetteer
    from ontomill.language.mentions.matching import find_listed
    from ontomill.language.mentions.worksheet import Worksheet
    from ontomill.language.parsing.conllu import read_conllu
    from ontomill.model.project import load_project
    from ontomill.model.records import Text
    from ontomill.model.schema import load_schema

    def as_conllu(sentence: str) -> str:
        words = enumerate(sentence.split(), 1)
        return "".join(f"{n}\t{word}\t{word}\tX\t_\t_\t{n - 1}\tdep\t_\t_\n" for n, word in words) + "\n"

    project = load_project(folder)
    schema, parsed = load_schema(project), read_conllu("".join(map(as_conllu, sentences)), "en")
    started, memory = usage()
    gazetteer = Gazetteer(project, schema)
    gazetteer.begins_sought_name("a")  # loads the keys
    opened, _ = usage()
    matches = sum(1 for _ in find_listed(Worksheet(parsed, Text(parsed.text, "")), gazetteer))
    matched, memory_after = usage()
    return Figures(opened - started, memory_after - memory, matched - opened, matches)


def run_phrase_matcher(folder: Path, sentences: list[str]) -> Figures:
    import spacy
    from spacy.matcher import PhraseMatcher

    language = spacy.blank("en")
    document = language(" ".join(sentences))
    started, memory = usage()
    matcher = PhraseMatcher(language.vocab, attr="LOWER")
    for line in (folder / "known.tsv").read_text().splitlines()[1:]:
        names = [name for name in line.replace("\t", "|").split("|") if name]
        matcher.add(names[0], [language.make_doc(name) for name in names])
    opened, _ = usage()
    matches = len(matcher(document))
    matched, memory_after = usage()
    return Figures(opened - started, memory_after - memory, matched - opened, matches)


def main(entities: int = 200_000, aliases: int = 430_000) -> None:
    with TemporaryDirectory() as scratch:
        os.environ["ONTOMILL_CACHE"] = scratch
        sentences = invent(Path(scratch), entities, aliases)
        print(f"{entities:,} entities, {aliases:,} aliases, {sum(len(one.split()) for one in sentences):,} tokens")
        sides = {"index, first use": run_index, "index, cached": run_index, "PhraseMatcher": run_phrase_matcher}
        for title, side in sides.items():
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                figures = pool.submit(side, Path(scratch), sentences).result()
            print(
                f"{title:17} opens in {figures.open_seconds:5.2f} s, adds {figures.added_megabytes:4.0f} MB, "
                f"finds {figures.matches:,} names in {figures.match_seconds:.2f} s"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
