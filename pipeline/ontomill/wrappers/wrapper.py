"""A wrapper: the rules that pull one site's fields and records out of its pages."""

from dataclasses import replace
from pathlib import Path
from typing import Self

from lxml.html import HtmlElement
from pydantic import Field, model_validator

from ontomill.formats.atomic import write_whole
from ontomill.model.records import Extraction, FieldWarning, Page
from ontomill.wrappers.findings import Findings
from ontomill.wrappers.page.document import Document
from ontomill.wrappers.rules.base import AnyFieldRule, AnyRecordRule, Part
from ontomill.wrappers.verification.verifier import Verification
from ontomill.wrappers.wrapper_files import read_wrapper_file, wrapper_json

_NOTHING_FOUND = FieldWarning(None, "the wrapper finds nothing on this page")


class Wrapper(Part):
    description: str = ""
    fields: dict[str, AnyFieldRule] = Field(default_factory=dict)
    records: AnyRecordRule | None = None
    verification: Verification | None = None

    @model_validator(mode="after")
    def _extracts_something(self) -> Self:
        if not self.fields and self.records is None:
            raise ValueError('has no rules. Add "fields" or "records".')
        return self

    @model_validator(mode="after")
    def _checks_have_rules(self) -> Self:
        """A field that was renamed only in its rule would go unchecked, and nobody would know."""
        checks = self.verification or Verification()
        orphans = [name for name in checks.fields if name not in self.fields]
        if checks.records is not None:
            orphans += [name for name in checks.records.columns if name not in self.record_field_names]
        if orphans:
            raise ValueError(f"at verification: '{orphans[0]}' has no rule. Rename or delete it throughout the file.")
        return self

    @property
    def field_names(self) -> tuple[str, ...]:
        return tuple(self.fields)

    @property
    def record_field_names(self) -> tuple[str, ...]:
        return () if self.records is None else self.records.column_names

    def extract(self, page: Page, root: HtmlElement | None = None, full_links: bool = False) -> Extraction:
        """`root` is the parsed page, if the caller has it; it is not changed. Raises `PageError`."""
        document = Document.of(page, root)
        found = self.find(document)
        extraction = (found.with_full_links(document) if full_links else found).extraction()
        return replace(extraction, nested=self.records.nested(document) if self.records else None)

    def find(self, document: Document) -> Findings:
        """As `extract`, with each value's node."""
        fields = {name: rule.find(document, document.root) for name, rule in self.fields.items()}
        found = Findings(fields, [] if self.records is None else self.records.find(document))
        found = found if self.verification is None else self.verification.review(document, found)
        is_silent = not (found.records or found.warnings or any(found.fields.values()))
        return replace(found, warnings=(_NOTHING_FOUND,)) if is_silent else found

    def save(self, path: Path | str) -> None:
        write_whole(Path(path), wrapper_json(self).encode("utf-8", "backslashreplace"))


def load_wrapper(path: Path | str) -> Wrapper:
    """Raises `InputError` with the file and the place in it."""
    return read_wrapper_file(Path(path), Wrapper)
