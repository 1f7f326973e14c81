"""What a learned model sees of a span: its edges and shape, and what its words and their neighbours mean."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ontomill.language.own_names.vectors import Vector, Vectors
from ontomill.language.syntax import ParsedText, Token

Span = tuple[int, int]  # tokens: the first, and the one after the last

WINDOW = 4
_CONTENT = frozenset({"NOUN", "VERB", "ADJ", "PROPN"})
_NAMING = frozenset({"NOUN", "PROPN", "ADJ", "NUM", "X", "SYM"})
_WEIGHTS, _ENDING_WEIGHT = (2.5, 1.5, 1.2, 1.2), 2.0  # of vectors against named features; stored models rely on them
_MAX_SMALL_WORDS = 3  # in a row, as in "Lord of the Rings"
_MAX_STEPS = 30


@lru_cache(1 << 14)
def shape(word: str) -> str:
    letters = "".join("A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in word[:40])
    return re.sub(r"(.)\1+", r"\1", letters) + "+" * (len(word) > 1 and word.isupper())


class Observer:
    def __init__(self, parsed: ParsedText, vectors: Vectors) -> None:
        self._tokens = parsed.tokens
        self._vectors = vectors
        self._label_of = {index: name for name in parsed.names for index in range(name.first, name.stop)}

    def candidates(self, sentence: range, longest: int) -> Iterator[Span]:
        """Spans that start and end with a word that names can have, and hold few words of any other sort."""
        tokens = self._tokens
        is_naming = {index: self._is_naming(tokens[index]) for index in sentence}
        for first in filter(is_naming.get, sentence):
            small, brackets = 0, 0
            for last in range(first, min(sentence.stop, first + longest)):
                brackets += (tokens[last].text == "(") - (tokens[last].text == ")")
                small = 0 if is_naming[last] else small + 1
                if small > _MAX_SMALL_WORDS or brackets < 0 or tokens[last].text == ";":
                    break
                if not brackets and (is_naming[last] or tokens[last].text in ")!?+"):
                    yield first, last + 1

    def _is_naming(self, token: Token) -> bool:
        is_word = token.text[0].isalnum()
        is_participle = token.pos == "VERB" and "VerbForm=Fin" not in token.morph and token.tag != "VB"
        return is_word and (
            token.pos in _NAMING or not token.text.islower() or is_participle or token.dep == "compound"
        )

    def edges(self, span: Span, sentence: range) -> list[str]:
        """Whether it is a whole name or term, of whatever class."""
        (first, stop), tokens = span, self._tokens
        words = tokens[first:stop]
        shapes = [shape(word.text) if word.text[0].isupper() or word.pos in _NAMING else word.text for word in words]
        inner = re.sub(r"(\S+ )\1+", r"\1", " ".join(shapes) + " ")
        roots = [word for word in words if not first <= word.head < stop or word.head == word.index]
        is_capital = all(not word.text.islower() for word in (words[0], words[-1]))
        label = self._label_relation(span)
        found = ["bias", f"length {min(len(words), 7)} {is_capital}", f"shapes {inner}", f"roots {min(len(roots), 3)}"]
        found += [f"role {roots[-1].dep}", f"role {roots[-1].dep} {is_capital}", f"label {label}"]
        found += [f"label {label.split()[0]} {is_capital}", "tags " + " ".join(word.pos for word in words[-3:])]
        found += {f"inside {s} {is_capital}" for s in shapes[1:-1]} | {f"has {w.pos} {is_capital}" for w in words}
        for side, own, other in (("left", words[0], first - 1), ("right", words[-1], stop)):
            beside = tokens[other] if other in sentence else None
            text, pos, form = (beside.text.lower(), beside.tag, shape(beside.text)) if beside else ("", "", "")
            touches = beside is not None and (beside.end == own.start or own.end == beside.start)
            further = 2 * other - own.index
            far = shape(tokens[further].text) if further in sentence else ""
            is_tied = beside is not None and (first <= beside.head < stop or own.head == other)
            found += [f"{side} word {own.text}", f"{side} tag {own.tag}", f"{side} ending {own.text[-3:].lower()}"]
            found += [f"{side} beside {text}", f"{side} tags {own.tag} {pos}", f"{side} beside tag {pos} {is_capital}"]
            found += [f"{side} shapes {shape(own.text)} {form} {touches}", f"{side} beyond {text} {far} {is_capital}"]
            found += [f"{side} tied {is_tied} {beside.dep if beside else ''}", f"{side} case {is_capital} {form}"]
        return found

    def clues(self, span: Span, sentence: range) -> list[str]:
        """Which class it has."""
        (first, stop), tokens = span, self._tokens
        words = tokens[first:stop]
        last, head = words[-1].text.lower(), self._head(span)
        found = ["bias", "name " + " ".join(word.text.lower() for word in words), f"last {last}"]
        found += [f"label {self._label_relation(span)}", f"first {words[0].text.lower()}", f"head {head.lemma.lower()}"]
        found += {f"model {self._label_of[at].label}" for at in range(*span) if at in self._label_of}
        found += {f"word {word.text.lower()}" for word in words} | {f"shape {shape(word.text)}" for word in words}
        found += [f"ending {last[-size:]}" for size in (2, 3, 4) if len(last) > size]
        found += [f"length {min(len(words), 5)}", "shapes " + " ".join(shape(word.text) for word in words[:4])]
        found += [f"tag {head.tag}", f"role {head.dep}"]
        found += [
            f"{offset} {tokens[at].text.lower()}" for offset, at in ((-1, first - 1), (1, stop)) if at in sentence
        ]
        found += [f"-2 {tokens[first - 2].lemma.lower()} {tokens[first - 1].text.lower()}"] * (first - 2 in sentence)
        found += [f"under {word.lemma.lower()}" for word in self._governors(head)]
        return found

    def meaning(self, span: Span, sentence: range) -> Vector:
        """The vectors of its words, of its head, of the words above it and of those around it, joined."""
        (first, stop), tokens = span, self._tokens
        around = [tokens[at] for at in (*range(first - WINDOW, first), *range(stop, stop + WINDOW)) if at in sentence]
        head = self._head(span)
        groups = (tokens[first:stop], [head], self._governors(head), [w for w in around if w.pos in _CONTENT])
        return np.concatenate([weight * self._mean(group) for weight, group in zip(_WEIGHTS, groups, strict=True)])

    def ending(self, span: Span) -> Vector:
        """The vector of its last word, unless a capital already says that it may be a name."""
        word = self._tokens[span[1] - 1].text
        is_plain = word[1:].islower() and (word.islower() or span[1] - span[0] == 1)
        return _ENDING_WEIGHT * self._vectors.of(word) if is_plain else self._vectors.zero

    def _mean(self, words: list[Token]) -> Vector:
        vectors = (self._vectors.of(word.text) for word in words if word.pos not in ("PUNCT", "ADP", "DET", "CCONJ"))
        total = sum(vectors, self._vectors.zero)
        return np.asarray(total / (np.linalg.norm(total) or 1), np.float32)

    def _head(self, span: Span) -> Token:
        """The last word before any preposition: "University" in "University of Leeds"."""
        words = self._tokens[slice(*span)]
        stop = next((at for at, word in enumerate(words) if at and (word.pos == "ADP" or word.text == "(")), len(words))
        return words[stop - 1]

    def _governors(self, word: Token) -> list[Token]:
        """The two nearest words above it that are no names: "bands" in "bands such as Tarn, Moss and Quay"."""
        found: list[Token] = []
        for _ in range(_MAX_STEPS):
            if word.head == word.index or len(found) == 2:
                break
            word = self._tokens[word.head]
            found += [word] if word.pos in ("NOUN", "VERB") and word.text.islower() else []
        return found

    def _label_relation(self, span: Span) -> str:
        """How it lies to the names that the language model found."""
        first, last = self._label_of.get(span[0]), self._label_of.get(span[1] - 1)
        if first and first is last:
            start = first.first + (self._tokens[first.first].text == "the")
            stop = first.stop - (self._tokens[first.stop - 1].tag == "POS")
            return f"{'same' if span in ((start, stop), (first.first, first.stop)) else 'part'} {first.label}"
        cuts = (first and first.first < span[0]) or (last and last.stop > span[1])
        return "cuts" if cuts else "several" if first and last else "holds" if first or last else "none"

    def listed_together(self, earlier: Span, later: Span) -> bool:
        between = self._tokens[earlier[1] : later[0]]
        joins = [word.text in ",/" or word.pos == "CCONJ" for word in between]
        return any(joins) and all(joined or word.pos == "DET" for joined, word in zip(joins, between, strict=True))
