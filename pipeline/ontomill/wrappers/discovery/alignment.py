"""Multiple alignment by the centre-star method: the most typical sequence is the seed, and the others grow it."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import count

from rapidfuzz.distance import Indel

MAX_SLOTS = 400
MAX_CENTRE_CANDIDATES = 20

Symbols = tuple[Hashable, ...]


@dataclass(eq=False, slots=True)
class Slot:
    """One place in the common pattern."""

    symbol: Hashable
    items: dict[int, int] = field(default_factory=dict)  # for each sequence that has this slot, its position there


def align(sequences: Sequence[Symbols]) -> list[Slot]:
    """Only equal symbols share a slot, and each sequence keeps its order. Past `MAX_SLOTS`, new symbols are dropped."""
    numbers: dict[Hashable, int] = {}
    fresh = count()
    coded = [tuple(numbers.setdefault(symbol, next(fresh)) for symbol in symbols[:MAX_SLOTS]) for symbols in sequences]
    centre = _centre(coded)
    slots: list[Slot] = []
    for index in sorted(range(len(coded)), key=lambda index: Indel.distance(centre, coded[index])):
        grown: list[Slot] = []
        room = MAX_SLOTS - len(slots)
        for step in Indel.opcodes([numbers[slot.symbol] for slot in slots], coded[index]):
            positions = range(step.dest_start, step.dest_end)
            if step.tag == "insert":
                grown += (Slot(sequences[index][position], {index: position}) for position in positions[:room])
                room -= len(positions[:room])
                continue
            grown += slots[step.src_start : step.src_end]
            for slot, position in zip(slots[step.src_start : step.src_end], positions, strict=False):
                slot.items[index] = position
        slots = grown
    return slots


def _centre(sequences: list[tuple[int, ...]]) -> tuple[int, ...]:
    common = Counter(sequences).most_common(MAX_CENTRE_CANDIDATES)
    distances = {own: sum(Indel.distance(own, other) * times for other, times in common) for own, _ in common}
    return min(distances, key=distances.__getitem__, default=())
