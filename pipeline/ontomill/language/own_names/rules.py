"""The `names` of a rule file: patterns over characters or words, and contexts that give a name its class."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

import regex

from ontomill.language.rules.compiling import class_in_pattern, read_word_sets
from ontomill.language.rules.files import RuleFile
from ontomill.language.rules.patterns import PatternReader, Sequence, Tree
from ontomill.model.schema import Schema

VARIABLE = "name"
_LIKE = "like="


@dataclass(frozen=True)
class NameRule:
    language: str
    entity_class: str
    expressions: tuple[regex.Pattern[str], ...]
    patterns: tuple[Tree | Sequence, ...]
    shapes: dict[str, regex.Pattern[str]]  # by the feature that a word has if it fits


@dataclass(frozen=True)
class _Reader(PatternReader):
    """Adds the test `like="expression"`."""

    shapes: dict[str, regex.Pattern[str]] = field(default_factory=dict)

    def atom(self, source: str) -> frozenset[str]:
        if not source.startswith(_LIKE):
            return super().atom(source)
        self.shapes[source] = _compiled(source.removeprefix(_LIKE).strip('"'))
        return frozenset([source])


def name_rules(files: Iterable[RuleFile], schema: Schema) -> Iterator[NameRule]:
    """Raises `InputError` with file and line."""
    files = list(files)
    for file in (file for file in files if file.content.names):
        word_sets = read_word_sets(files, file.language, schema)
        for index, entry in enumerate(file.content.names):
            with file.at("names", index):
                if not (entry.regex or entry.sequence or entry.tree):
                    raise ValueError("it has no pattern. Add 'regex', 'sequence' or 'tree'.")
            with file.at("names", index, "class"):
                entity_class = schema.resolve_class(entry.entity_class)
            reader = _Reader(word_sets, partial(class_in_pattern, schema), lambda _: None)
            expressions, patterns = [], list[Tree | Sequence]()
            for number, source in enumerate(entry.regex):
                with file.at("names", index, "regex", number):
                    _compiled(source)
                    expressions.append(_compiled(rf"(?<!\w)(?:{source})(?!\w)"))
            for key, sources, read in (
                ("tree", entry.tree, reader.tree),
                ("sequence", entry.sequence, reader.sequence),
            ):
                for number, source in enumerate(sources):
                    with file.at("names", index, key, number):
                        patterns.append(_checked(read(source)))
            yield NameRule(file.language, entity_class, tuple(expressions), tuple(patterns), reader.shapes)


def _compiled(source: str) -> regex.Pattern[str]:
    try:
        return regex.compile(source)
    except (regex.error, RecursionError) as error:
        raise ValueError(f"'{source}' is not a regular expression ({error}). Put it in single quotes.") from None


def _checked(pattern: Tree | Sequence) -> Tree | Sequence:
    variables = [test.variable for test in pattern.tests("required", "optional", "forbidden") if test.variable]
    if wrong := [each for each in variables if each != VARIABLE]:
        raise ValueError(f"'?{wrong[0]}' is not known here. Write ?{VARIABLE} for the name.")
    if len(variables) > 1 or (isinstance(pattern, Tree) and not variables):
        raise ValueError(f"the pattern needs ?{VARIABLE} once, for the word that is the name.")
    return pattern
