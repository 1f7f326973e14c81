"""Rule files: their format, and the rules that they hold."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ontomill.formats.yaml import Section, YamlFile
from ontomill.language.rules.patterns import Sequence, Tree
from ontomill.model.project import Language, OneOrMore
from ontomill.model.records import Status
from ontomill.model.resources import CORE_RULES

RULES_VERSION = 1
DEFAULT_CONFIDENCE = 0.8
ANY_LANGUAGE = "*"

_BUILTIN_FOLDER = CORE_RULES.resolve()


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
    accuses: str | None = None  # the variable of whoever commits the crime
    confidence: float = Field(default=DEFAULT_CONFIDENCE, ge=0, le=1)
    examples: OneOrMore[Annotated[Example, BeforeValidator(_split_example)]] = ()


class NameEntry(Section):
    entity_class: str = Field(alias="class")
    regex: OneOrMore[str] = ()
    tree: OneOrMore[str] = ()
    sequence: OneOrMore[str] = ()


class RuleFileContent(Section):
    version: int = Field(default=RULES_VERSION, ge=1)
    language: Language | None = None
    words: dict[str, Words] = Field(default_factory=dict)
    cues: dict[str, Words] = Field(default_factory=dict)
    rules: tuple[RuleEntry, ...] = ()
    names: tuple[NameEntry, ...] = ()
    name_models: OneOrMore[str] = ()
    event_models: OneOrMore[str] = ()  # files beside this one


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
        return RuleFile(self.source, self.content.model_copy(update={"rules": (), "event_models": ()}))

    def model_paths(self, key: str = "event_models") -> list[Path]:
        paths = [self.source.path.parent / name.replace("\\", "/") for name in getattr(self.content, key)]
        for index, path in enumerate(paths):
            if not path.is_file():
                raise self.source.error([key, index], f"'{path.name}' is missing. Keep it beside this file.")
        return paths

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
    accuses: str | None = None

    @cached_property
    def is_builtin(self) -> bool:
        return self.file.path.is_relative_to(_BUILTIN_FOLDER)


def rule_paths(paths: Iterable[Path]) -> list[Path]:
    """The files themselves, and the YAML files in the folders."""
    found = []
    for path in paths:
        inside = sorted(each for each in path.rglob("*") if each.suffix.lower() in (".yaml", ".yml"))
        found += [each for each in inside if not each.name.startswith(".")] if path.is_dir() else [path]
    return list(dict.fromkeys(path.resolve() for path in found))
