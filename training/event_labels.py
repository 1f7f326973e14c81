"""Reads the labels in training/events/, which training/README.md describes."""

import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path

from ontomill.language.learning.events.labelled import LabelledEvent, LabelledText, Span
from ontomill.model.records import Factuality

FOLDER = Path(__file__).with_name("events")
ROLES = dict(zip("aoymsnpd", ("actor", "affected", "party", "matter", "sum", "count", "place", "date"), strict=True))
MARKS = {"+": Factuality.PLANNED, "?": Factuality.HEDGED, "!": Factuality.NEGATED}
BREAK = "\n\n"


def labelled_texts(language: str, corpora: Path) -> Iterator[LabelledText]:
    for path in sorted((FOLDER / language).glob("*.jsonl")):
        with gzip.open(corpora / path.stem / "train.jsonl.gz", "rt", encoding="utf-8") as lines:
            corpus = {record["id"]: record for record in map(json.loads, lines)}
        for record in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            text = BREAK.join(corpus[record["id"]][field][start:end] for field, start, end in record["passages"])
            yield LabelledText(text, tuple(map(_by_offsets, record["events"])))
    for path in sorted((FOLDER / language).glob("*.txt")):
        for article in re.split(r"(?m)^#\n", path.read_text(encoding="utf-8")):
            if article.strip():
                yield written_text(article, style=path.stem.partition("-")[0])


def _by_offsets(row: list) -> LabelledEvent:
    head, start, end, *roles = row
    return _event(head, (start, end), [(ROLES[role], (first, last)) for role, first, last in roles])


def written_text(article: str, style: str) -> LabelledText:
    text, start, events = "", 0, []
    for line in article.splitlines():
        if not line.startswith(">"):
            start = len(text) + len(BREAK) * bool(text)
            text += BREAK * bool(text) + line
        else:
            (head, _, word), *roles = (part.strip().partition(" ") for part in line[1:].split("|"))
            trigger = find_words(word, text, start)
            spans = [(ROLES[role], find_words(words, text, start, trigger[0])) for role, _, words in roles]
            events.append(_event(head, trigger, spans))
    return LabelledText(text, tuple(events), style)


def find_words(words: str, text: str, start: int, near: int = 0) -> Span:
    """`words@2` is their second occurrence; otherwise the nearest whole one is meant."""
    words, _, number = words.rpartition("@") if re.search(r"@\d$", words) else (words, "", "")
    whole = list(re.compile(rf"(?<!\w){re.escape(words)}(?!\w)").finditer(text, start))
    spans = [match.span() for match in whole or re.compile(re.escape(words)).finditer(text, start)]
    return spans[min(int(number), len(spans)) - 1] if number else min(spans, key=lambda span: abs(span[0] - near))


def _event(head: str, trigger: Span, roles: list[tuple[str, Span]]) -> LabelledEvent:
    name, number, marks = re.split(r"(\d+|(?<=[a-z])(?![A-Za-z\d]))", head, maxsplit=1)
    factuality = next((MARKS[mark] for mark in marks if mark in MARKS), Factuality.ASSERTED)
    return LabelledEvent(name, trigger, tuple(roles), factuality, name + number if number else None, "~" in marks)
