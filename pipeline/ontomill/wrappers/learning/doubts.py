"""Which page is most worth labelling next: the one on which a wrapper is least sure."""

from collections.abc import Iterable
from dataclasses import dataclass

from ontomill.model.records import Page
from ontomill.wrappers.findings import warning_text
from ontomill.wrappers.page.document import Document, parsed_pages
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
            reasons.append(f"{name}: rules that agree on the examples disagree here")
    for backup in verification.records.backups if verification.records else ():
        if backup.find(document) != list(found.records):
            score += 1 / 2
            reasons.append("records: rules that agree on the examples disagree here")
    return Doubt(page, score, tuple(reasons))
