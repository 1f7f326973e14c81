"""An event's reports, or some of them where thousands of pages tell of it."""

from itertools import islice

from ontomill.fusion.events.keeping import PlacedReport, oldest_first, read_placement, reports_of_event
from ontomill.fusion.index import Index


def some_reports(index: Index, event: int, most: int | None) -> tuple[list[PlacedReport], int, bool]:
    """The oldest first; how many pages report the event; and whether these reports are all.

    Past `most`, they are the first and last that were read, and the one that gives the event its class and status.
    """
    sql = "SELECT body, placement, page, sentence, since FROM report WHERE event = ? ORDER BY id"
    if most is None or not index.rows("SELECT 1 FROM report WHERE event = ? LIMIT 1 OFFSET ?", event, most):
        read = reports_of_event(index, event)
        return read, len({one.page for one in read}), True
    rows = {row for end in ("", "DESC") for row in index.rows(f"{sql} {end} LIMIT ?", event, most // 2)}
    rows.update(islice((row for row in index.each(sql, event) if row[1] and read_placement(row[1]).is_first), 1))
    return oldest_first(rows), index.one("SELECT count(DISTINCT page) FROM report WHERE event = ?", event), False
