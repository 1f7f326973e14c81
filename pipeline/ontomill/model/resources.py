"""Where the built-in data and the user's cache are."""

import os
from importlib.resources import files
from pathlib import Path

from platformdirs import user_cache_path

ONTOLOGY_FOLDER = Path(str(files("ontomill.ontology")))
CORE_ONTOLOGY = ONTOLOGY_FOLDER / "core.ttl"
CORE_RULES = ONTOLOGY_FOLDER / "rules"
CORE_GAZETTEERS = Path(str(files("ontomill.gazetteers")))
PLACE_NAMES = CORE_GAZETTEERS / "place-names.tsv"
DIVISIONS = CORE_GAZETTEERS / "places" / "divisions.tsv"
MORE_TOWNS = CORE_GAZETTEERS / "places" / "more-towns.tsv"


def cache_folder(name: str) -> Path:
    """A folder for what can be fetched or compiled again. `ONTOMILL_CACHE` moves it."""
    folder = Path(os.environ.get("ONTOMILL_CACHE") or user_cache_path("ontomill")) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder
