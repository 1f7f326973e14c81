"""Records that share one text. No path leads to them, so `auto` turns to the methods that read strings."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ontomill.model.records import Page
from ontomill.wrappers.learning.alignment import ListCase
from ontomill.wrappers.learning.placing.records import place_records
from ontomill.wrappers.methods.registry import FOR_RUNNING_TEXT, NoWrapperError, RecordsExample, method_named
from ontomill.wrappers.methods.source_text import source_span
from ontomill.wrappers.page.document import Document
from ontomill.wrappers.page.locating import PageIndex
from ontomill.wrappers.rules.base import RecordRule


def running_text_rules(pages: Sequence[ListCase]) -> Iterator[RecordRule]:
    """Those methods take what is unlabelled as unwanted, so they are not shown the rest of a partly labelled list."""
    examples, columns = place_records(pages)
    if not any(record.is_inline for example in examples for record in example.records):
        return
    if any(rests := list(map(unlabelled_rest, examples))):
        examples, columns = place_records(list(map(_without, pages, rests)))
    for method in FOR_RUNNING_TEXT:
        with suppress(NoWrapperError):
            yield method_named(method).learn_records(examples, columns)


def unlabelled_rest(example: RecordsExample) -> tuple[int, int] | None:
    """The stretch of source with more records, if the last labelled one is followed as the one before it is."""
    if len(example.records) < 2 or not example.records[-1].is_inline:
        return None
    source = example.document.source
    before, last = (
        sorted(filter(None, (source_span(example.document, value) for cell in record.cells.values() for value in cell)))
        for record in example.records[-2:]
    )
    if not before or not last or not source.startswith(gap := source[before[-1][1] : last[0][0]], last[-1][1]):
        return None
    start = last[-1][1] + len(gap)
    end = source.lower().find(f"</{example.records[-1].node.tag!s}", start)
    if end <= start or not source[start:end].strip():
        return None
    # The sign that opens the next record goes with it.
    return (start if gap.isspace() or gap.rstrip().endswith(">") else last[-1][1] + len(gap.rstrip()) - 1), end


def _without(page: ListCase, rest: tuple[int, int] | None) -> ListCase:
    if rest is None:
        return page
    whole = page.index.document
    index = PageIndex(
        Document.of(Page(whole.source[: rest[0]] + whole.source[rest[1] :], id=whole.name, url=whole.url))
    )
    records = [
        {name: [index.find(places[0].text) for places in values] for name, values in record.items()}
        for record in page.records
    ]
    return ListCase(index, records)
