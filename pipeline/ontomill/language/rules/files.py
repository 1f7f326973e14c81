"""Rule files: their format, and their validation against the ontology."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ontomill.errors import did_you_mean
from ontomill.language.rules.cues import Cues
from ontomill.language.rules.patterns import PatternReader, Sequence, Tree
from ontomill.project import Language, OneOrMore
from ontomill.records import Status
from ontomill.resources import CORE_RULES
from ontomill.schema import Schema
from ontomill.vocabulary import OM, local_name
from ontomill.yaml_files import Section, YamlFile

RULES_VERSION = 1
DEFAULT_CONFIDENCE = 0.8
ANY_LANGUAGE = "*"

_BUILTIN_FOLDER = CORE_RULES.resolve()
_FACT = re.compile(r"\?(\w+)\s+(\S+)\s+\?(\w+)")
_CUE_NAMES = [field.name for field in fields(Cues)]


def _split_example(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    text, arrow, gives = value.rpartition("=>")
    return {"text": text, "gives": gives} if arrow else {"text": value}


def _split_words(value: Any) -> Any:
    return [word for word in value.split(",") if word.strip()] if isinstance(value, str) else value


Words = Annotated[tuple[str, ...], BeforeValidator(_split_words)]


class Example(Section):
    text: str = ""
    conllu: str = ""  # a parse, in place of the text, for a language with no model
    gives: str = ""  # "Keller | Halden Bank (former)", or "nothing"; empty: anything that the rule states


class RuleEntry(Section):
    name: str
    fact: str | None = None
    event: str | None = None
    tree: OneOrMore[str] = ()
    sequence: OneOrMore[str] = ()
    status: Literal["asserted", "former", "negated", "hedged", "planned"] = "asserted"
    can_end: bool = False
    confidence: float = Field(default=DEFAULT_CONFIDENCE, ge=0, le=1)
    examples: OneOrMore[Annotated[Example, BeforeValidator(_split_example)]] = ()


class RuleFileContent(Section):
    version: int = Field(default=RULES_VERSION, ge=1)
    language: Language | None = None
    words: dict[str, Words] = Field(default_factory=dict)
    cues: dict[str, Words] = Field(default_factory=dict)
    rules: tuple[RuleEntry, ...] = ()


@dataclass(frozen=True)
class RuleFile:
    source: YamlFile
    content: RuleFileContent

    @classmethod
    def parse(cls, source: YamlFile) -> "RuleFile":
        return cls(source, source.parse(RuleFileContent, RULES_VERSION))

    @property
    def language(self) -> str:
        return self.content.language or ANY_LANGUAGE

    def without_rules(self) -> "RuleFile":
        return RuleFile(self.source, self.content.model_copy(update={"rules": ()}))

    @contextmanager
    def at(self, *location: str | int) -> Iterator[None]:
        """Gives a `ValueError` the file and line of that setting."""
        try:
            yield
        except ValueError as error:
            raise self.source.error(location, str(error)) from None


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    language: str
    file: YamlFile
    index: int  # among its file's rules
    term: str  # the IRI of the fact's property, or of the event's class
    is_event: bool
    roles: Mapping[str, str]  # a fact's two variables to "subject" and "object"; an event's to their properties
    patterns: Mapping[str, Tree | Sequence]  # by their source text
    status: Status
    can_end: bool
    confidence: float
    examples: tuple[Example, ...]

    @property
    def is_builtin(self) -> bool:
        return self.file.path.is_relative_to(_BUILTIN_FOLDER)


def rule_paths(paths: Iterable[Path]) -> list[Path]:
    """The files themselves, and the YAML files in the folders."""
    found = []
    for path in paths:
        inside = sorted(each for each in path.rglob("*") if each.suffix.lower() in (".yaml", ".yml"))
        found += [each for each in inside if not each.name.startswith(".")] if path.is_dir() else [path]
    return list(dict.fromkeys(path.resolve() for path in found))


def _class_in_pattern(schema: Schema, name: str) -> str:
    """A bare name that the core has is the core's, so that adding an ontology with its own `Person` breaks no rule."""
    return OM + name if OM + name in schema.classes else schema.resolve_class(name)


def read_cues(files: Iterable[RuleFile], language: str) -> Cues:
    words: dict[str, set[str]] = {name: set() for name in _CUE_NAMES}
    for file in files:
        for name, listed in file.content.cues.items() if file.language in (language, ANY_LANGUAGE) else ():
            if name not in words:
                hint = did_you_mean(name, words) or f" Use {', '.join(words)}."
                raise file.source.error(["cues", name], f"'{name}' is not a kind of cue.{hint}")
            words[name].update(word.lower() for word in listed)
    return Cues(**{name: frozenset(listed) for name, listed in words.items()})


def read_word_sets(files: Iterable[RuleFile], language: str, schema: Schema) -> dict[str, frozenset[str]]:
    """The word sets of a language. Sets of one name in several files are joined."""
    sets: dict[str, set[str]] = {}
    nested: list[tuple[RuleFile, str, str]] = []
    reader = PatternReader({}, partial(_class_in_pattern, schema), lambda _: None)
    for file in files:
        for name, listed in file.content.words.items() if file.language in (language, ANY_LANGUAGE) else ():
            words = sets.setdefault(name, set())
            for word in listed:
                if word.startswith("$") and len(word) > 1:
                    nested.append((file, name, word[1:]))
                    continue
                with file.at("words", name):
                    words |= (
                        reader.atom(word) if "=" in word[1:] or ":" in word[1:] else {" ".join(word.lower().split())}
                    )
    for file, name, inner in nested:
        if inner not in sets:
            raise file.source.error(["words", name], f"'${inner}' is not a word set.{did_you_mean(inner, sets)}")
    while growing := [(name, inner) for _, name, inner in nested if not sets[inner] <= sets[name]]:
        for name, inner in growing:
            sets[name] |= sets[inner]
    return {name: frozenset(words) for name, words in sets.items()}


