"""Shows what a repair changed: each rule before and after, and what both give on a page."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from ontomill.model.records import Page
from ontomill.wrappers.learning.reports import show_records, show_values
from ontomill.wrappers.page.document import page_name, parsed_pages
from ontomill.wrappers.repair.relearning import RECORDS, Repair
from ontomill.wrappers.rules.base import WrapperRule
from ontomill.wrappers.wrapper import Wrapper

SHOWN_PAGES = 3


def repair_report(old: Wrapper, repair: Repair, pages: Sequence[Page]) -> Iterator[str]:
    if not repair.sources:
        yield "The wrapper works on these pages, so nothing was changed."
        return
    new, unaided = repair.wrapper, old.model_copy(update={"verification": None})
    results = [
        (page_name(page), unaided.find(document).extraction(), new.find(document).extraction())
        for page, document in parsed_pages(pages[:SHOWN_PAGES])
    ]
    for name in (name for name in new.fields if name not in repair.lost):
        yield from _difference(name, old.fields.get(name), new.fields[name], repair.sources[name])
        for page, before, after in results:
            was, now = before.fields.get(name, ()), after.fields[name]
            yield f"  {page}: {show_values(now)}" + ("" if was == now else f" (was {show_values(was)})")
    if new.records is not None and RECORDS not in repair.lost:
        yield from _difference("records", old.records, new.records, repair.sources[RECORDS])
        for page, before, after in results:
            count, *samples = show_records(after)
            yield "\n".join([f"  {page}: {count} (was {len(before.records)})", *samples])


def _difference(name: str, old: WrapperRule | None, new: WrapperRule, source: str) -> Iterator[str]:
    if old == new:
        yield f"{name} (unchanged)"
        return
    yield f"{name} (found again by {source})"
    if old is not None:
        yield indent(old.describe(), "  - ")
    yield indent(new.describe(), "  + ")
