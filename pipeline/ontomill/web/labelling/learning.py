"""Learns a site's wrapper from its labels. What they do not touch stays as the site's present wrapper has it."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from ontomill.model.errors import InputError
from ontomill.model.records import Page
from ontomill.web.labelling.labels import Labels, Marker, Marks, PageLabels
from ontomill.web.labelling.saved_pages import SavedPage, SavedPages
from ontomill.web.labelling.sites import LabelledSite
from ontomill.wrappers.findings import warning_text
from ontomill.wrappers.learning.examples import Example, Label
from ontomill.wrappers.methods.registry import NoWrapperError
from ontomill.wrappers.page.document import Document
from ontomill.wrappers.rules.records import EachRule
from ontomill.wrappers.verification.verifier import Verification
from ontomill.wrappers.wrapper import Wrapper

MAX_PAGES_TRIED = 40  # spread evenly over a site's pages
_UNLABELLED_PAGES = 8  # help to choose between rules; more would keep the user waiting

_learning = threading.Lock()

Labelled = dict[Page, PageLabels]


@dataclass(frozen=True)
class Learned:
    wrapper: Wrapper
    labels: Labels  # those that it was learned from: the user's, and what was filled in for them
    warnings: list[str]


def sample(pages: Sequence[SavedPage], size: int = MAX_PAGES_TRIED) -> list[SavedPage]:
    count = min(size, len(pages))
    return [pages[step * len(pages) // count] for step in range(count)]


def learn(site: LabelledSite, labels: Labels, saved: SavedPages) -> Learned:
    """Raises `InputError` for a value that is not on its page, and `NoWrapperError` if nothing can be learned."""
    others = [page for page in sample(site.pages) if page.name not in labels.pages]
    labelled = tuple(replace(saved.page(name), id=name, origin="") for name in labels.pages)
    unlabelled = tuple(saved.read(sample(others, _UNLABELLED_PAGES)).values())
    present = site.wrapper.model_dump_json() if site.wrapper else None
    with _learning:  # a second request for the same labels waits for the cache
        return _learn(labels.model_dump_json(), present, labelled, unlabelled)


@lru_cache(maxsize=4)
def _learn(labels_json: str, present_json: str | None, pages: tuple[Page, ...], others: tuple[Page, ...]) -> Learned:
    """Cached: the same labels are sent again for each page that is opened, and to be saved."""
    from ontomill.wrappers.learning.learner import learn_wrapper

    labels = Labels.model_validate_json(labels_json)
    present = Wrapper.model_validate_json(present_json) if present_json else None
    labelled = dict(zip(pages, labels.pages.values(), strict=True))
    for column in dict.fromkeys(column for own in labelled.values() for column in own.unfinished):
        _fill_in(column, labelled)
    warnings = _recover_fields(present, labels.dropped, labelled) if present else []
    wrapper = None
    if any(own.records or any(own.fields.values()) for own in labelled.values()) or not present:
        learned = learn_wrapper([_example(page, own) for page, own in labelled.items()], unlabelled=others)
        wrapper, warnings = learned.wrapper, [*warnings, *map(warning_text, learned.warnings)]
    if present:
        wrapper = _combined(present, wrapper, labels.dropped)
    assert wrapper
    return Learned(wrapper, labels, warnings)


def _example(page: Page, own: PageLabels) -> Example:
    def labels(marks: Marks) -> dict[str, list[Label]]:
        return {name: [mark.label() for mark in listed] for name, listed in marks.items()}

    return Example(page, labels(own.fields), None if own.records is None else list(map(labels, own.records)))


def _fill_in(column: str, labelled: Labelled) -> None:
    """A column that was added to a list is learned from the records that have it, and so found in the others."""
    from ontomill.wrappers.learning.labelled_pages import prepare
    from ontomill.wrappers.learning.learner import learn_wrapper
    from ontomill.wrappers.methods.auto.lists import with_column

    whole, known = [], []
    for page, own in labelled.items():
        if records := own.records:
            finished = [{name: one[name] for name in one if name not in own.unfinished} for one in records]
            whole.append(_example(page, PageLabels(records=finished)))
            having = [record for record in records if record.get(column) or column not in own.unfinished]
            known.append(_example(page, PageLabels(records=having)))
    with suppress(NoWrapperError, InputError):  # Learning from all the labels will say what is wrong.
        rule = learn_wrapper(whole).wrapper.records
        rule = with_column(rule, prepare(known).lists, column) if isinstance(rule, EachRule) else None
        for page, own in labelled.items():
            if rule and own.records and column in own.unfinished:
                document = Document.of(page)
                found = list(map(Marker(document.root).marks, rule.find(document)))
                for record in own.records:
                    if (twin := _take_twin(record, found)).get(column) and not record.get(column):
                        record[column] = twin[column]


def _take_twin(record: Marks, found: list[Marks]) -> Marks:
    def cells(marks: Marks) -> set[tuple[str, object]]:
        return {(name, key) for name, listed in marks.items() for mark in listed for key in (mark.text, mark.node)}

    own = cells(record)
    twin = max(found, key=lambda other: len(own & cells(other)), default={})
    return found.pop(found.index(twin)) if own & cells(twin) else {}


def _recover_fields(present: Wrapper, dropped: Sequence[str], labelled: Labelled) -> list[str]:
    """On a redesigned page, a field whose rule fails is labelled with what its backups find."""
    untouched = present.fields.keys() - {*dropped, *(name for own in labelled.values() for name in own.fields)}
    warnings = {}
    for page, own in labelled.items():
        document = Document.of(page)
        found, marker = present.find(document).fields, Marker(document.root)
        for name in sorted(untouched):
            if found[name] and list(found[name]) != list(present.fields[name].find(document, document.root)):
                own.fields |= marker.marks({name: found[name]})
                warnings[name] = f"{name}: its old rule fails, so it is learned again from “{found[name][0].text}”."
    return list(warnings.values())


def _combined(present: Wrapper, learned: Wrapper | None, dropped: Sequence[str]) -> Wrapper:
    old, new = present.verification or Verification(), learned.verification if learned else None
    fields = {name: rule for name, rule in present.fields.items() if name not in dropped}
    checks = {name: check for name, check in old.fields.items() if name in fields}
    keeps_list = not set(present.record_field_names) <= set(dropped)
    records, records_check = (present.records, old.records) if keeps_list else (None, None)
    if learned and new:
        fields, checks = fields | learned.fields, checks | new.fields
        records, records_check = (learned.records, new.records) if learned.records else (records, records_check)
    if not fields and records is None:
        raise InputError("No field is left. Mark a value.")
    verification = (new or old).model_copy(update={"fields": checks, "records": records_check})
    return present.model_copy(update={"fields": fields, "records": records, "verification": verification})