def compile_rules(file: RuleFile, word_sets: Mapping[str, frozenset[str]], schema: Schema) -> Iterator[Rule]:
    for index, entry in enumerate(file.content.rules):
        with file.at("rules", index):
            if bool(entry.fact) == bool(entry.event):
                raise ValueError(f"'{entry.name}' needs either 'fact: ?a property ?b' or 'event: Class'.")
            if not entry.tree and not entry.sequence:
                raise ValueError(f"'{entry.name}' has no pattern. Add 'tree' or 'sequence'.")
        with file.at("rules", index, "fact" if entry.fact else "event"):
            head = _FactHead(entry.fact, schema) if entry.fact else _EventHead(entry.event or "", schema)
        reader = PatternReader(word_sets, partial(_class_in_pattern, schema), head.default_class)
        patterns: dict[str, Tree | Sequence] = {}
        for key, sources, read in (("tree", entry.tree, reader.tree), ("sequence", entry.sequence, reader.sequence)):
            for number, source in enumerate(sources):
                with file.at("rules", index, key, number):
                    patterns[" ".join(source.split())] = pattern = read(source)
                    _check_variables(pattern, head, schema)
        yield Rule(
            *(entry.name, file.language, file.source, index, head.term, bool(entry.event), head.roles, patterns),
            *(Status(entry.status), entry.can_end, entry.confidence, entry.examples),
        )


class _FactHead:
    def __init__(self, source: str, schema: Schema) -> None:
        if not (parts := _FACT.fullmatch(source)) or parts[1] == parts[3]:
            raise ValueError(f"'{source}' is not a fact. Write it as '?person om:worksFor ?employer'.")
        self.term = schema.resolve_property(parts[2])
        self.roles = {parts[1]: "subject", parts[3]: "object"}
        self.required = set(self.roles)
        self._classes = {parts[1]: schema.domains(self.term), parts[3]: schema.ranges(self.term)}
        self._schema = schema

    def default_class(self, variable: str) -> str | None:
        if variable not in self._classes:
            raise ValueError(f"'?{variable}' is not in the rule's fact. Use ?{' and ?'.join(self.roles)}.")
        return _testable(self._classes[variable], self._schema)


class _EventHead:
    def __init__(self, source: str, schema: Schema) -> None:
        self.term = schema.resolve_class(source)
        self.roles: dict[str, str] = {}  # filled as the patterns are read
        self.required: set[str] = set()
        self._schema = schema
        above = schema.superclasses(self.term)
        fitting = [iri for iri in sorted(schema.properties) if above.issuperset(schema.domains(iri))]
        fitting.sort(key=lambda iri: len(schema.domains(iri)))  # of two with one name, the one made for this class
        self._properties = {local_name(iri): iri for iri in fitting}

    def default_class(self, variable: str) -> str | None:
        if variable not in self._properties:
            hint = did_you_mean(variable, self._properties) or " Name it after a property with that domain."
            raise ValueError(f"'?{variable}' is not a role of {self._schema.abbreviate(self.term)}.{hint}")
        self.roles[variable] = self._properties[variable]
        return _testable(self._schema.ranges(self.roles[variable]), self._schema)


def _testable(classes: list[str], schema: Schema) -> str | None:
    """The narrowest class; but a core class goes before one that it is unrelated to, which no mention may have."""
    known = [iri for iri in classes if iri in schema.classes and iri != OM + "Entity"]
    core = next((iri for iri in known if iri.startswith(OM)), None)
    return next((iri for iri in known if core is None or schema.is_a([iri], core)), None)


def _check_variables(pattern: Tree | Sequence, head: _FactHead | _EventHead, schema: Schema) -> None:
    named = [test.variable for test in pattern.tests("required", "optional") if test.variable]
    certain = {test.variable for test in pattern.tests("required") if test.variable}
    for test in pattern.tests("required", "optional", "forbidden"):
        if test.variable is None:
            continue
        if test.variable not in named:
            raise ValueError(f"'?{test.variable}' is forbidden, so it never has a value. Write a class or a word.")
        if named.count(test.variable) > 1:
            raise ValueError(f"'?{test.variable}' occurs twice. Keep one.")
        needed = head.default_class(test.variable)
        for iri in sorted(frozenset().union(*test.wanted) & schema.classes):
            if needed and schema.are_disjoint(iri, needed):
                found, wanted = schema.abbreviate(iri), schema.abbreviate(needed)
                raise ValueError(
                    f"'?{test.variable}' must be a {wanted}, which a {found} never is. Swap the variables?"
                )
    if missing := sorted(head.required - certain):
        raise ValueError(f"the pattern does not require '?{missing[0]}'. Add it, outside any optional branch.")
    if not certain:
        raise ValueError("the pattern requires no variable. Name a node after one of the event's roles.")


def without_replaced(rules: list[Rule]) -> list[Rule]:
    """A rule replaces the built-in one of its name and language. Any other repeated name is an error."""
    named: dict[tuple[str, str], Rule] = {}
    for rule in sorted(rules, key=lambda rule: not rule.is_builtin):
        other = named.get((rule.language, rule.name))
        if other and other.is_builtin == rule.is_builtin:
            message = f"{other.file.path.name} also has a rule '{rule.name}'. Rename one."
            raise rule.file.error(["rules", rule.index, "name"], message)
        named[rule.language, rule.name] = rule
    return [rule for rule in rules if named[rule.language, rule.name] is rule]
