"""Learns SoftMealy's contextual rules, by generalising the contexts of separators up the token class hierarchy."""

from collections.abc import Mapping, Sequence

from ontomill.wrappers.methods.softmealy.transducer import Context
from ontomill.wrappers.methods.tokens.classes import ANY
from ontomill.wrappers.methods.tokens.labels import NAME_COST, cost_of
from ontomill.wrappers.methods.tokens.stream import Positions, Tokens

MAX_CONTEXT_TOKENS = 12  # on each side of a separator
MAX_CONTEXTS = 12  # for one edge
_PER_TOKEN_AWAY = 0.3
_ON_THE_VALUE_SIDE = 3.0
_NAME_REACH = 5

# By offset from the separator: -1 is the token before it, and 0 the one after.
_Shared = Mapping[int, Sequence[str]]
_Chosen = dict[int, str]


def learn_contexts(tokens: Tokens, separators: Sequence[int], others: Positions, anchor: int) -> list[Context] | None:
    """A disjunction that holds at all the separators and at none of the others, or None.

    `anchor` is the offset of the template's token that touches the separator, which every context keeps.
    """
    contexts: list[Context] = []
    uncovered = list(separators)
    while uncovered and len(contexts) < MAX_CONTEXTS:
        seed = uncovered[0]
        shared = _classes_around(tokens, seed)
        if _holds_at_any(tokens, _narrowest(tokens, shared), others):
            return None
        tried = set()
        for separator in uncovered[1:]:
            merged = _common(shared, _classes_around(tokens, separator))
            if anchor in merged and (key := tuple(merged.items())) not in tried:
                tried.add(key)
                shared = shared if _holds_at_any(tokens, _narrowest(tokens, merged), others) else merged
        contexts.append(_simplest(tokens, seed, shared, others, anchor))
        covered = set(contexts[-1].separators(tokens).tolist())
        uncovered = [separator for separator in uncovered if separator not in covered]
    return None if uncovered else contexts


def _classes_around(tokens: Tokens, separator: int) -> _Shared:
    offsets = range(max(-MAX_CONTEXT_TOKENS, -separator), min(MAX_CONTEXT_TOKENS, len(tokens) - separator))
    return {offset: tokens.classes[separator + offset] for offset in offsets}


def _common(first: _Shared, second: _Shared) -> _Shared:
    common = {offset: tuple(name for name in first[offset] if name in second.get(offset, ())) for offset in first}
    return {offset: classes for offset, classes in common.items() if classes}


def _count(tokens: Tokens, token_class: str) -> int:
    return len(tokens.matches((token_class,)))


def _narrowest(tokens: Tokens, shared: _Shared) -> _Chosen:
    return {offset: min(classes, key=lambda name: _count(tokens, name)) for offset, classes in shared.items()}


def _holds_at_any(tokens: Tokens, chosen: _Chosen, separators: Positions) -> bool:
    for offset in sorted(chosen, key=lambda offset: _count(tokens, chosen[offset])):
        separators = separators[tokens.are_in(separators + offset, chosen[offset])]
        if not len(separators):
            break
    return bool(len(separators))


def _simplest(tokens: Tokens, seed: int, shared: _Shared, others: Positions, anchor: int) -> Context:
    """Drops each token, or else widens its class, the least trusted first, while no other separator comes to match."""

    def cost(offset: int, token_class: str) -> float:
        on_value_side = (offset < 0) != (anchor < 0)
        distance = abs(offset - anchor) * _PER_TOKEN_AWAY + on_value_side * _ON_THE_VALUE_SIDE
        return cost_of(tokens, seed + offset, token_class) + distance

    chosen = _narrowest(tokens, shared)
    # The nearest class, id or label stays even if the examples do not need it: other pages have more to tell apart.
    near = [offset for offset in range(anchor, anchor - _NAME_REACH, -1) if offset in chosen] if anchor < 0 else []
    names = (offset for offset in near if cost_of(tokens, seed + offset, chosen[offset]) == NAME_COST)
    kept = {anchor, next(names, anchor)}
    for offset in sorted(chosen, key=lambda offset: -cost(offset, chosen[offset])):
        rest = {other: name for other, name in chosen.items() if other != offset}
        cheaper = [name for name in shared[offset] if cost(offset, name) < cost(offset, chosen[offset])]
        options = [rest] * (offset not in kept)
        options += [{**rest, offset: name} for name in sorted(cheaper, key=lambda name: cost(offset, name))]
        chosen = next((option for option in options if not _holds_at_any(tokens, option, others)), chosen)
    left = (chosen.get(offset, ANY) for offset in range(min(chosen), 0))
    right = (chosen.get(offset, ANY) for offset in range(max(chosen) + 1))
    return Context(left=" ".join(left), right=" ".join(right))
