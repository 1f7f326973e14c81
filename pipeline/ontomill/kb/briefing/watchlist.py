"""A table of names as people keep them, and the entities that they stand for."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from ontomill.formats.tables import MAX_ROWS_ABOVE_HEADER, SEPARATORS
from ontomill.formats.text import decode_text, read_bytes
from ontomill.formats.workbooks import WORKBOOK_ENDINGS, read_sheets
from ontomill.fusion.spelling import name_key, words_of
from ontomill.kb.briefing.catalogue import Catalogue
from ontomill.kb.store.store import Store
from ontomill.kb.store.terms import Term
from ontomill.model.errors import InputError, PageError

MAX_WATCH_LIST_BYTES = 64 << 20
_NAMES = re.compile(
    r"names?|compan(y|ies)|firms?|organi[sz]ations?|entit(y|ies)|persons?|people|alias(es)?|aka|clients?|customers?"
    r"|suppliers?|competitors?|issuers?|counterpart(y|ies)|firm(a|en)|unternehmen|namen|nombres?|empresas?"
)
_OF_NAMES = {"full", "legal", "short", "other", "watched", "watch", "list", "watchlist", "my", "our", "of", "the", "to"}
_GIVEN, _FAMILY = {"firstname", "givenname", "vorname"}, {"lastname", "surname", "familyname", "nachname"}

Grid = list[list[str]]


@dataclass(frozen=True)
class WatchList:
    names: dict[Term, str]  # each watched entity, with its name as the list writes it
    unseen: tuple[str, ...]


def watch_list(store: Store, names: Iterable[str]) -> WatchList:
    """A name that several entities bear watches them all."""
    catalogue, wanted = store.derived(Catalogue), list(dict.fromkeys(" ".join(name.split()) for name in names))
    called = catalogue.entities_called(wanted)
    called |= {name: {term} for name in wanted if "://" in name and (term := catalogue.entity_at(name))}
    watched = {entity: name for name in reversed(wanted) for entity in called.get(name, ())}
    return WatchList(watched, tuple(name for name in wanted if name and name not in called))


def read_names(store: Store, path: Path) -> list[str]:
    """From the columns whose header says that they hold names, or else from the one that has most known names."""
    data = read_bytes(path, MAX_WATCH_LIST_BYTES)
    try:
        if path.suffix.lower() in WORKBOOK_ENDINGS:
            grids = [[cells for _, cells in lines] for _, lines in read_sheets(data)]
        else:
            grids = [_grid(decode_text(data, path))]
    except (PageError, csv.Error) as error:
        raise InputError(f"cannot be read as a table ({error}).", path) from None
    catalogue = store.derived(Catalogue)
    names = [name for grid in grids for name in _names([row for row in grid if any(row)], catalogue) if name_key(name)]
    if not names:
        raise InputError("holds no names. List one in each row.", path)
    return names


def _grid(text: str) -> Grid:
    """A separator is one that most lines have. In a single column, "Acme, Inc." needs no quotes."""

    def split_at(separator: str) -> Grid:
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        return [cells for row in rows if any(cells := [cell.strip() for cell in row])]

    for separator in sorted(SEPARATORS, key=lambda separator: separator == ","):
        grid = split_at(separator)
        if sum(len(row) > 1 for row in grid) * 2 > len(grid) and (separator != "," or not _is_one_column(grid)):
            return grid
    return split_at(SEPARATORS[0])


def _is_one_column(grid: Grid) -> bool:
    header = next((row for row in grid[:MAX_ROWS_ABOVE_HEADER] if any(map(_heads_names, row))), None)
    if header and not any(len(row) > 1 and any(map(_heads_names, row)) for row in grid[:MAX_ROWS_ABOVE_HEADER]):
        return True
    return all(name_key(", ".join(row)) == name_key(row[0]) for row in grid)


def _heads_names(cell: str) -> bool:
    words = [word for word in words_of(cell.replace("_", " ")) if word not in _OF_NAMES and not word.isdigit()]
    return bool(words) and all(map(_NAMES.fullmatch, words))


def _names(grid: Grid, catalogue: Catalogue) -> Iterator[str]:
    width = Counter(sum(map(bool, row)) > 1 for row in grid[-MAX_ROWS_ABOVE_HEADER:]).most_common(1)
    for place, header in enumerate(grid[:MAX_ROWS_ABOVE_HEADER]):
        if width[0][0] and sum(map(bool, header)) == 1:  # a title above the table
            continue
        keys = ["".join(words_of(cell.replace("_", " "))) for cell in header]
        parts = [keys.index(min(found)) for kind in (_GIVEN, _FAMILY) if (found := kind.intersection(keys))]
        groups = [[number] for number, cell in enumerate(header) if _heads_names(cell)]
        if groups := groups + [parts] * (len(parts) == 2):
            for row in grid[place + 1 :]:
                names = (" ".join(row[number] for number in group if number < len(row)) for group in groups)
                yield from (name for name in names if row != header)
            return
    columns = [[cell for cell in cells if any(map(str.isalpha, cell))] for cells in zip_longest(*grid, fillvalue="")]
    yield from max(columns, key=lambda column: (_count_agents(column, catalogue), len(column) > 1), default=[])


def _count_agents(column: list[str], catalogue: Catalogue) -> int:
    """Places do not count: a column of countries is not what is being watched."""
    sql = "SELECT 1 FROM name WHERE iri = ? AND kind != 'location'"
    called = catalogue.entities_called(column).values()
    return sum(any(catalogue.index.one(sql, entity) for entity in entities) for entities in called)
