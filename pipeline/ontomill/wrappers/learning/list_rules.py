"""Learns the rule for a page's records by the chosen method, and its backups."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ontomill.wrappers.learning.alignment import ListCase
from ontomill.wrappers.learning.placing.records import place_records
from ontomill.wrappers.learning.placing.spots import in_markup
from ontomill.wrappers.learning.running_text import running_text_rules, unlabelled_rest
from ontomill.wrappers.methods.auto.backups import record_backups
from ontomill.wrappers.methods.auto.lists import LearnedList, goes_on, learn_list, reproduced_share
from ontomill.wrappers.methods.auto.search import Effort
from ontomill.wrappers.methods.json_paths.lists import json_record_rules
from ontomill.wrappers.methods.registry import AUTO, NoWrapperError, RecordsExample, method_named
from ontomill.wrappers.page.document import Document, Value
from ontomill.wrappers.rules.base import RecordRule
from ontomill.wrappers.rules.fields import XPathRule


@dataclass(frozen=True, slots=True)
class ListResult:
    rule: RecordRule
    backups: tuple[RecordRule, ...] = ()
    choices: dict[str, str] = field(default_factory=dict)  # for each column, the kind of rule and why
    remarks: tuple[str, ...] = ()


def learn_records(pages: Sequence[ListCase], method: str, unlabelled: Sequence[Document]) -> ListResult:
    """Raises `NoWrapperError`."""
    shown = _in_markup(pages)
    if method == AUTO:
        return _auto(pages, shown, unlabelled)
    if not any(page.records for page in shown):
        raise NoWrapperError("their values stand only in the page's JSON. Use the method auto.")
    examples, columns = place_records(shown)
    rule = method_named(method).learn_records(examples, columns)
    patterns = _patterns(shown, ())
    backups = record_backups(shown, patterns, rule) if patterns else ()
    return ListResult(rule, backups, remarks=tuple(_partly_labelled(patterns, examples, method)))


def _in_markup(pages: Sequence[ListCase]) -> list[ListCase]:
    """Without the values that stand only in JSON."""

    def cells(page: ListCase) -> Iterator[dict[str, list[Sequence[Value]]]]:
        for record in page.records:
            shown = {name: [_shown(places) for places in values] for name, values in record.items()}
            yield {name: values for name, values in shown.items() if all(values)}

    return [replace(page, records=[record for record in cells(page) if record]) for page in pages]


def _shown(places: Sequence[Value]) -> Sequence[Value]:
    """Equal labels share their list of places, by which what is computed from it is kept."""
    return kept if len(kept := in_markup(places)) < len(places) else places


def _patterns(pages: Sequence[ListCase], unlabelled: Sequence[Document]) -> LearnedList | None:
    with suppress(NoWrapperError):
        return learn_list(pages, Effort(), unlabelled) if any(page.records for page in pages) else None
    return None


def _auto(pages: Sequence[ListCase], shown: Sequence[ListCase], unlabelled: Sequence[Document]) -> ListResult:
    patterns = _patterns(shown, unlabelled)
    share = reproduced_share(patterns.rule, pages) if patterns else 0
    is_settled = share > 0 and any(page.pinned for page in pages)
    path, path_share = (None, 0.0) if is_settled else _best(json_record_rules(pages, _names(pages)), pages)
    if path and patterns and path_share == share and _counts(path, pages) == _counts(patterns.rule, pages):
        return ListResult(path, (patterns.rule,))  # It survives restyling.
    if path and path_share > share:
        return ListResult(path)
    if not patterns or share < 1 or not _takes_whole_nodes(patterns.rule):
        classic, classic_share = _best(running_text_rules(shown), pages)
        if classic and classic_share >= share:
            return ListResult(classic)
    if patterns is None:
        raise NoWrapperError(
            "no part of the page holds each record once. Check that a record's values belong together."
        )
    return ListResult(patterns.rule, record_backups(shown, patterns, patterns.rule), patterns.choices)


def _names(pages: Sequence[ListCase]) -> list[str]:
    return list(dict.fromkeys(name for page in pages for record in page.records for name in record))


def _counts(rule: RecordRule, pages: Sequence[ListCase]) -> list[int]:
    return [len(rule.find(page.index.document)) for page in pages]


def _best(rules: Iterator[RecordRule], pages: Sequence[ListCase]) -> tuple[RecordRule | None, float]:
    """The first of those that give most of the labelled cells, and that share."""
    best, most = None, 0.0
    while most < 1 and (rule := next(rules, None)):
        if (share := reproduced_share(rule, pages)) > most:
            best, most = rule, share
    return best, most


def _takes_whole_nodes(rule: RecordRule) -> bool:
    return all(isinstance(column, XPathRule) for column in rule.columns.values())


def _partly_labelled(patterns: LearnedList | None, examples: Sequence[RecordsExample], method: str) -> Iterator[str]:
    for page in (page for page in examples if page.records):
        if unlabelled_rest(page) if page.records[0].is_inline else patterns and goes_on(patterns.rule, page):
            cause = f"{page.document.name} seems to have more records than the {len(page.records)} labelled"
            yield f"{cause}, and {method} takes those as unwanted. Label all, or use auto."
