"""Learns the XPath that selects one node for each record."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from lxml.html import HtmlElement

from ontomill.wrappers.learning.alignment import ListCase
from ontomill.wrappers.learning.cases import MISS_RISK, Tally
from ontomill.wrappers.methods.auto.patterns.clues import attribute_marks
from ontomill.wrappers.methods.auto.patterns.narrowing import narrower_nodes
from ontomill.wrappers.methods.auto.patterns.pattern import Clue, Pattern, Readout, Step
from ontomill.wrappers.methods.auto.patterns.seeds import STEP_RISK, Target, anchored_seeds
from ontomill.wrappers.methods.auto.patterns.targets import likeliest
from ontomill.wrappers.methods.auto.search import Effort, Trial, search
from ontomill.wrappers.page.document import Value
from ontomill.wrappers.page.xpaths import select_elements, tag_test

MAX_LAYOUTS = 3  # of records on one page, such as featured and plain
MAX_SEED_PLACES = 4
MAX_LEVELS_ABOVE = 5  # above the smallest element that holds a record
MAX_COMPARED_ELEMENTS = 100
MAX_RUN = 12  # siblings in one record
SIBLINGS_RISK = 1.0
STRAY_RISK = 1.2
UNLABELLED_RISK = 0.2  # for nodes that go on, in kind, after the last record: the user may have stopped early
LONE_RISK = 1.5  # a list has several records
FEW_RECORDS = 10
ALIKE_SHARE = 0.4  # of their kinds of element, that two records have in common

Selection = tuple[tuple[HtmlElement, ...], ...]  # on each page


@dataclass(frozen=True, slots=True)
class RecordNodes:
    xpath: str
    siblings: bool


def learn_record_nodes(cases: Sequence[ListCase], effort: Effort) -> RecordNodes | None:
    best = _search(cases, effort)
    if best is None:
        return None
    nodes = RecordNodes(best.pattern.xpath, best.pattern.siblings)
    for _ in range(MAX_LAYOUTS - 1):
        rest = [replace(case, records=records) for case in cases if (records := _left_out(case, nodes))]
        other = _search(rest, effort) if rest else None
        if other is None:
            break
        both = RecordNodes(f"{nodes.xpath} | {other.pattern.xpath}", nodes.siblings)
        before, after = (_judge(cases, _selected(cases, one.xpath), one.siblings).risk for one in (nodes, both))
        if after + other.pattern.risk >= before:
            break
        nodes = both
    return nodes


def _left_out(case: ListCase, nodes: RecordNodes) -> list[dict[str, Sequence[Sequence[Value]]]]:
    spans = case.spans(select_elements(nodes.xpath, case.index.document.root), nodes.siblings)
    placed = {record for record, count in case.assign(spans).values() if 2 * count > len(case.positions[record])}
    return [dict(record) for number, record in enumerate(case.records) if number not in placed]


def _search(cases: Sequence[ListCase], effort: Effort) -> Trial | None:
    known: dict[object, Tally] = {}

    def verdict_on(pattern: Pattern) -> Tally:
        selected = _selected(cases, pattern.xpath)
        if (key := (selected, pattern.siblings)) not in known:
            known[key] = _judge(cases, selected, pattern.siblings)
        return known[key]

    def narrow(trial: Trial) -> Iterator[Pattern]:
        return narrower_nodes(trial.pattern, trial.verdict.strays, "", len(trial.pattern.steps) - 1)

    seeds = (seed for case in cases if case.records for seed in _seeds(case))
    return next(iter(search(seeds, verdict_on, narrow, effort)), None)


def _selected(cases: Sequence[ListCase], xpath: str) -> Selection:
    return tuple(tuple(select_elements(xpath, case.index.document.root)) for case in cases)


def _judge(cases: Sequence[ListCase], selected: Selection, siblings: bool) -> Tally:
    verdict = Tally()
    for case, nodes in zip(cases, selected, strict=True):
        assigned = case.assign(case.spans(nodes, siblings))
        hits = sum(count / len(case.positions[record]) for record, count in assigned.values())
        unlabelled = _continuation(nodes, max(assigned)) if assigned else set()
        strays = [node for number, node in enumerate(nodes) if number not in assigned and node not in unlabelled]
        verdict.hits += hits
        verdict.missed += len(case.records) - hits
        verdict.surplus += len(strays)
        verdict.strays += [Value("", node) for node in strays]
        verdict.extra_risk += STRAY_RISK * math.sqrt(len(strays)) + UNLABELLED_RISK * bool(unlabelled)
        # A cell that is lost from one of three records stands for many on the rest of the site.
        verdict.extra_risk += (
            MISS_RISK * (len(case.records) - hits) * max(0, FEW_RECORDS / (len(case.records) or 1) - 1)
        )
        verdict.extra_risk += LONE_RISK * (len(nodes) == 1) / len(cases)
        # A needless start cuts a run short, so a narrower pattern may hold more.
        verdict.reach += len(assigned) if siblings else hits
    return verdict


def _continuation(nodes: Sequence[HtmlElement], last: int) -> set[HtmlElement]:
    home, kinds = _home(nodes[last]), _kinds(nodes[last])
    later = (node for node in nodes[last + 1 :] if _home(node) == home)
    return {node for node in later if len(kinds & (own := _kinds(node))) >= ALIKE_SHARE * len(kinds | own)}


def _home(node: HtmlElement) -> list[object]:
    return [_kind(ancestor) for ancestor in islice(node.iterancestors(), 3)]


def _kinds(node: HtmlElement) -> set[object]:
    return {node.tag, *map(_kind, islice(node.iterdescendants(), MAX_COMPARED_ELEMENTS))}


def _kind(node: HtmlElement) -> object:
    return node.tag, *node.get("class", "").split()[:1]


def _seeds(case: ListCase) -> Iterator[Pattern]:
    count = len(case.records)
    fullest = max(range(count), key=lambda record: len(case.positions[record]))
    starts = (start for record in sorted({0, count // 2, count - 1, fullest}) for start in _starts(case, record))
    root = case.index.document.root
    for node, siblings in dict.fromkeys(starts):
        parent = node.getparent()
        if parent is None:
            continue
        target = Target(Value("", node), parent, root, (Step(tag_test(node), node),), Readout(), STEP_RISK)
        direct = replace(target, ending=(), risk=0)
        anywhere = Step(f"descendant::{tag_test(node)}", node)
        marked = (direct.pattern([anywhere.where(test)], risk, clue) for test, risk, clue in attribute_marks(node, ""))
        for seed in (*marked, direct.pattern([anywhere], 2.0, Clue.NONE), *anchored_seeds(target, "")):
            yield replace(seed, siblings=siblings, risk=seed.risk + SIBLINGS_RISK * siblings)


def _starts(case: ListCase, record: int) -> Iterator[tuple[HtmlElement, bool]]:
    """Nodes that may be this record's, and whether the record would run on over their siblings."""
    spans, size = case.index.spans, len(case.positions[record])
    rarest = min((places for values in case.records[record].values() for places in values), key=len)
    for place in likeliest(rarest)[:MAX_SEED_PLACES]:
        assert place.node is not None
        line = [place.node, *place.node.iterancestors()]
        covered = [case.coverage(record, spans[node]) for node in line]
        smallest = covered.index(max(covered))
        yield from ((node, False) for node in line[smallest : smallest + MAX_LEVELS_ABOVE])
        if smallest:
            below = line[smallest - 1]
            if 2 * covered[smallest - 1] > size:
                yield from ((node, False) for node in line[covered.index(covered[smallest - 1]) : smallest])
            earlier = islice(below.itersiblings(preceding=True), MAX_RUN)
            yield from (
                (node, True) for node in (below, *earlier) if node is below or case.coverage(record, spans[node])
            )
