"""The project file, `ontomill.yaml`."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, PrivateAttr, ValidationInfo
from pyoxigraph import NamedNode

from ontomill.formats.languages import language_code
from ontomill.formats.urls import host_of, tidy_url
from ontomill.formats.yaml import Location, Section, YamlFile
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import DEFAULT_BASE

PROJECT_FILE = "ontomill.yaml"
PROJECT_VERSION = 1


def _existing(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path())
    found = folder / Path(str(path).replace("\\", "/")).expanduser()
    if not found.exists():
        raise ValueError(f"'{path}' does not exist. Paths start from the project file's folder.")
    return found.resolve()


def _iri(text: str) -> str:
    try:
        return NamedNode(text).value
    except ValueError as error:
        raise ValueError(f"'{text}' is not an absolute IRI ({error}).") from None


def _web_address(text: str) -> str:
    if not (url := tidy_url(text)):
        raise ValueError(f"'{text}' is not a web address. Start it with https:// or http://.")
    return url


def _locale(text: str) -> str:
    from babel import Locale, UnknownLocaleError

    try:
        return str(Locale.parse(text.replace("-", "_")))
    except (UnknownLocaleError, ValueError):
        raise ValueError(f"'{text}' is not a locale such as en_GB or de_DE.") from None


def _language(text: str) -> str:
    if not (code := re.fullmatch(r"([a-z]{2,3})([-_].*)?", text.lower())):
        raise ValueError(f"'{text}' is not a language code such as en or de.")
    return language_code(code[1])


def _shorthand(key: str) -> BeforeValidator:
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str | Path) else value)


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _types_or_any(value: Any) -> Any:
    return ["Thing"] * value if isinstance(value, bool) else value


Item = TypeVar("Item")
OneOrMore = Annotated[tuple[Item, ...], BeforeValidator(_as_list)]
ExistingPath = Annotated[Path, AfterValidator(_existing)]
Iri = Annotated[str, AfterValidator(_iri)]
WebAddress = Annotated[str, AfterValidator(_web_address)]
Language = Annotated[str, AfterValidator(_language)]


class GazetteerSource(Section):
    path: ExistingPath
    entity_class: str | None = Field(default=None, alias="class")  # for rows that name none


class ItemMapping(Section):
    """What a page's fields, or each of its records, describe. With no class, fields describe the document."""

    item_class: str | None = Field(default=None, alias="class")
    name: OneOrMore[str] = ()  # the fields that name the item, and so identify it across pages and sites
    properties: dict[str, str] = Field(default_factory=dict)  # field to property


class SearchForm(Section):
    url: WebAddress  # the page that has the form
    terms: OneOrMore[str]
    field: str | None = None  # the input to fill in; by default the form's first text box


class Site(Section):
    name: str
    start: OneOrMore[WebAddress] = ()
    hosts: OneOrMore[str] = ()  # besides those of `start`
    pages: OneOrMore[str] = ()  # patterns with *, for the URLs or paths of target pages
    exclude: OneOrMore[str] = ()
    like: OneOrMore[ExistingPath] = ()  # saved example pages: targets have a similar structure
    search: SearchForm | None = None
    render: bool = False  # read its pages after their scripts have run
    delay: float | None = Field(default=None, ge=0, le=3600)
    max_depth: int = Field(default=5, ge=0)
    max_pages: int = Field(default=1000, ge=1)
    language: Language | None = None
    locale: Annotated[str, AfterValidator(_locale)] | None = None  # how it writes numbers and dates
    wrapper: ExistingPath | None = None
    embedded: Annotated[OneOrMore[str], BeforeValidator(_types_or_any)] = ()  # schema.org types, in place of a wrapper
    fields: ItemMapping | None = None
    records: ItemMapping | None = None  # with no wrapper, records are discovered and mapped by the ontology
    columns: ItemMapping | None = None  # what the other columns of a table, or keys of JSON, say

    @property
    def named_hosts(self) -> set[str]:
        return {host_of(address) for address in (*self.start, *self.hosts, *([self.search.url] if self.search else []))}


