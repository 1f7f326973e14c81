"""Reads the words of a search: all must occur, "in quotes" as a phrase, with OR and NOT."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ontomill.kb.search.words import JOINER, UNSPACED, fold, tokens

_PART = re.compile(r'["“„]([^"“”„]+)["”“]|([^\s"]+)')

Forms = Callable[[str], Iterable[str]]  # the other words that have a word's stem


@dataclass(frozen=True)
class Phrase:
    """Tokens in a row. Each has the words that may stand in its place, the typed one first."""

    places: tuple[tuple[str, ...], ...]

    def in_fts(self) -> str:
        typed = [words[0] for words in self.places]
        if len(typed) == 1:  # The typed form comes twice, so that it weighs more than the others.
            return " OR ".join(f'"{word}"' for word in (*typed, *self.places[0]))
        phrases = [f'"{" ".join([*typed[:-1], last])}"' for last in self.places[-1]]
        column = "joined : " if all(len(word) == 1 for word in typed) else ""
        return " OR ".join([*phrases, f'{column}"{"".join(typed)}"'])

    def in_regex(self) -> str:
        places = ("|".join(f"{JOINER}?".join(map(re.escape, word)) for word in words) for words in self.places)
        inside = r"\W*".join(f"(?:{place})" for place in places)
        return inside if re.search(f"[{UNSPACED}]", inside) else rf"(?<!\w){inside}(?!\w)"


@dataclass(frozen=True)
class Expression:
    wanted: tuple[tuple[Phrase, ...], ...]  # one of each group must occur
    unwanted: tuple[Phrase, ...]

    def in_fts(self) -> str:
        """In the query syntax of SQLite's FTS5. No token holds a quotation mark."""
        wanted = " AND ".join(map(_any_of, self.wanted))
        return f"({wanted}) NOT {_any_of(self.unwanted)}" if self.unwanted else wanted

    def patterns(self) -> list[re.Pattern[str]]:
        """Finds each group in a folded text."""
        return [re.compile("|".join(phrase.in_regex() for phrase in group)) for group in self.wanted]


def read_expression(words: str, forms: Forms) -> Expression:
    """OR binds its two neighbours. An operator with nothing before or after it is a word like any other."""
    parts = [(quoted or bare, bool(quoted)) for quoted, bare in _PART.findall(words) if tokens(fold(quoted or bare))]
    wanted: list[list[Phrase]] = []
    unwanted: list[Phrase] = []
    group: list[Phrase] = []
    operator = "AND"
    for number, (text, is_quoted) in enumerate(parts):
        if not is_quoted and text in ("AND", "OR", "NOT") and 0 < number < len(parts) - 1:
            operator = text
            continue
        if operator == "NOT":
            group = unwanted
        elif operator == "AND":
            wanted.append(group := [])
        *leading, last = tokens(fold(text))
        endings = dict.fromkeys([last, *(() if is_quoted else forms(last))])
        group.append(Phrase((*((word,) for word in leading), tuple(endings))))
        operator = "AND"
    return Expression(tuple(map(tuple, wanted)), tuple(unwanted))


def _any_of(phrases: Iterable[Phrase]) -> str:
    return f"({' OR '.join(phrase.in_fts() for phrase in phrases)})"
