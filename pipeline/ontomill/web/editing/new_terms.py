"""Classes and properties made up in the workbench. They are kept in an ontology file of the project's own."""

import re
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import pyoxigraph as ox
from ruamel.yaml.comments import CommentedMap

from ontomill.formats.text import read_text
from ontomill.formats.yaml import MAX_YAML_BYTES
from ontomill.model.errors import InputError
from ontomill.model.schema import Schema, load_schema
from ontomill.web.editing.project_files import ProjectFiles, list_in

ONTOLOGY_FILE = "workbench.ttl"
PREFIX = "my"
# What a new property may hold, with its kind and range.
VALUE_KINDS = {
    "text": ("owl:DatatypeProperty", "xsd:string"),
    "number": ("owl:DatatypeProperty", "xsd:decimal"),
    "date": ("owl:DatatypeProperty", "xsd:date"),
    "amount of money": ("owl:ObjectProperty", "om:Money"),
    "person": ("owl:ObjectProperty", "om:Person"),
    "organization": ("owl:ObjectProperty", "om:Organization"),
    "place": ("owl:ObjectProperty", "om:Location"),
}


@dataclass
class NewTerms:
    base: str
    schema: Schema
    _declarations: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self._declarations)

    @property
    def namespace(self) -> str:
        return self.schema.prefixes.get(PREFIX, f"{self.base}ontology/")

    def add_class(self, label: str) -> str:
        name = "".join(word[0].upper() + word[1:] for word in _words(label))
        if self.namespace + name not in self.schema.classes:
            self._declare(name, "owl:Class", label, "rdfs:subClassOf om:Entity")
        return f"{PREFIX}:{name}"

    def add_property(self, label: str, holds: str) -> str:
        if holds not in VALUE_KINDS:
            raise InputError(f"A new property cannot hold '{holds}'. Choose one of: {', '.join(VALUE_KINDS)}.")
        first, *others = _words(label)
        first = first.lower() if first.isupper() else first[0].lower() + first[1:]
        name, (kind, range_name) = first + "".join(map(str.capitalize, others)), VALUE_KINDS[holds]
        if self.namespace + name not in self.schema.properties:
            self._declare(name, kind, label, f"rdfs:range {range_name}")
        elif range_name not in map(self.schema.abbreviate, self.schema.ranges(self.namespace + name)):
            raise InputError(f"{PREFIX}:{name} exists, and holds something else. Choose it, or rename the field.")
        return f"{PREFIX}:{name}"

    def _declare(self, name: str, kind: str, label: str, axiom: str) -> None:
        self._declarations.setdefault(name, f"{PREFIX}:{name} a {kind} ; rdfs:label {ox.Literal(label)} ; {axiom} .")

    def files(self, project: ProjectFiles) -> dict[Path, str]:
        """The ontology file's new text, if there are new terms."""
        path = project.inside(ONTOLOGY_FILE)
        return {path: self._appended_to(read_text(path, MAX_YAML_BYTES) if path.exists() else "")} if self else {}

    def list_file(self, project: ProjectFiles, content: CommentedMap) -> None:
        if self and project.inside(ONTOLOGY_FILE) not in project.load().ontologies:
            list_in(content, "ontologies").append(ONTOLOGY_FILE)

    def _appended_to(self, turtle: str) -> str:
        """The user may have edited the file, so what it holds stays as it is."""
        used = {name: self.schema.prefixes[name] for name in ("om", "owl", "rdfs", "xsd")} | {PREFIX: self.namespace}
        prefixes = [line for name, iri in used.items() if (line := f"@prefix {name}: <{iri}> .") not in turtle]
        parts = (turtle.strip(), "\n".join(prefixes), "\n".join(self._declarations.values()))
        return "\n\n".join(filter(None, parts)) + "\n"


def add_property(files: ProjectFiles, label: str, holds: str) -> str:
    """Returns its prefixed name."""
    project = files.load()
    terms = NewTerms(project.base, load_schema(project))
    name = terms.add_property(label, holds)
    files.change(partial(terms.list_file, files), lambda *_: None, terms.files(files))
    return name


def _words(label: str) -> list[str]:
    if not (words := re.findall(r"[^\W_]+", label)):
        raise InputError(f"'{label}' cannot name a class or a property. Use letters.")
    return words
