"""What `learn` and `repair` tell the user."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import indent

from ontomill.model.records import Extraction, Page
from ontomill.wrappers.learning.doubts import rank_by_doubt
from ontomill.wrappers.learning.learner import Learned
from ontomill.wrappers.page.document import page_name, shorten

SHOWN_PAGES = 5
SHOWN_VALUES = 5
SHOWN_RECORDS = 3


def show_values(texts: Sequence[str]) -> str:
    more = f" and {len(texts) - SHOWN_VALUES} more" if len(texts) > SHOWN_VALUES else ""
    return ", ".join(repr(shorten(text)) for text in texts[:SHOWN_VALUES]) + more or "nothing"


def show_records(extraction: Extraction) -> Iterator[str]:
    yield f"{len(extraction.records)} records"
    for record in extraction.records[:SHOWN_RECORDS]:
        yield "    " + ", ".join(f"{name} {shorten(text)!r}" for name, text in record.items())


def learning_report(learned: Learned, pages: Sequence[Page]) -> Iterator[str]:
    """Each rule, and what it extracts from the examples."""
    wrapper = learned.wrapper
    results = [(page_name(page), wrapper.extract(page)) for page in pages[:SHOWN_PAGES]]
    for name, rule in wrapper.fields.items():
        yield f"{name} ({learned.choices[name]})"
        yield indent(rule.describe(), "    ")
        yield from (f"  {page}: {show_values(extraction.fields[name])}" for page, extraction in results)
    if wrapper.records is not None:
        yield "records"
        for line in wrapper.records.describe().splitlines():
            name, _, rule_text = line.partition(": ")
            choice = learned.column_choices.get(name)
            yield f"    {name} ({choice}): {rule_text}" if choice else f"    {line}"
        yield from (f"  {page}: " + "\n".join(show_records(extraction)) for page, extraction in results)


def next_page_report(learned: Learned, unlabelled: Iterable[Page]) -> Iterator[str]:
    doubts = rank_by_doubt(learned.wrapper, unlabelled)
    if not doubts:
        yield "None of the unlabelled pages could be read."
    elif not doubts[0].score:
        yield f"The rules agree on all {len(doubts)} unlabelled pages, so none needs labelling."
    else:
        yield f"Label next: {page_name(doubts[0].page)}"
        yield from (f"  {reason}" for reason in doubts[0].reasons)
