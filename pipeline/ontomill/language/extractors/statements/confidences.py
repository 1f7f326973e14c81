"""How often each construction is right, as `training/statement_confidence.py` measured it."""

from functools import cache

from ontomill.formats.tables import read_table
from ontomill.model.resources import CORE_RULES

TABLE = CORE_RULES / "statements.tsv"
ANY_LANGUAGE = "any"
RESOLVED_SPEAKER = "speaker given by a pronoun or a description"


def confidence(language: str, construction: str, is_resolved: bool) -> float:
    """A speaker who is not named on the spot may be the wrong one, whatever the construction."""
    shares = _shares().get(language) or _shares()[ANY_LANGUAGE]
    return round(shares[construction] * (shares[RESOLVED_SPEAKER] if is_resolved else 1), 2)


@cache
def _shares() -> dict[str, dict[str, float]]:
    shares: dict[str, dict[str, float]] = {}
    for row in read_table(TABLE, ["language", "construction", "right"]):
        shares.setdefault(row.cells["language"], {})[row.cells["construction"]] = float(row.cells["right"])
    return shares
