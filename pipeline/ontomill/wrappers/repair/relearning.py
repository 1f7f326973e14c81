"""Relearns a wrapper on a site's redesigned pages."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from ontomill.model.errors import InputError
from ontomill.model.records import FieldWarning, Page
from ontomill.wrappers.learning.examples import Example
from ontomill.wrappers.learning.learner import learn_wrapper
from ontomill.wrappers.methods.registry import NoWrapperError
from ontomill.wrappers.page.document import Document, parsed_pages
from ontomill.wrappers.page.locating import PageIndex
from ontomill.wrappers.repair.recovery import BY_SHAPE, recover_field, recover_records
from ontomill.wrappers.verification.field_checks import FieldCheck
from ontomill.wrappers.verification.verifier import Verification
from ontomill.wrappers.wrapper import Wrapper

MAX_REPAIR_PAGES = 20
MAX_LABELLED_PAGES = 3  # recovered values may be wrong, so few are taken as labels and the rest judge the result
RECORDS = None  # stands for the records where fields are named

Sources = dict[str | None, str]


@dataclass(frozen=True, slots=True)
class Repair:
    wrapper: Wrapper
    sources: Mapping[str | None, str]  # how each relearned field's values were found
    warnings: tuple[FieldWarning, ...] = ()
    lost: tuple[str | None, ...] = ()  # these keep their old rules, and need labels


def repair_wrapper(wrapper: Wrapper, pages: Iterable[Page], examples: Sequence[Example] = ()) -> Repair:
    """Labels in `examples` go before recovered values. Raises `NoWrapperError` if nothing is found again."""
    usable = list(islice(parsed_pages(chain((example.page for example in examples), pages)), MAX_REPAIR_PAGES))
    if not usable:
        raise InputError("none of the pages can be read. Give some HTML pages of the redesigned site.")
    if not examples and all(_works(wrapper, document) for _, document in usable):
        return Repair(wrapper, {})
    sources: Sources = {name: "your labels" for example in examples for name in example.fields}
    if any(example.records for example in examples):
        sources[RECORDS] = "your labels"
    recovered = [*_field_examples(wrapper, usable, sources), *_record_examples(wrapper, usable, sources)]
    if not recovered and not examples:
        raise NoWrapperError("none of the wrapper's values can be found on these pages. Label one, with --examples.")
    learned = learn_wrapper([*examples, *recovered], unlabelled=[page for page, _ in usable])
    new = learned.wrapper
    lost: list[str | None] = [name for name in wrapper.fields if name not in new.fields]
    lost += [RECORDS] if wrapper.records is not None and new.records is None else []
    lost += [name for name in wrapper.record_field_names if new.records and name not in new.record_field_names]
    guesses = (
        FieldWarning(name, "the values were matched by their shape alone. Check them above.")
        for name, source in sources.items()
        if source == BY_SHAPE
    )
    return Repair(_merged(wrapper, new), sources, (*learned.warnings, *guesses), tuple(lost))


def _works(wrapper: Wrapper, document: Document) -> bool:
    found = wrapper.find(document)
    is_filled = all(found.fields.values()) and (wrapper.records is None or bool(found.records))
    return not found.warnings and (wrapper.verification is not None or is_filled)


def _field_examples(wrapper: Wrapper, pages: Sequence[tuple[Page, Document]], sources: Sources) -> list[Example]:
    checks = wrapper.verification.fields if wrapper.verification else {}
    indexes = [PageIndex(document) for _, document in pages]
    labels: list[dict[str, list[str]]] = [{} for _ in pages]
    for name in (name for name in wrapper.fields if name not in sources):
        found, source = recover_field(wrapper.fields[name], checks.get(name), indexes)
        known = [at for at, texts in enumerate(found) if texts and all(map(indexes[at].find, texts))]
        for at in known[:MAX_LABELLED_PAGES]:
            labels[at][name], sources[name] = found[at], source
    return [Example(page, fields) for (page, _), fields in zip(pages, labels, strict=True) if fields]


def _record_examples(wrapper: Wrapper, pages: Sequence[tuple[Page, Document]], sources: Sources) -> list[Example]:
    if wrapper.records is None or RECORDS in sources:
        return []
    check = wrapper.verification.records if wrapper.verification else None
    found = [
        (page, *recover_records(wrapper.records, check, document)) for page, document in pages[:MAX_LABELLED_PAGES]
    ]
    page, records, source = max(found, key=lambda option: check.merit(option[1]) if check else len(option[1]))
    if not records:
        return []
    sources[RECORDS] = source
    return [Example(page, records=[{name: [cell.text for cell in row[name]] for name in row} for row in records])]


def _merged(old: Wrapper, new: Wrapper) -> Wrapper:
    """What was not found again keeps its old rule and profile, so that it goes on warning."""
    before, after = old.verification or Verification(), new.verification or Verification()
    checks = before.fields | {name: _widened(check, before.fields.get(name)) for name, check in after.fields.items()}
    verification = Verification(template=after.template, fields=checks, records=after.records or before.records)
    fields, records = old.fields | new.fields, new.records or old.records
    return Wrapper(description=old.description, fields=fields, records=records, verification=verification)


def _widened(new: FieldCheck, old: FieldCheck | None) -> FieldCheck:
    """Only pages that have a value were taken as examples, but an optional or repeated field is still that."""
    if old is None:
        return new
    counts = {"filled": min(new.profile.filled, old.profile.filled), "most": max(new.profile.most, old.profile.most)}
    return new.model_copy(update={"profile": new.profile.model_copy(update=counts)})
