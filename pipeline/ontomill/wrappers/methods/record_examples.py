"""What the tree-based methods share when they learn records: each record's nodes, and the rule's frame."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from lxml.html import HtmlElement

from ontomill.wrappers.methods.registry import NoWrapperError, RecordsExample, need_nodes
from ontomill.wrappers.page.document import TAIL, Value
from ontomill.wrappers.rules.base import FieldRule
from ontomill.wrappers.rules.records import EachRule, sibling_run, stands_in


@dataclass(frozen=True, slots=True)
class RecordScope:
    node: HtmlElement
    cells: Mapping[str, tuple[Value, ...]]
    run: set[HtmlElement]  # the node, and its siblings if the list's records run over several
    spills: bool  # a value stands outside the node


def record_scopes(examples: Sequence[RecordsExample]) -> list[RecordScope]:
    need_nodes(examples)
    records = [record for example in examples for record in example.records]
    starts = {record.node for record in records}
    spills = any(
        not stands_in(value, {record.node}) or (value.part == TAIL and value.node is record.node)
        for record in records
        for values in record.cells.values()
        for value in values
    )
    return [
        RecordScope(record.node, record.cells, sibling_run(record.node, starts) if spills else {record.node}, spills)
        for record in records
    ]


def each_rule(
    each: str, scopes: Sequence[RecordScope], names: Sequence[str], learn_column: Callable[[str], FieldRule]
) -> EachRule:
    """Leaves out the columns that cannot be learned, unless none can."""
    columns, reasons = {}, []
    for name in names:
        try:
            columns[name] = learn_column(name)
        except NoWrapperError as error:
            reasons.append(f"'{name}': {error}")
    if not columns:
        raise NoWrapperError(" ".join(reasons))
    repeated = tuple(name for name in columns if any(len(scope.cells.get(name, ())) > 1 for scope in scopes))
    return EachRule(each=each, siblings=scopes[0].spills, columns=columns, repeated=repeated)
