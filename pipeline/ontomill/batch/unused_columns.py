"""Says which columns and JSON keys a run leaves unused."""

import logging
from collections.abc import Iterable, Iterator

from ontomill.formats.cells import column_key
from ontomill.model.project import Project
from ontomill.model.records import Page, SkippedPage
from ontomill.sources.records import Columns
from ontomill.stages.sites import find_site, mapped_columns

MAX_NAMED_COLUMNS = 100


def noting_unused_columns(
    pages: Iterable[Page | SkippedPage], project: Project, columns: Columns
) -> Iterator[Page | SkippedPage]:
    """Warns once for each name."""
    told: set[str] = set()
    for page in pages:
        if isinstance(page, Page) and page.columns and len(told) < MAX_NAMED_COLUMNS:
            roles = columns.roles(name for name, _ in page.columns)
            used = [name for role, name in roles.items() if role not in ("text", "html")]
            known = told.union(map(column_key, [*used, *mapped_columns(find_site(project, page))]))
            if unused := [name for name, values in page.columns if values and column_key(name) not in known]:
                told.update(map(column_key, unused))
                logging.getLogger("ontomill").warning(
                    "warning: %s: not stored: %s. To keep a column, map it under a site's `columns`.",
                    page.origin,
                    ", ".join(map(repr, unused[:MAX_NAMED_COLUMNS])),
                )
        yield page
