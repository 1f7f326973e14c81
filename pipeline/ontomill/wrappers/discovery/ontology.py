"""Maps discovered columns to properties by the extraction ontology, as VIDOME does."""

import re
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from lxml.html import HtmlElement

from ontomill.model.records import Extraction, FieldWarning
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import RDFS
from ontomill.wrappers.discovery.columns import Column
from ontomill.wrappers.discovery.descriptions import Description, describe_properties
from ontomill.wrappers.discovery.regions import Region, discover_regions
from ontomill.wrappers.page.document import Document

_LEAST_SHARE = 0.7  # of a column's values that must fit
_LEAST_NAMED_SHARE = 0.7  # of the records
_LONGEST_NAME = 150
_FORM, _KEYWORD, _LENGTH = 4, 2, 1  # what each kind of evidence counts
_NAMING_COLUMN = re.compile(r"title|name|headline")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "dt", "th")


@dataclass(frozen=True, slots=True)
class _Fit:
    property: str
    columns: tuple[str, ...]
    strength: int
    values: dict[int, str]


def records_by_ontology(root: HtmlElement, schema: Schema, item_class: str, url: str | None = None) -> Extraction:
    """The records of the list that fits most properties, keyed by property IRI. `rdfs:label` holds the item's name."""
    descriptions = describe_properties(schema, item_class)
    found = [_map_region(region, descriptions, Document("", root, url)) for region in discover_regions(root)]
    usable = [extraction for extraction in found if _width(extraction) > bool(descriptions)]
    if usable:
        return max(usable, key=_width) if descriptions else usable[0]
    problem = FieldWarning(None, f"no list on the page fits the properties of {schema.abbreviate(item_class)}")
    return Extraction(warnings=(problem, *(found[0].warnings if found else ())))


def _width(extraction: Extraction) -> int:
    return len({name for record in extraction.records for name in record})


def _map_region(region: Region, descriptions: list[Description], document: Document) -> Extraction:
    fits = [fit for description in descriptions for fit in _fits(description, region)]
    chosen, warnings = _assign(fits)
    links = {column.name for column in region.columns if _holds_addresses(column)}
    values = {
        fit.property: {
            row: document.absolute(text) if fit.columns[0] in links else text for row, text in fit.values.items()
        }
        for fit in chosen
    }
    if RDFS + "label" not in values:
        formal = {name for fit in chosen if fit.strength >= _FORM for name in fit.columns}
        values[RDFS + "label"] = _names(region, formal, {name for fit in chosen for name in fit.columns})
    records = ({iri: texts[row] for iri, texts in values.items() if row in texts} for row in values[RDFS + "label"])
    return Extraction(records=tuple(records), warnings=tuple(warnings))


def _fits(description: Description, region: Region) -> list[_Fit]:
    """Columns that fit equally and never meet in a record are one: a price in another style when it is reduced."""
    merged: list[_Fit] = []
    for fit in filter(None, (_fit(description, column) for column in region.columns)):
        last = merged[-1] if merged else None
        if last and last.strength == fit.strength and _are_one(last, fit):
            merged[-1] = _Fit(fit.property, last.columns + fit.columns, fit.strength, last.values | fit.values)
        else:
            merged.append(fit)
    return [fit for fit in merged if len(fit.values) > 1 or fit.strength > _FORM]


def _are_one(first: _Fit, second: _Fit) -> bool:
    return first.strength >= _FORM and all(first.values.get(row, text) == text for row, text in second.values.items())


def _fit(description: Description, column: Column) -> _Fit | None:
    least = _LEAST_SHARE * len(column.values)
    values = {row: text for row, value in column.values.items() if (text := description.value_in(value.text))}
    has_form = bool(description.enumeration or description.patterns)
    if len(values) < least or (_holds_addresses(column) and not description.patterns):
        return None
    is_beside = description.has_keyword(column.label) or description.has_keyword(column.name)
    has_keyword = is_beside or sum(description.has_keyword(value.text) for value in column.values.values()) >= least
    if description.keywords and not has_keyword and not has_form:
        return None
    return _Fit(description.property, (column.name,), _FORM * has_form + _KEYWORD * has_keyword + _LENGTH, values)


def _holds_addresses(column: Column) -> bool:
    return any(value.part.startswith("@") for value in column.values.values())


def _assign(fits: list[_Fit]) -> tuple[list[_Fit], list[FieldWarning]]:
    """The strongest fits first. A tie is not guessed at: the property is left out, with a warning."""
    chosen: list[_Fit] = []
    tied: dict[str, list[_Fit]] = defaultdict(list)
    for strength in sorted({fit.strength for fit in fits}, reverse=True):
        level = [fit for fit in fits if fit.strength == strength and fit.property not in tied]
        while level := [fit for fit in level if not any(_compete(fit, other) for other in chosen)]:
            sure = [fit for fit in level if sum(other.property == fit.property for other in level) == 1]
            sure = [fit for fit in sure if sum(_compete(fit, other) for other in sure) == 1]
            if not sure:
                break
            chosen += sure
        for fit in level:
            tied[fit.property].append(fit)
    return chosen, [FieldWarning(iri, _tie_message(rivals)) for iri, rivals in tied.items()]


def _compete(first: _Fit, second: _Fit) -> bool:
    return first.property == second.property or not set(first.columns).isdisjoint(second.columns)


def _tie_message(rivals: list[_Fit]) -> str:
    columns = " and ".join(f"'{fit.columns[0]}'" for fit in rivals)
    problem = (
        f"fits the columns {columns} equally" if len(rivals) > 1 else f"fits {columns} no better than another property"
    )
    return f"{problem}. Add an om:keyword or a stricter om:pattern."


def _names(region: Region, formal: set[str], mapped: set[str]) -> dict[int, str]:
    """A column of short, distinct texts: for choice a heading, then a link, then the first that has no other use."""

    def merit(column: Column) -> tuple[bool, ...]:
        element = next(iter(column.values.values())).element
        tags = set() if element is None else {element.tag, *(above.tag for above in element.iterancestors())}
        is_title = bool(_NAMING_COLUMN.search(column.name)) or not tags.isdisjoint(_HEADINGS)
        return column.name not in formal, is_title, "a" in tags, column.name not in mapped

    candidates = [column for column in region.columns if _could_name(column, len(region.records))]
    return {row: value.text for row, value in max(candidates, key=merit).values.items()} if candidates else {}


def _could_name(column: Column, records: int) -> bool:
    texts = [value.text for value in column.values.values() if any(map(str.isalpha, value.text))]
    if _holds_addresses(column) or len(texts) < _LEAST_NAMED_SHARE * records:
        return False
    return 2 * len(set(texts)) > len(texts) and fmean(map(len, texts)) <= _LONGEST_NAME
