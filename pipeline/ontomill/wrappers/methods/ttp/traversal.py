"""The full pattern: cursors walk from every labelled node in step, and what they all see becomes a feature."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from lxml.html import HtmlElement

from ontomill.wrappers.page.document import TAIL, TEXT, Value
from ontomill.wrappers.page.xpaths import can_quote, is_name, literal, normalize_space, tag_test

MAX_LEVELS = 30
MAX_SIBLINGS = 6  # on each side of a node
MAX_GAP = 4  # nodes that a cursor may pass over
MAX_DESCENT = 4
MAX_DESCENDANTS = 12  # of one sibling
MAX_TEXT = 60
MAX_FEATURES = 600
TEXT_TEST = "text()"
ROW_TO_TABLE = "ancestor::table[1]"  # A browser puts a `tbody` between the two, and lxml does not.

Edges = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Feature:
    """A test on the node that is reached by going up from the target, and then across siblings."""

    up: Edges  # such as ("parent::td", "ancestor::table")
    across: Edges = ()  # such as ("preceding-sibling::td[1]",)
    test: str = ""  # none: the node is there

    @property
    def predicate(self) -> str:
        path = "/".join((*self.up, *self.across))
        return f"{path}[{self.test}]" if path and self.test else path or self.test


def full_pattern(targets: Sequence[Value]) -> list[Feature]:
    """In the biased order: the target's level (itself, preceding and following siblings), then each level above."""
    return list(islice(_features(targets), MAX_FEATURES))


def node_test(target: Value) -> str:
    assert target.node is not None
    return TEXT_TEST if target.part in (TEXT, TAIL) else tag_test(target.node)


def _features(targets: Sequence[Value]) -> Iterator[Feature]:
    cursors = list(targets)
    up: Edges = ()
    for _ in range(MAX_LEVELS):
        if cursors[0].part not in (TEXT, TAIL):
            nodes = [cursor.node for cursor in cursors if cursor.node is not None]
            yield from (Feature(up, (), test) for test in _shared([list(_attribute_tests(node)) for node in nodes]))
        for axis in ("preceding-sibling", "following-sibling"):
            yield from _across(cursors, up, axis)
        step = _aligned([list(islice(_ancestors(cursor), MAX_GAP + 1)) for cursor in cursors])
        if step is None:
            return
        parents, adjacent = step
        edge = f"{'parent' if adjacent else 'ancestor'}::{tag_test(parents[0])}"
        up = (*up, ROW_TO_TABLE if edge == "parent::table" else edge)
        cursors = [Value("", parent) for parent in parents]
        yield Feature(up)


def _across(cursors: list[Value], up: Edges, axis: str) -> Iterator[Feature]:
    across: Edges = ()
    for _ in range(MAX_SIBLINGS):
        for text in _shared([[_text_beside(cursor, axis)] for cursor in cursors]):
            if _is_quotable(text):
                yield Feature(up, across, f"{axis}::node()[1][normalize-space()={literal(text)}]")
        rows = [list(islice(_siblings(cursor, axis), MAX_GAP + 1)) for cursor in cursors]
        if not any(rows):
            yield Feature(up, across, f"not({axis}::*)")
        if (step := _aligned(rows)) is None:
            return
        siblings, adjacent = step
        across = (*across, f"{axis}::{tag_test(siblings[0])}" + ("[1]" if adjacent else ""))
        cursors = [Value("", sibling) for sibling in siblings]
        yield Feature(up, across)
        yield from (Feature(up, across, test) for test in _shared([list(_content_tests(node)) for node in siblings]))


def _aligned(rows: list[list[HtmlElement]]) -> tuple[list[HtmlElement], bool] | None:
    """The nearest node in each row with a tag that all rows have, and whether no cursor had to pass over any."""
    for tag in dict.fromkeys(node.tag for node in rows[0]):
        chosen = [node for row in rows for node in islice((node for node in row if node.tag == tag), 1)]
        if len(chosen) == len(rows):
            return chosen, all(node is row[0] for node, row in zip(chosen, rows, strict=True))
    return None


def _ancestors(cursor: Value) -> Iterator[HtmlElement]:
    assert cursor.node is not None
    if cursor.part == TEXT:
        yield cursor.node
    yield from cursor.node.iterancestors()


def _siblings(cursor: Value, axis: str) -> Iterator[HtmlElement]:
    assert cursor.node is not None
    preceding = axis == "preceding-sibling"
    if cursor.part == TEXT:
        yield from () if preceding else cursor.node
        return
    if cursor.part == TAIL and preceding:
        yield cursor.node
    yield from cursor.node.itersiblings(preceding=preceding)


def _text_beside(cursor: Value, axis: str) -> str:
    if cursor.node is None or cursor.part in (TEXT, TAIL):
        return ""
    if axis == "following-sibling":
        return normalize_space(cursor.node.tail or "")
    before, parent = cursor.node.getprevious(), cursor.node.getparent()
    return normalize_space((before.tail if before is not None else None if parent is None else parent.text) or "")


def _shared(tests: list[list[str]]) -> list[str]:
    common = set(tests[0]).intersection(*tests[1:])
    return [test for test in dict.fromkeys(tests[0]) if test in common]


def _is_quotable(text: str) -> bool:
    return 0 < len(text) <= MAX_TEXT and can_quote(text)


def _attribute_tests(node: HtmlElement) -> Iterator[str]:
    """Links come last, since with few examples they are often shared by chance."""
    attributes = sorted(node.items(), key=lambda item: (item[0] in ("href", "src"), item[0]))
    for name, text in attributes:
        if is_name(name):
            yield f"@{name}"
            if _is_quotable(text):
                yield f"@{name}={literal(text)}"


def _content_tests(node: HtmlElement) -> Iterator[str]:
    """Tests on a sibling: its attributes, its text, and paths to its descendants."""
    yield from _attribute_tests(node)
    if _is_quotable(text := normalize_space(node.text_content())):
        yield f"normalize-space()={literal(text)}"
    for inner in islice(node.iterdescendants(), MAX_DESCENDANTS):
        line = [inner, *islice(inner.iterancestors(), MAX_DESCENT)]
        if node in line:
            path = _path_down(line[: line.index(node) + 1][::-1])
            yield path
            yield from (f"{path}[{test}]" for test in _attribute_tests(inner))
            if len(node) > 1 and not len(inner) and _is_quotable(text := normalize_space(inner.text or "")):
                yield f"{path}[normalize-space()={literal(text)}]"


def _path_down(line: list[HtmlElement]) -> str:
    """From the first to the last, with room for a browser's `tbody`."""
    return "/".join(
        "descendant::tr" if (parent.tag, child.tag) == ("table", "tr") else tag_test(child)
        for parent, child in pairwise(line)
    )
