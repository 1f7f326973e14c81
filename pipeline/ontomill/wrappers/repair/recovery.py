"""Finds a wrapper's values again on redesigned pages, with no new labels, so that it can be relearned."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from statistics import mean

from ontomill.model.errors import PageError
from ontomill.wrappers.discovery.regions import Region, discover_regions
from ontomill.wrappers.page.document import Document, Value, match_key
from ontomill.wrappers.page.locating import PageIndex
from ontomill.wrappers.rules.base import FieldRule, Record, RecordRule
from ontomill.wrappers.verification.field_checks import FieldCheck, home_of
from ontomill.wrappers.verification.profiles import Profile
from ontomill.wrappers.verification.record_checks import RecordsCheck

MAX_REGIONS = 3  # of a page, tried as its list
MIN_LIKENESS = 0.8  # for a value to be known by its shape alone
MIN_COLUMN_LIKENESS = 0.45
CLEAR_LEAD = 0.1  # in likeness, over the next best place
USUAL_SHARE = 0.5  # of the pages, on which a way to find a field must work

BY_SHAPE = "the shape of the values"

Texts = list[str]


def recover_field(rule: FieldRule, check: FieldCheck | None, pages: Sequence[PageIndex]) -> tuple[list[Texts], str]:
    """The field's values on each page, none where they are not known, and how they were found."""
    documents = [page.document for page in pages]
    own = [rule.find(document, document.root) for document in documents]
    if check is None:
        return [_texts(values) for values in own], "its old rule"
    voted = [check.vote(document, values) for document, values in zip(documents, own, strict=True)]
    by_rules = [_texts(values) if check.fits(values) else [] for values in voted]
    remembered = [_remembered(check.profile, page) for page in pages]
    if len(pages) > 1 and len(set(map(tuple, remembered))) == 1:
        remembered = [[] for _ in pages]  # It is on every page, as in a menu.
    if sum(map(bool, by_rules)) >= USUAL_SHARE * check.profile.filled * len(pages) and not _is_wording(by_rules, check):
        return by_rules, "its rule and backups"
    if any(remembered):
        return remembered, "values remembered from the examples"
    return _by_shape(check.profile, pages), BY_SHAPE


def _texts(values: Sequence[Value]) -> Texts:
    return list(dict.fromkeys(value.text for value in values))


def _is_wording(found: Sequence[Texts], check: FieldCheck) -> bool:
    """One new text on every page, for a field that varied, is a piece of the new template."""
    distinct = {tuple(texts) for texts in found if texts}
    is_constant = len(distinct) == 1 and sum(map(bool, found)) > 1
    return is_constant and len(check.profile.samples) > 1 and not set(distinct.pop()) & set(check.profile.samples)


def _remembered(profile: Profile, page: PageIndex) -> Texts:
    """Example values that stand alone on the page. Too many of them make it a list, and say nothing."""
    texts = [text for text in profile.samples if any(place.text == place.context for place in page.find(text))]
    return texts if len(texts) <= profile.most else []


def _by_shape(profile: Profile, pages: Sequence[PageIndex]) -> list[Texts]:
    """For a price, a phone number and the like: the one place whose texts look like the examples on every page."""
    nothing: list[Texts] = [[] for _ in pages]
    if profile.kind in ("text", "words") or profile.most > 1:
        return nothing
    slots = [dict(_slots(profile, page)) for page in pages]
    scores: Counter[object] = Counter()
    for slot, text in (item for page in slots for item in page.items()):
        scores[slot] += round(100 * profile.likeness(text))
    (best, score), (_, runner_up) = [*scores.most_common(2), (None, 0), (None, 0)][:2]
    scale = 100 * len(pages)
    if score < MIN_LIKENESS * scale or score - runner_up < CLEAR_LEAD * scale:
        return nothing
    return [[page[best]] if best in page else [] for page in slots]


def _slots(profile: Profile, page: PageIndex) -> Iterator[tuple[object, str]]:
    seen: Counter[str] = Counter()
    for node in page.texts:
        if profile.objection([node.text]) is None:
            seen[home := home_of(node)] += 1
            yield (home, seen[home]), node.text


def recover_records(rule: RecordRule, check: RecordsCheck | None, document: Document) -> tuple[Sequence[Record], str]:
    own = rule.find(document)
    if check is None:
        return own, "their old rule"
    by_rules = check.best_of(document, own)
    options = [(by_rules, "their rule and backups")]
    if any(check.warnings(by_rules)) or len(by_rules) == 1:
        with suppress(PageError):
            regions = discover_regions(document.root)[:MAX_REGIONS]
            options += [(_named(region, check.columns), BY_SHAPE) for region in regions]
    return max(options, key=lambda option: check.merit(option[0]))


def _named(region: Region, profiles: Mapping[str, Profile]) -> list[Record]:
    """Gives each column of the wrapper the discovered column that looks most like it."""
    texts: dict[str, Texts] = {}
    for record in region.records:
        for column, value in record.cells.items():
            texts.setdefault(column, []).append(value.text)
    pairs = [
        (_column_likeness(profile, cells, len(region.records)), name, column)
        for name, profile in profiles.items()
        for column, cells in texts.items()
    ]
    names: dict[str, str] = {}
    for likeness, name, column in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= MIN_COLUMN_LIKENESS and column not in names and name not in names.values():
            names[column] = name
    records = ({names[key]: [cell] for key, cell in row.cells.items() if key in names} for row in region.records)
    return [record for record in records if record]


def _column_likeness(profile: Profile, cells: Texts, count: int) -> float:
    known = {match_key(cell) for cell in cells} & set(map(match_key, profile.samples))
    is_caption = len(set(cells)) == 1 and len(cells) > 1 and len(profile.samples) > 1
    shape = mean(map(profile.likeness, cells[:20])) * (1 - abs(len(cells) / count - profile.filled) / 2)
    return shape / (1 + is_caption) + len(known) / max(len(profile.samples), 1)
