"""Learns the rule for a list page: first the records' nodes, then each column within them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ontomill.wrappers.learning.alignment import ListCase
from ontomill.wrappers.learning.cases import Case
from ontomill.wrappers.methods.auto.covering import FieldSearch
from ontomill.wrappers.methods.auto.fields import learn_side_by_side
from ontomill.wrappers.methods.auto.record_nodes import RecordNodes, learn_record_nodes
from ontomill.wrappers.methods.auto.search import Effort
from ontomill.wrappers.methods.auto.unlabelled import UNLABELLED_MARGIN, best_for_column
from ontomill.wrappers.methods.registry import NoWrapperError, RecordsExample
from ontomill.wrappers.page.document import Document, match_key
from ontomill.wrappers.page.xpaths import select_elements
from ontomill.wrappers.rules.base import Record, RecordRule
from ontomill.wrappers.rules.records import EachRule, ZipRule, sibling_run, stands_in
from ontomill.wrappers.verification.profiles import Profile

MAX_COLUMN_CASES = 60  # records that a column is learned from; more add time and no accuracy
POOR_SHARE = 0.8  # of the labelled cells; below it, the records may be interleaved


@dataclass(frozen=True, slots=True)
class LearnedList:
    rule: RecordRule
    choices: dict[str, str]  # for each column, the kind of rule and why


_Row = dict[str, Case]  # none for a column whose value is not within the record's node


def learn_list(pages: Sequence[ListCase], effort: Effort, unlabelled: Sequence[Document] = ()) -> LearnedList:
    names = list(dict.fromkeys(name for page in pages for record in page.records for name in record))
    repeated = [name for name in names if any(len(row.get(name, ())) > 1 for page in pages for row in page.records)]
    nodes = learn_record_nodes(pages, effort)
    rows = [] if nodes is None else [row for page in pages for row in _rows(page, nodes, names, repeated)]
    sample = rows[:: -(-len(rows) // MAX_COLUMN_CASES) or 1]
    cases = {name: _cases_of(name, rows, sample) for name in names}
    learned = learn_side_by_side(cases, replace(effort, margin=UNLABELLED_MARGIN) if unlabelled else effort)
    if nodes is None or not learned:
        raise NoWrapperError(
            "no part of the page holds each record once. Check that a record's values belong together."
        )
    columns = {name: field.hypotheses[0].rule for name, field in learned.items()}
    kept = tuple(name for name in repeated if name in columns)
    each = EachRule(each=nodes.xpath, siblings=nodes.siblings, columns=columns, repeated=kept)
    chosen = {
        name: best_for_column(field.hypotheses, column_profile(pages, name), unlabelled, each, name)
        for name, field in learned.items()
    }
    each = each.model_copy(update={"columns": {name: best.rule for name, best in chosen.items()}})
    rule: RecordRule = _without_strays(each, pages)
    if reproduced_share(rule, pages) < POOR_SHARE and (zipped := _zipped(pages, names, effort)):
        rule = max(rule, zipped, key=lambda candidate: reproduced_share(candidate, pages))
    choices = {name: best.explain() for name, best in chosen.items() if isinstance(rule, EachRule)}
    return LearnedList(rule, choices)


def with_column(rule: EachRule, pages: Sequence[ListCase], name: str) -> EachRule:
    """Learns one more column from some of the records, within the nodes that the rule takes for records."""
    rows = [row for page in pages for row in _rows(page, RecordNodes(rule.each, rule.siblings), [name], [])]
    cases = [row[name] for row in rows if name in row][:MAX_COLUMN_CASES]
    learned = learn_side_by_side({name: cases}, Effort()) if any(case.places for case in cases) else {}
    added = {column: field.hypotheses[0].rule for column, field in learned.items()}
    return rule.model_copy(update={"columns": {**rule.columns, **added}})


def column_profile(pages: Sequence[ListCase], name: str) -> Profile:
    return Profile.of([[places[0].text for places in row.get(name, ())] for page in pages for row in page.records])


def _rows(page: ListCase, hypothesis: RecordNodes, names: list[str], repeated: list[str]) -> list[_Row]:
    nodes = select_elements(hypothesis.xpath, page.index.document.root)
    spans, starts, rows = page.spans(nodes, hypothesis.siblings), set(nodes), []
    for number, (record, _) in sorted(page.assign(spans).items()):
        node, (start, end), cells = nodes[number], spans[number], page.records[record]
        run = sibling_run(node, starts) if hypothesis.siblings else None
        data = frozenset(match_key(places[0].text) for values in cells.values() for places in values)
        cases = {}
        for name in names:
            values = [[at for at in places if start <= page.index.position(at) < end] for places in cells.get(name, ())]
            if all(values):
                cases[name] = Case(page.index, node, values, name not in repeated, run, data=data)
        rows.append(cases)
    return rows


def _cases_of(name: str, rows: list[_Row], sample: list[_Row]) -> list[Case]:
    """The sample's cases, with a few that have the column and a few that lack it, however rare either is."""
    every = [row[name] for row in rows if name in row]
    rare = [case for filled in (True, False) for case in [case for case in every if bool(case.places) == filled][:3]]
    return list(dict.fromkeys([*(row[name] for row in sample if name in row), *rare]))


def _without_strays(rule: EachRule, pages: Sequence[ListCase]) -> EachRule:
    """Requires a column that every labelled record has, if that leaves out headings and the like."""
    always = [name for name in rule.columns if all(name in record for page in pages for record in page.records)]
    found = [record for page in pages for record in rule.find(page.index.document)]
    lacking = Counter(name for record in found for name in always if name not in record)
    for name, _ in lacking.most_common():
        stricter = rule.model_copy(update={"required": (name,)})
        if reproduced_share(stricter, pages) >= reproduced_share(rule, pages):
            return stricter
    return rule


def _zipped(pages: Sequence[ListCase], names: list[str], effort: Effort) -> ZipRule | None:
    def case(page: ListCase, name: str) -> Case:
        values = [places for record in page.records for places in record.get(name, ())]
        return Case(page.index, page.index.document.root, values)

    found = {name: FieldSearch([case(page, name) for page in pages], name).hypotheses(effort) for name in names}
    return ZipRule(columns={name: best[0].rule for name, best in found.items()}) if all(found.values()) else None


def reproduced_share(rule: RecordRule, pages: Sequence[ListCase]) -> float:
    """The share of the labelled cells that the rule gives, each in a record with the others of its own."""
    hits = total = 0
    for page in pages:
        free = [_cell_keys(record) for record in rule.find(page.index.document)]
        for record in page.records:
            wanted = _cell_keys({name: [places[0] for places in values] for name, values in record.items()})
            total += len(wanted)
            best = wanted if wanted in free else max(free, key=lambda found: len(found & wanted), default=None)
            if best is not None and best & wanted:
                hits += len(best & wanted)
                free.remove(best)
    return hits / total


def goes_on(rule: RecordRule, page: RecordsExample) -> bool:
    """Whether the labelled list has more records. Look-alikes outside it, as in a footer, are not of the list."""
    first, last = page.records[0].node, page.records[-1].node
    above_first = set(first.iterancestors())
    holder = next((node for node in last.iterancestors() if node in above_first), last)
    cells = (next(iter(record.values()))[0] for record in rule.find(page.document))
    return sum(stands_in(cell, {holder}) for cell in cells) > len(page.records)


def _cell_keys(record: Record) -> set[tuple[str, str]]:
    return {(name, match_key(value.text)) for name, values in record.items() for value in values}
