"""Hashes that say whether a page, or anything that its reading depends on, has changed."""

from collections.abc import Iterable, Iterator
from hashlib import file_digest, sha256
from pathlib import Path

from ontomill.formats.yaml import YamlFile
from ontomill.language.gazetteers.formats import files_of
from ontomill.language.gazetteers.word_files import own_words
from ontomill.language.parsing.models import model_stamps
from ontomill.language.rules.files import RuleFile, rule_paths
from ontomill.mapping.terms import digest
from ontomill.model.project import Project, Site
from ontomill.model.records import Page
from ontomill.model.resources import CORE_GAZETTEERS, CORE_RULES
from ontomill.model.schema import Schema
from ontomill.stages.concerns import Concerns
from ontomill.stages.extractor_files import extractor_files
from ontomill.stages.libraries import library_versions

_PACKAGE = Path(__file__).parents[1]
_AFTER_THE_PAGE = ("batch", "cli", "fusion", "kb", "web")  # all other code can change what a page gives


def content_hash(page: Page) -> str:
    return sha256(page.content.encode("utf-8", "surrogatepass")).hexdigest()


def page_fingerprint(page: Page, hashed_content: str) -> str:
    """Not of the fetch time: the same page fetched again is the same page."""
    given = filter(None, (page.truncated, page.title, page.authors, page.unread_date, page.columns, page.page_starts))
    return digest(hashed_content, page.format, page.id, page.url, page.file_uri, page.lang, page.published, *given)


class Configuration:
    """A wrapper affects its own site alone, rules only pages with a text, and a correction those with its names."""

    def __init__(self, project: Project, schema: Schema, model: str | None) -> None:
        code = [path for path in _PACKAGE.rglob("*.py") if path.relative_to(_PACKAGE).parts[0] not in _AFTER_THE_PAGE]
        release = digest(
            library_versions(), _hash_files([*sorted(code), CORE_GAZETTEERS]), list(own_words(project.words))
        )
        models = model_stamps(project, model)
        self.of_parses = digest(release, models)  # and of articles
        self._common = digest(
            release,
            _hash_files(schema.ontologies.files),
            [(_hash_files(files_of(source.path)), source.entity_class) for source in project.gazetteers],
            project.model_dump(mode="json", include={"base", "labels", "languages", "prefixes", "builtin"}),
        )
        files = (RuleFile.parse(YamlFile.read(path)) for path in rule_paths(project.rules))
        learned = [path for file in files for path in (*file.model_paths(), *file.model_paths("name_models"))]
        rules = _hash_files([CORE_RULES, *project.rules, *learned, *extractor_files(project)])
        self._language = digest(rules, project.extractors, project.threshold, models)
        self._sites = {site.name: _hash_site(site) for site in project.sites}
        self.concerns = Concerns(project)
        self._listed, self._takes_others = project.languages, project.takes_any_language
        self.of_skipping = digest(self._common, self._language, self._sites, self._takes_others)
        self.whole = digest(self.of_skipping, project.corrections.model_dump(mode="json"))

    def of(
        self, site: Site | None, analysed: bool, names: bytes = b"", document: str = "", language: str | None = None
    ) -> str:
        """`names` are the page's, from `Concerns.names_in`."""
        corrections = self.concerns.of(names, document)
        is_taken_unlisted = self._takes_others and language not in self._listed
        own = site and self._sites[site.name], analysed and self._language
        return digest(self._common, *own, corrections, is_taken_unlisted)


def _hash_site(site: Site) -> str:
    keys = {"name", "language", "locale", "embedded", "fields", "records", "columns"}
    settings = site.model_dump(mode="json", include=keys)
    return digest(settings, _hash_files([site.wrapper] if site.wrapper else []))


def _hash_files(paths: Iterable[Path]) -> list[tuple[str, str]]:
    hashes = []
    for path in _files_in(paths):
        with path.open("rb") as file:
            hashes.append((path.name, file_digest(file, "sha256").hexdigest()))
    return hashes


def _files_in(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        else:
            yield from _files_in(sorted(child for child in path.iterdir() if not child.name.startswith((".", "__"))))
