"""Where a field's values are meant: at the places that are most alike from page to page."""

from collections.abc import Collection, Iterator, Sequence
from statistics import fmean

from ontomill.wrappers.learning.cases import Case
from ontomill.wrappers.learning.placing.spots import Spot, Spotter
from ontomill.wrappers.methods.registry import FieldExample
from ontomill.wrappers.page.document import Piece, Value

MAX_SPOTS = 30  # of one value
MAX_PLACINGS = 3
UNLIKE_RISK = 6.0  # for a spot that has nothing in common with the others
TAKEN_RISK = 1.0  # for one that is another field's already
NAME_BONUS = 0.7
CAPTION_BONUS = 0.4
HEADING_BONUS = 0.4


def field_placings(cases: Sequence[Case], field: str, taken: Collection[Value]) -> Iterator[list[FieldExample]]:
    """A few ways to place all the values, the likeliest first."""
    risks: dict[Spot, float] = {}
    pages = []
    for case in cases:
        found = _apart(list(map(Spotter(case.index).spots, case.places)))
        risks |= {spot: _risk(spot, field) + TAKEN_RISK * (spot.value in taken) for spots in found for spot in spots}
        pages.append([sorted(spots, key=risks.__getitem__)[:MAX_SPOTS] for spots in found])
    placings: dict[tuple[tuple[Spot, ...], ...], float] = {}
    for model in min((spots for page in pages for spots in page), key=len):

        def cost(spot: Spot, model: Spot = model) -> float:
            return risks[spot] + UNLIKE_RISK * len(model.traits - spot.traits) / len(model.traits)

        placing = tuple(tuple(min(spots, key=cost) for spots in page) for page in pages)
        placings.setdefault(placing, fmean(cost(spot) for page in placing for spot in page))
    for placing in sorted(placings, key=placings.__getitem__)[:MAX_PLACINGS]:
        in_order = (sorted(set(page), key=lambda spot: (spot.start, spot.end, spot.value.text)) for page in placing)
        yield [
            FieldExample(case.index.document, tuple(spot.value for spot in spots))
            for case, spots in zip(cases, in_order, strict=True)
        ]


def _apart(values: list[list[Spot]]) -> list[list[Spot]]:
    """A value is not meant where it is only a part of another value, if it stands anywhere else."""
    whole = {
        (spot.value.node, spot.value.part) for spots in values for spot in spots if not isinstance(spot.value, Piece)
    }
    return [
        [spot for spot in spots if not isinstance(spot.value, Piece) or (spot.value.node, spot.value.part) not in whole]
        or spots
        for spots in values
    ]


def _risk(spot: Spot, field: str) -> float:
    holder = spot.value.element
    assert holder is not None
    line = [holder, *holder.iterancestors()][:3]
    names = " ".join([spot.caption, *(node.get(name, "") for node in line for name in ("class", "id", "itemprop"))])
    is_named = any(word[:5] in names.lower() for word in field.lower().replace("_", " ").split() if len(word) > 2)
    bonus = NAME_BONUS * is_named + CAPTION_BONUS * spot.caption.rstrip().endswith((":", "："))
    return spot.risk - bonus - HEADING_BONUS * any(node.tag == "h1" for node in line)
