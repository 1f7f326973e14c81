"""Chooses a language's spaCy model and finds its folder, without importing spaCy."""

import json
import re
from importlib.util import find_spec
from pathlib import Path

from ontomill.formats.languages import language_code
from ontomill.model.errors import InputError, OntomillError
from ontomill.model.project import Project
from ontomill.model.resources import cache_folder

MODEL_SERIES = "3.8"  # a model is trained for one minor version of spaCy
_NEWS_LANGUAGES = "ca da de el es fi fr hr it ja ko lt mk nl pl pt ro sl sv"
DEFAULT_MODELS = {
    "en": "en_core_web_md",
    "no": "nb_core_news_md",
    "zh": "zh_core_web_md",
    **{language: f"{language}_core_news_md" for language in _NEWS_LANGUAGES.split()},
}
_SEGMENTERS = {
    "ja": ("Japanese", ("sudachipy", "sudachidict_core"), "'ontomill[ja]'"),
    "zh": ("Chinese", ("spacy_pkuseg",), "spacy-pkuseg"),
}
_PUBLISHED_NAME = re.compile(r"([a-z]{2,3})_[a-z]+_[a-z]+_(?:sm|md|lg|trf)")


def model_for(language: str, project: Project, override: str | None = None) -> str:
    """A name or a folder: `override` if it is a model for this language, else the project's, else the default."""
    if override and _language_of(override) == language:
        return override
    if override and not project.takes_any_language and (other := _language_of(override)) not in project.languages:
        raise InputError(f"'{override}' is a model for '{other}'. Add that to `languages` in the project file.")
    if name := project.models.get(language):
        return str(_existing_folder(name, project.path.parent if project.path else Path()) or name)
    if language not in DEFAULT_MODELS:
        raise project.error(
            ["languages"],
            f"there is no default spaCy model for '{language}'. Name one under `models` in the project file, "
            "or give texts in this language as CoNLL-U.",
        )
    return DEFAULT_MODELS[language]


def has_model(language: str, project: Project, override: str | None = None) -> bool:
    """False for a language that can only be read from CoNLL-U."""
    is_overridden = bool(override and _language_of(override) == language)
    return is_overridden or language in project.models or language in DEFAULT_MODELS


def ensure_model(name: str) -> Path:
    """The folder of a model: the folder named, an installed package, or a copy in the cache, fetched once."""
    folder = _local_folder(name) or _fetched_folder(name)
    if _read_language(folder) == "ja" and (remedy := missing_extra("ja")):
        raise OntomillError(remedy)
    return folder


def missing_extra(language: str) -> str | None:
    """What must be installed before the language's default model can be used."""
    if language not in _SEGMENTERS or all(map(find_spec, _SEGMENTERS[language][1])):
        return None
    name, _, package = _SEGMENTERS[language]
    return f"{name} needs a word segmenter. Install it with: pip install {package}"


def model_stamps(project: Project, override: str | None) -> list[str]:
    """What changes when any model that a run could use is replaced. A fetched one is kept for good, by its series."""
    own = [model_for(language, project) for language in sorted({*DEFAULT_MODELS, *project.models})]
    folders = [(name, _local_folder(name)) for name in filter(None, [override, *own])]
    return [_meta(folder) if folder else f"{name}-{MODEL_SERIES}" for name, folder in folders]


def _meta(folder: Path) -> str:
    path = folder / "meta.json"
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""


def _language_of(name: str) -> str:
    folder = _local_folder(name)
    return language_code(_read_language(folder) if folder else _published_language(name))


def _published_language(name: str) -> str:
    if not (parts := _PUBLISHED_NAME.fullmatch(name)):
        raise InputError(
            f"'{name}' is neither a folder nor the name of a spaCy model. "
            f"Give a name such as {DEFAULT_MODELS['en']}, or the folder that holds a model's config.cfg."
        )
    return parts[1]


def _read_language(folder: Path) -> str:
    try:
        return str(json.loads((folder / "meta.json").read_bytes())["lang"])
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError("is missing or damaged. Delete the model and get it again.", folder / "meta.json") from None


def _local_folder(name: str) -> Path | None:
    if path := _existing_folder(name):
        if folder := _loadable_folder(path):
            return folder
        raise InputError("holds no spaCy model. Give the folder that has config.cfg and meta.json.", name)
    package = find_spec(name) if name.isidentifier() else None
    return _loadable_folder(Path(package.origin).parent) if package and package.origin else None


def _existing_folder(name: str, start: Path = Path()) -> Path | None:
    try:
        path = start / Path(name.replace("\\", "/")).expanduser()
        return path if name and path.is_dir() else None
    except (OSError, RuntimeError):  # too long for a path, or an unknown user's home
        return None


def _loadable_folder(folder: Path) -> Path | None:
    """A model's Python package keeps the model one level down."""
    configs = [folder / "config.cfg", *sorted(folder.glob("*/config.cfg"))]
    return next((config.parent.resolve() for config in configs if config.is_file()), None)


def _fetched_folder(name: str) -> Path:
    _published_language(name)
    folder = cache_folder("models") / f"{name}-{MODEL_SERIES}"
    if not folder.is_dir():
        from ontomill.language.parsing.fetching import fetch_model

        fetch_model(name, MODEL_SERIES, folder)
    return folder
