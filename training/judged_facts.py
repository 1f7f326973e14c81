"""The facts that the built-in rules find in labelled text, each with whether it is right."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ontomill.formats.tables import read_table
from ontomill.language.analyser import Analyser
from ontomill.language.evaluation.gold import GoldText, Span, read_gold, read_meanings
from ontomill.language.evaluation.scores import overlaps
from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.grammar.nodes import Node
from ontomill.language.grammar.quotations import Quotations
from ontomill.language.rules.background import Background
from ontomill.language.rules.findings import Finding, select
from ontomill.language.rules.signs import signs
from ontomill.model.project import Project
from ontomill.model.records import Status, Text
from ontomill.model.schema import load_schema
from ontomill.model.vocabulary import local_name

# The properties that a set labels, each with the labels that make a fact right. ^ reverses a label.
KNOWLEDGENET = {
    "worksFor,memberOf": "EMPLOYEE_OR_MEMBER_OF",
    "chiefExecutiveOf": "^CEO",
    "politicalAffiliation": "POLITICAL_AFFILIATION",
    "educatedAt": "EDUCATED_AT",
    "spouseOf": "SPOUSE",
    "childOf": "CHILD_OF",
    "bornIn": "PLACE_OF_BIRTH",
    "livesIn": "PLACE_OF_RESIDENCE",
    "nationality": "NATIONALITY",
    "birthDate": "DATE_OF_BIRTH",
    "deathDate": "DATE_OF_DEATH",
    "headquarteredIn": "HEADQUARTERS",
    "subsidiaryOf": "SUBSIDIARY_OF",
    "foundedBy": "FOUNDED_BY",
    "foundingDate": "DATE_FOUNDED",
}
# Jobs and residences are left out: Wikidata records few of those that a text states.
REDOCRED = {
    "politicalAffiliation": "P102",
    "educatedAt": "P69",
    "spouseOf": "P26",
    "childOf": "P22 P25 ^P40",
    "bornIn": "P19",
    "nationality": "P27",
    "birthDate": "P569",
    "deathDate": "P570",
    "basedIn": "P159 P131 P17 P276 P495 P740 P1001",
    "subsidiaryOf": "P749 P127 P361 ^P355",
    "foundedBy": "P112",
    "foundingDate": "P571",
    "subRegionOf": "P131 P17 P30 P361 P706 ^P150",
}


class Found(NamedTuple):
    finding: Finding
    signs: frozenset[str]
    subject: list[Span]  # this mention first, then the others of its entity
    object: list[Span]

    @property
    def property(self) -> str:
        return local_name(self.finding.rule.term)


class Judged(NamedTuple):
    rule: str
    signs: frozenset[str]
    confidence: float
    is_right: bool


class Reader:
    def __init__(self) -> None:
        project = Project(threshold=0, languages=("en", "de"))
        self.schema = load_schema(project)
        self._analyser = Analyser(project, self.schema, None)
        self.rules = self._analyser.rules

    def facts(self, text: Text) -> Iterator[Found]:
        """Those that are said to be true, now or once."""
        (parsed,) = self._analyser.parse([text])
        mentions = self._analyser.find_mentions(parsed, text)
        analysed = AnalysedText(parsed, mentions, self.schema, self.rules.cues(text.language))

        def spans(node: Node) -> list[Span]:
            same = (each for each in analysed.mentions if node.entity and each.entity == node.entity)
            return [(node.start, node.end), *((each.start, each.end) for each in same)]

        quotations, background = Quotations(parsed.text), Background.of(analysed.sentences, analysed.cues)
        for sentence in analysed.sentences:
            for finding in select(self.rules.find(sentence, text.language, quotations, background), self.schema):
                ends = finding.roles.values()
                is_named = all(node.entity or "form=value" in node.features for node in ends)
                if is_named and not finding.rule.is_event and finding.status in (Status.ASSERTED, Status.FORMER):
                    yield Found(finding, signs(finding.rule, finding.match, sentence), *map(spans, ends))


def judged(found: Found, is_right: bool) -> Judged:
    return Judged(found.finding.rule.name, found.signs, found.finding.confidence, is_right)


def by_gold(path: Path, labels: Mapping[str, str], reader: Reader) -> Iterator[Judged]:
    """For a set that labels every fact of its properties."""
    meanings = read_meanings([f"{names}={names}" for names in labels], reader.schema)
    written = {name: its.split() for names, its in labels.items() for name in names.split(",")}
    for text in read_gold(path, reader.schema, "en", meanings).texts:
        for found in reader.facts(text.text):
            above = (written.get(local_name(iri)) for iri in reader.schema.superproperties(found.finding.rule.term))
            own = written.get(found.property) or next(filter(None, above), [])
            if own and (text.annotated is None or own[0].removeprefix("^") in text.annotated):
                yield judged(found, _is_labelled(found, own, text))


def _is_labelled(found: Found, labels: list[str], text: GoldText) -> bool:
    forward = [(fact.subject, fact.object) for fact in text.facts if fact.label in labels]
    backward = [(fact.object, fact.subject) for fact in text.facts if f"^{fact.label}" in labels]
    backward += [pair[::-1] for pair in forward] if found.property == "spouseOf" else []
    return any(
        overlaps(found.subject, first) and overlaps(found.object, second) for first, second in forward + backward
    )


def by_verdicts(path: Path, data: Path, reader: Reader) -> Iterator[Judged]:
    """For a table of verdicts on single facts. One that the rules no longer find is passed over."""
    verdicts: dict[tuple[str, str, str], dict[tuple[str, ...], bool]] = defaultdict(dict)
    for cells in (row.cells for row in read_table(path, ["set"])):
        fact = cells["subject"], cells["property"], cells["object"]
        verdicts[cells["set"], cells["language"], cells["id"]][fact] = cells["right"] == "yes"
    for name, language in sorted({key[:2] for key in verdicts}):
        with gzip.open(data / name / "train.jsonl.gz", "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                own = verdicts.pop((name, language, record["id"]), {})
                for found in reader.facts(Text(record["text"], record["id"], language)) if own else ():
                    if (verdict := own.get(key_of(found))) is not None:
                        yield judged(found, verdict)


def key_of(found: Found) -> tuple[str, str, str]:
    return "{}-{}".format(*found.subject[0]), found.property, "{}-{}".format(*found.object[0])
