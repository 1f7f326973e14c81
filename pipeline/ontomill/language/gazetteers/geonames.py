"""Reads GeoNames dumps: the 19-column place files, and the 4-column files of region codes."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from ontomill.formats.tables import MAX_TABLE_BYTES
from ontomill.formats.text import read_text
from ontomill.language.gazetteers.entries import Alias, Entry, Record, Use
from ontomill.language.gazetteers.naming import LOCATION
from ontomill.model.errors import InputError
from ontomill.model.vocabulary import OM

_PLACE_COLUMNS = 19
_ROWS_TRIED = 5
_DUMP_LINE = re.compile(r"\d+\t[^\t]+\t[^\t]*\t[^\t]*\t-?[\d.]+\t-?[\d.]+\t.*|[A-Z]{2}\.[^\t]+\t[^\t]+\t[^\t]*\t\d+\s*")
REGION_CLASSES = ("Country", "Province", "County")  # by the number of dots in a region's code
_FEATURE_CLASSES = {"P": "City", "H": "BodyOfWater", "S": "Facility", "R": "Facility"}
_REGION_LEVELS = {"PCL": 0, "PCLI": 0, "PCLD": 0, "PCLF": 0, "PCLS": 0, "PCLIX": 0, "ADM1": 1, "ADM2": 2}


def geonames_entry(
    number: int,
    label: str,
    class_name: str,
    located_in: str = "",
    region: str = "",
    population: int = 0,
    position: tuple[float, float] | None = None,
) -> Entry:
    identifier, same_as = f"{LOCATION}/geonames-{number}", (f"https://sws.geonames.org/{number}/",)
    return Entry(identifier, label, LOCATION, (OM + class_name,), same_as, located_in, region, population, position)


def region_above(code: str) -> str:
    """How `Entry.located_in` names the region that holds the region of this code."""
    return f"={code.rpartition('.')[0]}" if "." in code else ""


def is_geonames_dump(path: Path) -> bool:
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        top = list(islice((line for line in lines if line.strip() and not line.startswith("#")), _ROWS_TRIED))
    is_header = bool(top) and not {"name", "label"}.isdisjoint(top[0].lower().split())
    return not is_header and any(_DUMP_LINE.fullmatch(line.rstrip("\n")) for line in top)


def read_geonames(path: Path) -> Iterator[Record]:
    for number, line in enumerate(read_text(path, MAX_TABLE_BYTES).split("\n"), 1):
        if line.strip() and not line.startswith("#"):
            if not _DUMP_LINE.fullmatch(line):
                raise InputError("is not a row of a GeoNames dump. Download the file again.", path, number)
            cells = [cell.strip() for cell in line.split("\t")]
            try:
                yield _place(cells + [""] * _PLACE_COLUMNS) if cells[0].isdigit() else _region(*cells[:4])
            except ValueError as error:
                raise InputError(f"has a bad number ({error}). Correct the row.", path, number) from None


def _region(code: str, name: str, ascii_name: str, number: str) -> Record:
    entry = geonames_entry(int(number), name, REGION_CLASSES[min(code.count("."), 2)], region_above(code), code)
    return entry, [Alias(name), Alias(ascii_name), Alias(code, Use.CODE)]


def _place(cells: list[str]) -> Record:
    number, name, ascii_name, alternates, latitude, longitude, feature_class, feature, country = cells[:9]
    codes = [code for code in (country, *cells[10:12]) if code and code != "00"] if country else []
    aliases = [Alias(name), Alias(ascii_name), *variants(alternates.split(","))]
    if (level := _REGION_LEVELS.get(feature)) is not None:
        region = ".".join(codes[: level + 1])
        class_name, above = REGION_CLASSES[level], region_above(region)
        aliases.append(Alias(region, Use.CODE))
    else:
        region = ".".join(codes)
        class_name, above = _FEATURE_CLASSES.get(feature_class, "Location"), f"={region}" if region else ""
    position = float(latitude), float(longitude)
    return geonames_entry(int(number), name, class_name, above, region, int(cells[14] or 0), position), aliases


def variants(names: list[str] | tuple[str, ...]) -> list[Alias]:
    """GeoNames mixes airport codes and lower-case transliterations into a place's other names."""
    return [Alias(name, Use.VARIANT) for name in names if name and not (name.isupper() or name[0].islower())]
