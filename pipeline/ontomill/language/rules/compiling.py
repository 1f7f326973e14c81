"""Turns rule files into rules, validated against the ontology."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from functools import partial

from ontomill.language.factuality.cues import Cues
from ontomill.language.gazetteers.words import listed_words
from ontomill.language.rules.files import ANY_LANGUAGE, Rule, RuleFile
from ontomill.language.rules.patterns import PatternReader, Sequence, Tree
from ontomill.model.errors import did_you_mean
from ontomill.model.records import Status
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import OM, local_name

_FACT = re.compile(r"\?(\w+)\s+(\S+)\s+\?(\w+)")
_CUE_NAMES = [field.name for field in fields(Cues)]


def class_in_pattern(schema: Schema, name: str) -> str:
    """A bare name that the core has is the core's, so that adding an ontology with its own `Person` breaks no rule."""
    return (
        OM + name if OM + name in schema.classes and not schema.yields_name(OM + name) else schema.resolve_class(name)
    )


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
    """The word sets of a language. Sets of one name in several files are joined. A set may include a word list."""
    sets: dict[str, set[str]] = {}
    nested: list[tuple[RuleFile, str, str]] = []
    reader = PatternReader({}, partial(class_in_pattern, schema), lambda _: None)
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
        if inner not in sets and (from_list := listed_words(inner, language)):
            sets[inner] = {word.lower() for word, _ in from_list}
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
        reader = PatternReader(word_sets, partial(class_in_pattern, schema), head.default_class)
        patterns: dict[str, Tree | Sequence] = {}
        for key, sources, read in (("tree", entry.tree, reader.tree), ("sequence", entry.sequence, reader.sequence)):
            for number, source in enumerate(sources):
                with file.at("rules", index, key, number):
                    patterns[" ".join(source.split())] = pattern = read(source)
                    _check_variables(pattern, head, schema)
        accuses = entry.accuses and entry.accuses.removeprefix("?")
        if accuses and accuses not in head.roles:
            message = f"'?{accuses}' is not a variable of the rule. Use ?{' or ?'.join(head.roles)}."
            raise file.source.error(["rules", index, "accuses"], message)
        yield Rule(
            *(entry.name, file.language, file.source, index, head.term, bool(entry.event), head.roles, patterns),
            *(Status(entry.status), entry.can_end, entry.confidence, entry.examples, accuses),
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
        fitting.sort(
            key=lambda iri: (not schema.yields_name(iri), len(schema.domains(iri)))
        )  # of two with one name, the one made for this class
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