class EntityName(Section):
    """Names an entity without its IRI, so that a correction outlives a change in how IRIs are made."""

    name: str
    entity_class: str | None = Field(default=None, alias="class")
    document: str | None = None  # a document's IRI or URL: only the entity of that name there


NamedEntity = Annotated[EntityName, _shorthand("name")]


class Rejection(Section):
    subject: NamedEntity
    property: str
    object: NamedEntity  # for a literal, its text
    document: str | None = None


class EventName(Section):
    """Names an event by one of its reports."""

    event_class: str = Field(alias="class")
    document: str
    words: str = ""  # of its sentence, where the document reports several of that class


class EventCorrections(Section):
    merge: tuple[tuple[EventName, ...], ...] = ()  # each group is one event
    separate: tuple[EventName, ...] = ()  # each report is an event of its own
    reject: tuple[EventName, ...] = ()  # the whole event, with all its reports


class Corrections(Section):
    merge: tuple[tuple[NamedEntity, ...], ...] = ()  # each group is one entity, called by its first name
    separate: tuple[NamedEntity, ...] = ()  # each is an entity of its own
    reject: tuple[Rejection, ...] = ()
    apart: tuple[tuple[NamedEntity, ...], ...] = ()  # fusion never joins the names of a group
    events: EventCorrections = Field(default_factory=EventCorrections)


class Project(Section):
    version: int = Field(default=PROJECT_VERSION, ge=1)
    base: Iri = DEFAULT_BASE
    languages: OneOrMore[Language] = ("en",)
    models: dict[Language, str] = Field(default_factory=dict)
    labels: dict[str, str | None] = Field(default_factory=dict)  # a model's or an example's label to a class
    prefixes: dict[str, Iri] = Field(default_factory=dict)
    ontologies: OneOrMore[ExistingPath] = ()
    imports: dict[str, ExistingPath] = Field(default_factory=dict)  # an owl:imports IRI to a local file
    gazetteers: OneOrMore[Annotated[GazetteerSource, _shorthand("path")]] = ()
    words: OneOrMore[ExistingPath] = ()  # folders of additions to the built-in word lists
    rules: OneOrMore[ExistingPath] = ()  # files or folders
    extractors: OneOrMore[str] = ()  # Python functions, as file.py:name or package.module:name
    builtin: OneOrMore[Literal["rules", "gazetteers"]] = ("rules", "gazetteers")
    threshold: float | None = Field(default=None, ge=0, le=1)  # None: the default of the rule engine
    sites: tuple[Site, ...] = ()
    corrections: Corrections = Field(default_factory=Corrections)
    _file: YamlFile | None = PrivateAttr(None)
    _takes_any_language: bool = PrivateAttr(False)

    @property
    def takes_any_language(self) -> bool:
        """Where there is no project file, every language with a model is analysed."""
        return self._takes_any_language

    _folder: Path = PrivateAttr(Path())

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def folder(self) -> Path:
        """Where its paths start."""
        return self._folder

    def error(self, location: Location, message: str) -> InputError:
        """An error at a setting, such as `["gazetteers", 0, "class"]`, with its file and line."""
        return self._file.error(location, message) if self._file else InputError(message)


def load_project(path: Path | str | None = None) -> Project:
    """Reads a project file, or the one in a folder. With no path, everything has its default."""
    if path is None:
        project = Project()
        project._takes_any_language = True
        return project
    file = YamlFile.read(Path(path) / PROJECT_FILE if Path(path).is_dir() else Path(path))
    project = file.parse(Project, PROJECT_VERSION)
    project._file, project._folder = file, file.path.parent.resolve()
    first_positions: dict[str, int] = {}
    for index, site in enumerate(project.sites):
        if first_positions.setdefault(site.name, index) != index:
            raise project.error(["sites", index], f"two sites are called '{site.name}'. Rename one.")
    return project
