"""Learns fields and records as tree traversal patterns, with a disjunction where one pattern will not do."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from lxml.html import HtmlElement

from ontomill.wrappers.methods.record_examples import RecordScope, each_rule, record_scopes
from ontomill.wrappers.methods.registry import FieldExample, NoWrapperError, RecordsExample
from ontomill.wrappers.methods.ttp import selection
from ontomill.wrappers.methods.ttp.compilation import from_the_target, from_the_top
from ontomill.wrappers.methods.ttp.traversal import Feature, full_pattern, node_test
from ontomill.wrappers.page.document import TAIL, TEXT, Value, match_key, text_of
from ontomill.wrappers.page.xpaths import as_value, attribute_step, select, tag_test
from ontomill.wrappers.rules.base import FieldRule, RecordRule
from ontomill.wrappers.rules.fields import XPathRule
from ontomill.wrappers.rules.records import stands_in

MAX_DISJUNCTS = 8
_WITHIN = "descendant-or-self::"
_OVER_SIBLINGS = "(.|following-sibling::node()[position() < 25])/descendant-or-self::"

NodeKey = tuple[HtmlElement | None, str]
IsNegative = Callable[[Value], bool]
Writer = Callable[[str, Sequence[Feature]], str]


@dataclass(frozen=True, slots=True)
class Ttp:
    strategy: selection.Strategy

    def learn_field(self, examples: Sequence[FieldExample]) -> FieldRule:
        wanted = {example.document.root: {match_key(value.text) for value in example.values} for example in examples}

        def is_negative(value: Value) -> bool:
            """The labelled text in another place does no harm."""
            assert value.node is not None
            return bool(value.text) and match_key(value.text) not in wanted[value.node.getroottree().getroot()]

        values = [value for example in examples for value in example.values]
        return self._rule(values, list(wanted), is_negative, from_the_top)

    def learn_records(self, examples: Sequence[RecordsExample], columns: Sequence[str]) -> RecordRule:
        scopes, roots = record_scopes(examples), [example.document.root for example in examples]
        nodes = {scope.node for scope in scopes}
        targets = [Value("", scope.node) for scope in scopes]
        each = self._disjunction(targets, roots, lambda value: value.node not in nodes, from_the_top)
        return each_rule(each, scopes, columns, lambda name: self._column(name, scopes, roots))

    def _column(self, name: str, scopes: Sequence[RecordScope], roots: list[HtmlElement]) -> FieldRule:
        owners = {node: scope for scope in scopes for start in scope.run for node in start.iter()}
        axis = _OVER_SIBLINGS if any(scope.spills for scope in scopes) else _WITHIN

        def is_negative(value: Value) -> bool:
            scope = owners.get(value.node) if value.node is not None and value.text else None
            if scope is None or not stands_in(value, scope.run):
                return False
            return match_key(value.text) not in {match_key(cell.text) for cell in scope.cells.get(name, ())}

        values = [value for scope in scopes for value in scope.cells.get(name, ())]
        return self._rule(values, roots, is_negative, lambda test, features: axis + from_the_target(test, features))

    def _rule(self, values: list[Value], roots: list[HtmlElement], is_negative: IsNegative, write: Writer) -> FieldRule:
        whole = [value for value in values if value.text == value.context or value.text not in value.context]
        if 2 * len(whole) <= len(values):
            raise NoWrapperError(
                "a tree pattern selects whole nodes, and the value is part of a text. Use plr or auto."
            )
        is_link = any(value.text != value.context for value in whole)

        def is_wrong(value: Value) -> bool:
            return value not in places and is_negative(value)

        places = {Value(value.context, value.node, value.part) for value in whole}
        return XPathRule(xpath=self._disjunction(_as_nodes(whole), roots, is_wrong, write), absolute=is_link)

    def _disjunction(
        self, targets: list[Value], roots: list[HtmlElement], is_negative: IsNegative, write: Writer
    ) -> str:
        """Targets that share too little to rule out every negative are split into kinds that share more."""
        paths: list[str] = []
        pending = [(group, 1) for group in _grouped(targets, _KINDS[0])]
        while pending and len(paths) < MAX_DISJUNCTS:
            group, depth = pending.pop(0)
            ending = f"/{attribute_step(group[0].part[1:])}" if group[0].part.startswith("@") else ""
            features, is_precise = self._minimised(group, ending, roots, is_negative)
            splits = ((_grouped(group, kind), finer) for finer, kind in enumerate(_KINDS[depth:], depth + 1))
            parts, finer = next(((parts, finer) for parts, finer in splits if len(parts) > 1), ([], depth))
            if is_precise or not parts or len(paths) + len(pending) + len(parts) > MAX_DISJUNCTS:
                paths.append(write(node_test(group[0]), features) + ending)
            else:
                pending += [(part, finer) for part in parts]
        return " | ".join(dict.fromkeys(paths))

    def _minimised(
        self, targets: list[Value], ending: str, roots: list[HtmlElement], is_negative: IsNegative
    ) -> tuple[list[Feature], bool]:
        def selected(predicate: str) -> Iterator[object]:
            expression = f"descendant::{node_test(targets[0])}{predicate}{ending}"
            return (item for root in roots for item in select(expression, root))

        negatives = [value for value in map(as_value, selected("")) if is_negative(value)]
        bits = {_key(value): 1 << number for number, value in enumerate(negatives)}

        @cache
        def passing(feature: Feature) -> int:
            return sum(bits.get(_key_of_item(item), 0) for item in selected(f"[{feature.predicate}]"))

        left = (1 << len(negatives)) - 1
        chosen = self.strategy(full_pattern(targets), passing, left)
        for feature in chosen:
            left &= passing(feature)
        return chosen, not left


def _key(value: Value) -> NodeKey:
    return value.node, value.part


def _key_of_item(item: object) -> NodeKey:
    """Spares the work of reading an element's text."""
    return _key(Value("", item) if isinstance(item, HtmlElement) else as_value(item))


def _as_nodes(values: list[Value]) -> list[Value]:
    """A text that is all of its element's text stands for the element."""
    return [
        Value(value.text, holder)
        if value.part in (TEXT, TAIL) and (holder := value.element) is not None and text_of(holder) == value.text
        else value
        for value in values
    ]


def _sort_of(target: Value) -> Hashable:
    return node_test(target), target.part if target.part.startswith("@") else ""


def _path_of(target: Value) -> Hashable:
    assert target.element is not None
    return tuple((tag_test(node), node.get("class")) for node in (target.element, *target.element.iterancestors()))


def _place_of(target: Value) -> Hashable:
    assert target.node is not None
    return target.part, sum(1 for _ in target.node.itersiblings(preceding=True))


_KINDS: tuple[Callable[[Value], Hashable], ...] = (_sort_of, _path_of, _place_of, _key)


def _grouped(targets: list[Value], kind_of: Callable[[Value], Hashable]) -> list[list[Value]]:
    groups: dict[Hashable, list[Value]] = {}
    for target in targets:
        groups.setdefault(kind_of(target), []).append(target)
    return sorted(groups.values(), key=len, reverse=True)


BIASED, FORWARD = Ttp(selection.biased), Ttp(selection.forward)
BACKWARD, HEURISTIC = Ttp(selection.backward), Ttp(selection.heuristic)
