"""Generalises one example's way down to a value, step by step, keeping the paths that lead to the others' too."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ontomill.wrappers.methods.auto.patterns.clues import attribute_marks
from ontomill.wrappers.methods.json_paths.steps import Step, Steps
from ontomill.wrappers.page.document import TEXT, Document
from ontomill.wrappers.page.json_index import Leaf
from ontomill.wrappers.page.json_sources import JsonSource, Pointer
from ontomill.wrappers.page.xpaths import attribute_step, can_quote, literal, tag_test
from ontomill.wrappers.rules.json_rules import JsonPlace, follow

BEAM_WIDTH = 6
MAX_PLACES = 6  # ways to select one script or attribute
BULK = 100_000  # characters of JSON whose parsing, on every page, counts as much as one unit of risk

_STATE = re.compile(r"(?i)^__|state|store|initial|props")


@dataclass(frozen=True, slots=True)
class Sample:
    """One page or record. A good path stays on a way to each wanted value."""

    document: Document
    roots: Sequence[Any]
    ways: Sequence[set[int]]  # for each value, the ids of the objects and lists above its places

    @classmethod
    def of(cls, document: Document, roots: Iterable[Any], values: Iterable[Sequence[Leaf]]) -> "Sample":
        return cls(document, list(roots), [{id(up) for leaf in leaves for up in leaf.holders()} for leaves in values])


def paths_to(root: Any, pointer: Pointer, steps: Steps, samples: Sequence[Sample], to_leaf: bool = True) -> list[Step]:
    """Whole paths with their risks. Those to a leaf are still to be judged by their values."""
    is_typed = isinstance(root, dict) and "@type" in root
    starts = [(0.3 * is_typed, "$")]
    if any(len(sample.roots) > 1 for sample in samples) or is_typed:
        starts += [(risk, f"^[?{test}]") for risk, test in steps.tests(root)]
    beam, holder = _best(starts, samples)[0] if pointer else starts[:1], root
    for depth, step in enumerate(pointer, 1):
        options = steps.into(holder, step)
        holder = holder[step]
        if to_leaf and depth == len(pointer):
            return sorted(_extended(beam, options))
        # A key that every example has needs no rival.
        plain, missed = _best(_extended(beam, options[:1]), samples)
        beam = plain if not missed and not options[0][0] else _best(_extended(beam, options), samples)[0]
    return beam


def _extended(beam: Sequence[Step], options: Sequence[Step]) -> list[Step]:
    return [(risk + more, path + step) for risk, path in beam for more, step in options]


def _best(paths: Iterable[Step], samples: Sequence[Sample]) -> tuple[list[Step], int]:
    """The safest paths and the most exact, and how many values the best of them loses."""
    judged = []
    alike: Counter[object] = Counter()
    for risk, path in sorted(paths):
        reached = [
            frozenset(id(found) for root in sample.roots for _, found in follow(path, root, sample.document))
            for sample in samples
        ]
        alike[outcome := tuple(reached)] += 1
        if alike[outcome] <= 1:
            pairs = list(zip(samples, reached, strict=True))
            missed = sum(ids.isdisjoint(way) for sample, ids in pairs for way in sample.ways)
            strays = sum(len(ids.difference(*sample.ways)) for sample, ids in pairs)
            judged.append((missed, risk, strays, path))
    safest = sorted(judged)[:BEAM_WIDTH]
    narrowest = sorted(judged, key=lambda entry: (entry[0], entry[2], entry[1]))[: BEAM_WIDTH // 2]
    return list(dict.fromkeys((risk, path) for _, risk, _, path in safest + narrowest)), safest[0][0] if safest else 0


def places_for(source: JsonSource) -> list[tuple[float, JsonPlace]]:
    """Ways to select the script or attribute. Data that is declared as such changes less than a script's variables."""
    node = source.node
    if source.variable:
        # Other variables mostly serve adverts and statistics, whose values need not be those that the page shows.
        risk = 1.2 if _STATE.search(source.variable) else 3.5
        risk += 3 * (not isinstance(source.data, dict | list)) + 3 * (len(source.variable) < 3)
        return [(risk + min(2, len(node.text or "") / BULK), JsonPlace(variable=source.variable))]
    bulk = min(2, len(node.text or "") / BULK) if source.part == TEXT else 0
    found = sorted(_script_paths(source) if source.part == TEXT else _attribute_paths(source))[:MAX_PLACES]
    return [(risk + bulk, JsonPlace(xpath=xpath)) for risk, xpath in found]


def _script_paths(source: JsonSource) -> Iterator[Step]:
    kind = source.node.get("type", "")
    if "ld+json" in kind:
        yield 0, "//script[@type='application/ld+json']" if kind == "application/ld+json" else "//script"
        return
    yield 1.0, f"//script[@type={literal(kind)}]" if kind and can_quote(kind) else "//script"
    yield from ((max(risk - 0.5, 0), f"//script[{test}]") for test, risk, _ in attribute_marks(source.node, ""))


def _attribute_paths(source: JsonSource) -> Iterator[Step]:
    attribute = attribute_step(source.part[1:])
    yield 0.8, f"//{attribute}"
    for level, node in enumerate([source.node, *source.node.iterancestors()][:4]):
        down = "//" if level else "/"
        yield 1.6 + 0.2 * level, f"//{tag_test(node)}{down}{attribute}"
        for test, risk, _ in attribute_marks(node, "")[:3]:
            yield 0.3 + risk + 0.2 * level, f"//{tag_test(node)}[{test}]{down}{attribute}"
