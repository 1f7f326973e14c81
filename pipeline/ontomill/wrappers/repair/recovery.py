"""Finds a wrapper's values again on redesigned pages, with no new labels, so that it can be relearned."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from statistics import mean

from ontomill.model.errors import PageError
from ontomill.wrappers.discovery.regions import discover_regions
from ontomill.wrappers.page.document import Document, Value, match_key
from ontomill.wrappers.page.json_index import JsonIndex
from ontomill.wrappers.page.json_sources import JsonValue
from ontomill.wrappers.page.locating import PageIndex
from ontomill.wrappers.page.subject import Subject
from ontomill.wrappers.rules.base import FieldRule, Record, RecordRule
from ontomill.wrappers.verification.field_checks import FieldCheck, home_of, teaser_of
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
    subjects = list(map(Subject, documents))
    if check is None:
        kept = (
            [value for value in values if not teaser_of(value, at)] for values, at in zip(own, subjects, strict=True)
        )
        return list(map(_texts, kept)), "its old rule"
    voted = [check.vote(document, values) for document, values in zip(documents, own, strict=True)]
    by_rules = [_texts(values) if check.fits(values) else [] for values in voted]
    if check.profile.most == 1:  # Several, where there was one, may well be other items'.
        by_rules = [texts if len(texts) == 1 else [] for texts in by_rules]
    remembered = [_remembered(check, page, subject) for page, subject in zip(pages, subjects, strict=True)]
    if len(pages) > 1 and len(set(map(tuple, remembered))) == 1:
        remembered = [[] for _ in pages]  # It is on every page, as in a menu.
    if sum(map(bool, by_rules)) >= USUAL_SHARE * check.profile.filled * len(pages) and not _is_wording(by_rules, check):
        return by_rules, "its rule and backups"
    if any(remembered):
        return remembered, "values remembered from the examples"
    return _by_shape(check, pages), BY_SHAPE


def _texts(values: Sequence[Value]) -> Texts:
    return list(dict.fromkeys(value.text for value in values))


def _is_wording(found: Sequence[Texts], check: FieldCheck) -> bool:
    """One new text on every page, for a field that varied, is a piece of the new template."""
    distinct = {tuple(texts) for texts in found if texts}
    is_constant = len(distinct) == 1 and sum(map(bool, found)) > 1
    return is_constant and len(check.profile.samples) > 1 and not set(distinct.pop()) & set(check.profile.samples)


def _remembered(check: FieldCheck, page: PageIndex, subject: Subject) -> Texts:
    """Example values that stand alone on the page. Too many of them make it a list, and say nothing."""
    profile = check.profile
    alone = {text: [place for place in page.find(text) if place.text == place.context] for text in profile.samples}
    texts = [text for text, places in alone.items() if check.of_main_item(places, subject)]
    return texts if len(texts) <= profile.most else []


def _by_shape(check: FieldCheck, pages: Sequence[PageIndex]) -> list[Texts]:
    """For a price, a phone number and the like: the one place whose texts look like the examples on every page."""
    profile = check.profile
    nothing: list[Texts] = [[] for _ in pages]
    if profile.kind in ("text", "words") or profile.most > 1:
        return nothing
    slots = [dict(_slots(check, page)) for page in pages]
    scores: Counter[object] = Counter()
    for slot, text in (item for page in slots for item in page.items()):
        scores[slot] += round(100 * profile.likeness(text))
    (best, score), (_, runner_up) = [*scores.most_common(2), (None, 0), (None, 0)][:2]
    scale = 100 * len(pages)
    if score < MIN_LIKENESS * scale or score - runner_up < CLEAR_LEAD * scale:
        return nothing
    return [[page[best]] if best in page else [] for page in slots]


def _slots(check: FieldCheck, page: PageIndex) -> Iterator[tuple[object, str]]:
    """A page that is drawn by script has its values only in its JSON."""
    seen: Counter[object] = Counter()
    subject = Subject(page.document)
    for nodes in (page.texts, (leaf.value() for leaf in page.json.leaves)):
        for node in check.of_main_item([node for node in nodes if check.fits([node])], subject):
            seen[home := node.pointer if isinstance(node, JsonValue) else home_of(node)] += 1
            yield (home, seen[home]), node.text
        if seen:
            return


def recover_records(rule: RecordRule, check: RecordsCheck | None, document: Document) -> tuple[Sequence[Record], str]:
    own = rule.find(document)
    if check is None:
        return own, "their old rule"
    by_rules = check.best_of(document, own)
    options = [(by_rules, "their rule and backups")]
    if any(check.warnings(by_rules)) or len(by_rules) == 1:
        with suppress(PageError):
            regions = discover_regions(document.root)[:MAX_REGIONS]
            options += [(_named([one.cells for one in region.records], check.columns), BY_SHAPE) for region in regions]
        options += [(_named(rows, check.columns), BY_SHAPE) for rows in _json_lists(document)]
    return max(options, key=lambda option: check.merit(option[0]))


def _json_lists(document: Document) -> list[list[dict[str, Value]]]:
    """The arrays of objects that hold most values."""
    lists: dict[object, dict[int, dict[str, Value]]] = {}
    for leaf in JsonIndex(document).leaves:
        for depth, step in enumerate(leaf.pointer[:-1]):
            if isinstance(step, int):
                row = lists.setdefault((leaf.source, leaf.pointer[:depth]), {}).setdefault(step, {})
                row[str(leaf.pointer[depth + 1 :])] = leaf.value()
    found = [list(rows.values()) for rows in lists.values() if len(rows) > 1]
    return sorted(found, key=lambda rows: -sum(map(len, rows)))[:MAX_REGIONS]


def _named(rows: Sequence[Mapping[str, Value]], profiles: Mapping[str, Profile]) -> list[Record]:
    """Gives each column of the wrapper the discovered column that looks most like it."""
    texts: dict[str, Texts] = {}
    for row in rows:
        for column, value in row.items():
            texts.setdefault(column, []).append(value.text)
    pairs = [
        (_column_likeness(profile, cells, len(rows)), name, column)
        for name, profile in profiles.items()
        for column, cells in texts.items()
    ]
    names: dict[str, str] = {}
    for likeness, name, column in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= MIN_COLUMN_LIKENESS and column not in names and name not in names.values():
            names[column] = name
    records = ({names[key]: [cell] for key, cell in row.items() if key in names} for row in rows)
    return [record for record in records if record]


def _column_likeness(profile: Profile, cells: Texts, count: int) -> float:
    known = {match_key(cell) for cell in cells} & set(map(match_key, profile.samples))
    is_caption = len(set(cells)) == 1 and len(cells) > 1 and len(profile.samples) > 1
    shape = mean(map(profile.likeness, cells[:20])) * (1 - abs(len(cells) / count - profile.filled) / 2)
    return shape / (1 + is_caption) + len(known) / max(len(profile.samples), 1)
