"""What a wrapper found on a page, with each value's node."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ontomill.model.records import Extraction, FieldWarning
from ontomill.wrappers.page.document import Document, Value, full_link
from ontomill.wrappers.rules.base import Record

CELL_SEPARATOR = "; "  # between the values of a repeated column


@dataclass(frozen=True, slots=True)
class Findings:
    fields: Mapping[str, Sequence[Value]]
    records: Sequence[Record] = ()
    warnings: tuple[FieldWarning, ...] = ()

    def with_full_links(self, document: Document) -> "Findings":
        def full(cells: Record) -> Record:
            return {name: [full_link(document, value) for value in values] for name, values in cells.items()}

        return Findings(full(self.fields), list(map(full, self.records)), self.warnings)

    def extraction(self) -> Extraction:
        """The texts alone. A field gives each text once, however often the page shows it."""
        fields = {name: tuple(dict.fromkeys(value.text for value in values)) for name, values in self.fields.items()}
        return Extraction(fields, tuple(map(record_texts, self.records)), self.warnings)


def record_texts(record: Record) -> dict[str, str]:
    return {name: CELL_SEPARATOR.join(value.text for value in values) for name, values in record.items()}


def warning_text(warning: FieldWarning) -> str:
    return f"{warning.field}: {warning.message}" if warning.field else warning.message
