"""Makes whole lists of the stretches that a method found. Adverts, headings and grid rows break a list up."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ontomill.wrappers.discovery.outline import Node, Outline, Run, main_class

MAX_LISTS_PER_PATH = 20

_MOST_DISTANCE = 0.35
_MOST_DISTANCE_IN_CLASS = 0.65  # the page's maker called both the same, so one may lack much that the other has
_SAMPLES = 5
_FEWEST_TOKENS_IN_CARD = 5


def are_alike(outline: Outline, first: Sequence[Node], second: Sequence[Node]) -> bool:
    head, other = first[0], second[0]
    if head.element.tag != other.element.tag:
        return False
    distance = outline.distance(first, second)
    if distance <= _MOST_DISTANCE or distance > _MOST_DISTANCE_IN_CLASS:
        return distance <= _MOST_DISTANCE
    is_named = head.element.tag in ("li", "tr", "article") or bool(main_class(head.element))
    return len(first) == 1 and is_named and outline.tokens[head.start] == outline.tokens[other.start]


def whole_lists(outline: Outline, stretches: Iterable[list[Run]]) -> list[list[Run]]:
    """Each stretch with the like records among its siblings, and besides those, like lists in like places joined."""
    lists: list[list[Run]] = []
    known: set[Run] = set()
    tries: dict[Node | None, int] = defaultdict(int)
    for stretch in sorted(stretches, key=len, reverse=True):
        parent = stretch[0][0].parent
        if not known.issuperset(stretch) and tries[parent] < MAX_LISTS_PER_PATH:
            tries[parent] += 1
            lists.append(_with_siblings(outline, stretch))
            known.update(lists[-1], stretch)
    return lists + _joined(outline, lists)


def _samples(records: list[Run]) -> list[Run]:
    return records[:: -(-len(records) // _SAMPLES)]


def _with_siblings(outline: Outline, stretch: list[Run]) -> list[Run]:
    parent = stretch[0][0].parent
    if parent is None or any(node.parent is not parent for run in stretch for node in run):
        return stretch
    width = max(map(len, stretch))
    if width == 1:
        return [(head,) for head in _heads(outline, stretch, parent.children)]
    if all(any(are_alike(outline, run[:1], [node]) for node in run[1:]) for run in _samples(stretch)):
        return stretch  # a head cannot be told from the other parts
    # A record of several siblings may lack one of them, so it runs from one head to the next.
    starts = [head.place for head in _heads(outline, stretch, parent.children)]
    parts = {outline.tokens[node.start] for run in stretch for node in run}
    runs = (
        parent.children[start : min(end, start + 2 * width)] for start, end in pairwise([*starts, starts[-1] + width])
    )
    return [(head, *(node for node in rest if outline.tokens[node.start] in parts)) for head, *rest in runs]


def _heads(outline: Outline, stretch: list[Run], siblings: list[Node]) -> list[Node]:
    """The siblings that open a record: those like the stretch's own, or of the same class."""
    samples, members = _samples(stretch), {run[0] for run in stretch}
    classes = {outline.tokens[head.start] for head in members if main_class(head.element)}
    return [
        node
        for node in siblings
        if node in members
        or (len(samples[0]) == 1 and outline.tokens[node.start] in classes)
        or any(are_alike(outline, [node], sample[:1]) for sample in samples)
    ]


def _joined(outline: Outline, lists: list[list[Run]]) -> list[list[Run]]:
    by_path: dict[tuple[object, ...], list[list[Run]]] = defaultdict(list)
    for records in lists:
        if not all(len(outline.tag_string(run)) >= _FEWEST_TOKENS_IN_CARD for run in _samples(records)):
            continue  # single values: the cells of a table, not the cards of a grid
        groups = by_path[_path(outline, records[0][0])]
        group = next((group for group in groups if _belong_together(outline, group, records)), None)
        if group is not None:
            group += records
        elif len(groups) < MAX_LISTS_PER_PATH:
            groups.append(list(records))
    cousins: dict[tuple[object, ...], list[Node]] = defaultdict(list)
    wanted = {path[0] for path in by_path}
    for node in outline.nodes:
        if node.depth in wanted:
            cousins[_path(outline, node)].append(node)
    return [_with_cousins(outline, group, cousins[path]) for path, groups in by_path.items() for group in groups]


def _path(outline: Outline, node: Node) -> tuple[object, ...]:
    return node.depth, node.element.tag, node.parent and outline.tokens[node.parent.start]


def _belong_together(outline: Outline, group: list[Run], records: list[Run]) -> bool:
    return any(outline.distance(run, records[0]) <= _MOST_DISTANCE for run in _samples(group))


def _with_cousins(outline: Outline, group: list[Run], cousins: list[Node]) -> list[Run]:
    """Adds the records that stand alone in their row."""
    if all(len(run) == 1 for run in group):
        samples = _samples(group)
        group = group + [(node,) for node in cousins if _belong_together(outline, samples, [(node,)])]
    return sorted({run[0]: run for run in group}.values(), key=lambda run: run[0].start)
