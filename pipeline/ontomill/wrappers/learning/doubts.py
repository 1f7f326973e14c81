"""Which page is most worth labelling next: the one on which a wrapper is least sure."""

from collections.abc import Iterable
from dataclasses import dataclass

from ontomill.model.records import Page
from ontomill.wrappers.findings import record_texts, warning_text
from ontomill.wrappers.page.document import Document, Value, match_key, parsed_pages, shorten
from ontomill.wrappers.verification.template import Design
from ontomill.wrappers.wrapper import Wrapper

FOREIGN_DOUBT = 0.1  # such a page is probably not one to extract from at all


@dataclass(frozen=True, slots=True)
class Doubt:
    page: Page
    score: float  # 0 if nothing is in doubt; about 1 for each warning
    reasons: tuple[str, ...]


def rank_by_doubt(wrapper: Wrapper, pages: Iterable[Page]) -> list[Doubt]:
    """The most doubtful first. Pages that cannot be parsed are left out."""
    doubts = (_doubt(wrapper, page, document) for page, document in parsed_pages(pages))
    return sorted(doubts, key=lambda doubt: -doubt.score)


def _doubt(wrapper: Wrapper, page: Page, document: Document) -> Doubt:
    found, verification = wrapper.find(document), wrapper.verification
    reasons = list(map(warning_text, found.warnings))
    score = float(len(reasons))
    if verification is None:
        return Doubt(page, score, tuple(reasons))
    if verification.template.design_of(document) is Design.FOREIGN:
        return Doubt(page, FOREIGN_DOUBT, tuple(reasons))
    warned = {item.field for item in found.warnings}
    for name, values in found.fields.items():
        check = verification.fields.get(name)
        if check is not None and name not in warned and (dissent := check.dissent(document, values)):
            score += dissent
            rival = check.vote(document, values)  # One stray backup is no cause for doubt.
            if check.fits(rival) and _texts(rival).isdisjoint(_texts(values)) and values:
                own, other = shorten(values[0].text), shorten(rival[0].text)
                reasons.append(f"{name}: {own!r}, but most other rules find {other!r}")
    lists = [backup.find(document) for backup in verification.records.backups] if verification.records else []
    rows = list(map(record_texts, found.records))
    rivals = [texts for records in lists if (texts := list(map(record_texts, records))) and texts != rows]
    score += len(rivals) / 2
    if 2 * len(rivals) > len(lists) and (difference := _difference(rows, rivals[0])):
        reasons.append(difference)
    return Doubt(page, score, tuple(reasons))


def _texts(values: Iterable[Value]) -> set[str]:
    return {match_key(value.text) for value in values}


def _difference(rows: list[dict[str, str]], rival: list[dict[str, str]]) -> str | None:
    """A rival that only finds less is no cause for doubt."""
    if len(rival) != len(rows):
        return f"records: {len(rows)}, but other rules find {len(rival)}" if len(rival) > len(rows) else None
    for row, other in zip(rows, rival, strict=True):
        for name, text in row.items():
            if other.get(name, text) != text:
                return f"{name}: {shorten(text)!r}, but other rules find {shorten(other[name])!r}"
    return None
