"""spaCy's non-monotonic arc-eager parser, with all documents taking each step together.

spaCy's own loop takes Python's lock several times a move, which costs more than the move.
"""

from collections.abc import Generator
from dataclasses import dataclass
from itertools import compress, pairwise
from struct import Struct
from typing import Any

import numpy as np
from spacy.pipeline import DependencyParser
from spacy.tokens import Doc

from ontomill.language.parsing.steps.encoder import Floats
from ontomill.language.parsing.steps.scorer import NO_TOKEN, MoveScorer

SHIFT, REDUCE, LEFT, RIGHT, BREAK = (1 << bit for bit in range(5))
_KINDS = {"S": SHIFT, "D": REDUCE, "L": LEFT, "R": RIGHT, "B": BREAK}  # by the first letter of a move's name
_pack_state = Struct("9n").pack  # NumPy reads bytes far faster than tuples

Move = tuple[int, int]  # its kind and its label
State = bytes  # the token in each of eight slots, then the kinds of move that are valid


@dataclass(frozen=True, slots=True)
class _Arcs:
    """By token, over all documents. The lists have a spare last entry, which `NO_TOKEN` reads."""

    heads: list[int]
    labels: list[int]
    latest_left: list[int]  # of a token's children
    latest_right: list[int]
    previous_right: list[int]  # the right child that this token's head had before it


class ArcEagerParser:
    """For documents in which no sentence boundary is marked yet."""

    def __init__(self, component: DependencyParser) -> None:
        self._scorer = MoveScorer(component)
        self._postprocesses = component.postprocesses
        strings = component.vocab.strings
        self._root = strings.add("ROOT")
        self._moves = [(_KINDS[name[0]], strings.add(name[2:])) for name in self._scorer.move_names]
        is_valid = np.arange(2 * BREAK)[:, None] & [kind for kind, _ in self._moves]
        self._penalties = np.where(is_valid, 0, -np.inf).astype(np.float32)  # by the kinds that are valid

    def __call__(self, docs: list[Doc]) -> None:
        bounds = list(pairwise(np.cumsum([0, *map(len, docs)]).tolist()))
        count = bounds[-1][1]
        arcs = _Arcs(*([NO_TOKEN] * (count + 1) for _ in range(5)))
        table = self._scorer.tabulate(np.concatenate([doc.tensor for doc in docs]))
        self._run([_transitions(start, stop, arcs) for start, stop in bounds], table)

        heads = np.array(arcs.heads[:count])
        distances = np.where(heads == NO_TOKEN, 0, heads - np.arange(count))
        labels = [self._root if label == NO_TOKEN else label for label in arcs.labels[:count]]
        columns: Any = np.column_stack([distances.astype(np.uint64), np.array(labels, np.uint64)])
        for doc, (start, stop) in zip(docs, bounds, strict=True):
            doc.from_array(["HEAD", "DEP"], columns[start:stop])
            for postprocess in self._postprocesses:
                postprocess(doc)

    def _run(self, parses: list[Generator[State, Move, None]], table: Floats) -> None:
        states = [next(parse) for parse in parses]
        while any(states):
            if not all(states):
                parses, states = list(compress(parses, states)), list(compress(states, states))
            rows = np.frombuffer(b"".join(states), np.intp).reshape(len(states), -1)
            scores = self._scorer.score(table, rows[:, :-1])
            scores += self._penalties.take(rows[:, -1], axis=0)
            best = scores.argmax(axis=1).tolist()
            states = [parse.send(self._moves[move]) for parse, move in zip(parses, best, strict=True)]


def _transitions(start: int, stop: int, arcs: _Arcs) -> Generator[State, Move, None]:
    """Yields each state of one document's parse and is sent the move to make. The last state is empty."""
    heads, labels, latest_left, latest_right = arcs.heads, arcs.labels, arcs.latest_left, arcs.latest_right
    stack = [NO_TOKEN] * 3
    buffer = [NO_TOKEN, NO_TOKEN, *reversed(range(start, stop))]
    sentence_starts, unshifted = {start}, set()
    while (front := buffer[-1]) != NO_TOKEN:
        top, second = stack[-1], buffer[-2]
        if top == NO_TOKEN:
            valid = SHIFT
        elif front in sentence_starts:
            valid = REDUCE
        else:
            valid = REDUCE | LEFT | RIGHT | (second != NO_TOKEN and front not in unshifted) * SHIFT
        if second == front + 1 and second not in sentence_starts:
            valid |= BREAK

        if valid in (SHIFT, REDUCE):  # no choice, so no need for scores
            kind = valid
        else:
            kind, label = yield _pack_state(
                front, second, top, stack[-2], stack[-3], latest_left[front], latest_left[top], latest_right[top], valid
            )

        if kind == LEFT:
            if heads[top] != NO_TOKEN:  # it changes its head
                latest_right[heads[top]] = arcs.previous_right[top]
            heads[top], labels[top], latest_left[front] = front, label, stack.pop()
            unshifted.discard(front)
        elif kind == RIGHT:
            heads[front], labels[front] = top, label
            arcs.previous_right[front], latest_right[top] = latest_right[top], front
            stack.append(buffer.pop())
        elif kind == SHIFT:
            stack.append(buffer.pop())
        elif kind == BREAK:
            sentence_starts.add(second)
        else:
            _reduce(stack, buffer, unshifted, heads)
        while buffer[-1] == NO_TOKEN and stack[-1] != NO_TOKEN:
            _reduce(stack, buffer, unshifted, heads)
    yield b""


def _reduce(stack: list[int], buffer: list[int], unshifted: set[int], heads: list[int]) -> None:
    """A token that has no head yet goes back to the buffer, unless it is the root."""
    token = stack.pop()
    if heads[token] == NO_TOKEN and stack[-1] != NO_TOKEN:
        unshifted.add(token)
        buffer.append(token)
