"""Learns PLR wrappers (Yamada, Ikeda, Hirokawa): a path selects a node, and two delimiters cut the value out."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from lxml.html import HtmlElement

from ontomill.wrappers.methods.record_examples import RecordScope, each_rule, record_scopes
from ontomill.wrappers.methods.registry import FieldExample, NoWrapperError, RecordsExample
from ontomill.wrappers.page.document import ELEMENT, Value, lineage, match_key, text_of
from ontomill.wrappers.page.xpaths import attribute_step, can_quote, literal, select_elements, select_values, tag_test
from ontomill.wrappers.rules.base import FieldRule, RecordRule
from ontomill.wrappers.rules.cuts import Cut, cuts_for
from ontomill.wrappers.rules.fields import AllRule, PlrRule
from ontomill.wrappers.rules.records import stands_in

MAX_PATHS = 4  # in one field's rule
MAX_CUTS = 8  # tried on one path
MAX_CUT_EXAMPLES = 20
MAX_ROW_LENGTH = 300  # of an ancestor's text, for a caption in it to serve as a delimiter
MAX_LEVELS_UP = 3
MAX_STRAYS = 20


@dataclass(frozen=True, slots=True)
class _Task:
    scope: HtmlElement
    values: Sequence[Value]
    keep: Callable[[list[Value]], list[Value]] = list


def learn_field(examples: Sequence[FieldExample]) -> FieldRule:
    return _learn([_Task(example.document.root, example.values) for example in examples])


def learn_records(examples: Sequence[RecordsExample], columns: Sequence[str]) -> RecordRule:
    scopes = record_scopes(examples)
    nodes = {scope.node for scope in scopes}
    lines = [[scope.node, *scope.node.iterancestors()][-2::-1] for scope in scopes]
    kinds = [list(_paths(group, "")) for group in _by_tags(lines)[:MAX_PATHS]]

    def strays(path: str) -> list[HtmlElement]:
        selected = (node for example in examples for node in select_elements(path, example.document.root))
        return [node for node in selected if node not in nodes]

    each = " | ".join(min(paths, key=lambda path: len(strays(path))) for paths in kinds)
    others = strays(each)[:MAX_STRAYS]
    return each_rule(each, scopes, columns, lambda name: _learn([_cell_task(scope, name) for scope in scopes], others))


def _cell_task(scope: RecordScope, name: str) -> _Task:
    wanted = scope.cells.get(name, ())

    def keep(values: list[Value]) -> list[Value]:
        own = [value for value in values if stands_in(value, scope.run)]
        return own if len(wanted) > 1 else own[:1]

    return _Task(scope.node, wanted, keep)


def _learn(tasks: Sequence[_Task], strays: Sequence[HtmlElement] = ()) -> FieldRule:
    """Sequential covering: each further path and pair of delimiters must make up for more than it spoils.

    `strays` are on the records' path but no records, such as a header row. A column should find nothing in them.
    """
    rules = sorted(_candidates(tasks), key=lambda rule: sum(bool(_apply(rule, node)) for node in strays))
    candidates = {rule: [_apply(rule, task.scope) for task in tasks] for rule in rules}
    chosen: list[tuple[str, Cut]] = []

    def errors(rules: list[tuple[str, Cut]]) -> int:
        found = (
            task.keep([value for rule in rules for value in candidates[rule][at]]) for at, task in enumerate(tasks)
        )
        return sum(len(_keys(values) ^ _keys(task.values)) for task, values in zip(tasks, found, strict=True))

    while candidates and len(chosen) < MAX_PATHS:
        best = min(candidates, key=lambda rule: errors([*chosen, rule]))
        if errors([*chosen, best]) >= errors(chosen):
            break
        chosen.append(best)
    if not chosen:
        raise NoWrapperError("no path and delimiters take the values and little else. Try auto.")
    parts = tuple(PlrRule(xpath=path, **cut._asdict()) for path, cut in chosen)
    return parts[0] if len(parts) == 1 else AllRule(rules=parts)


def _apply(rule: tuple[str, Cut], scope: HtmlElement) -> list[Value]:
    return rule[1].apply(select_values(rule[0], scope))


def _keys(values: Sequence[Value]) -> set[str]:
    return {match_key(value.text) for value in values}


def _candidates(tasks: Sequence[_Task]) -> Iterator[tuple[str, Cut]]:
    """The most general first: paths of tags, then with classes, and only then with positions."""
    groups: dict[tuple[str, ...], list[tuple[list[HtmlElement], str, list[str]]]] = {}
    for task in tasks:
        for value in task.values:
            for line, ending, context in _holders(value, task.scope):
                together = [other.text for other in task.values if other.text in context]
                key = (_axis(line, task.scope), ending, *map(tag_test, line))
                groups.setdefault(key, []).append((line, context, together))
    ranked = []
    for (axis, ending, *_), members in groups.items():
        cuts = Counter(cut for _, context, texts in members[:MAX_CUT_EXAMPLES] for cut in cuts_for(context, texts))
        for rank, path in enumerate(_paths([line for line, _, _ in members], axis)):
            whole = "/".join(filter(None, (path, ending))) or "."
            ranked += [(rank // 2, cut.risk, rank, whole, cut) for cut, _ in cuts.most_common(MAX_CUTS)]
    return iter(dict.fromkeys((path, cut) for *_, path, cut in sorted(ranked)))


def _holders(value: Value, scope: HtmlElement) -> Iterator[tuple[list[HtmlElement], str, str]]:
    """Nodes whose text has the value: the way down to each, a last step, and that text."""
    assert value.element is not None
    line = lineage(value.element, scope)[::-1]
    if value.part.startswith("@"):
        yield line, attribute_step(value.part[1:]), value.context
        return
    if value.part != ELEMENT:
        is_loose = value.element is scope.getparent()
        yield line, "following-sibling::text()" if is_loose else "text()", value.context
    for up in range(min(MAX_LEVELS_UP, len(line) + 1)):
        above = line[: len(line) - up]
        text = text_of(above[-1] if above else scope)
        if value.text in text and (not up or len(text) <= MAX_ROW_LENGTH):
            yield above, "", text


def _axis(line: list[HtmlElement], scope: HtmlElement) -> str:
    return "following-sibling::" if line and line[0].getparent() is not scope else ""


def _by_tags(lines: list[list[HtmlElement]]) -> list[list[list[HtmlElement]]]:
    groups: dict[tuple[object, ...], list[list[HtmlElement]]] = {}
    for line in lines:
        groups.setdefault(tuple(node.tag for node in line), []).append(line)
    return sorted(groups.values(), key=len, reverse=True)


def _paths(lines: list[list[HtmlElement]], axis: str) -> Iterator[str]:
    """The lines have the same tags. A step keeps a class or a position only where they all agree."""
    levels = list(zip(*lines, strict=True))
    for tests in ((), (_class_test,), (_position_test,)):
        steps = []
        for nodes in levels:
            agreed = (found.pop() for test in tests if len(found := set(map(test, nodes))) == 1)
            steps.append(tag_test(nodes[0]) + "".join(agreed))
        yield axis + "/".join(steps)


def _class_test(node: HtmlElement) -> str:
    name = node.get("class")
    return f"[@class={literal(name)}]" if name and can_quote(name) else ""


def _position_test(node: HtmlElement) -> str:
    test = tag_test(node)
    return f"[{sum(test in ('*', other.tag) for other in node.itersiblings(preceding=True)) + 1}]"
