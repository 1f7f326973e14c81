"""Checks the records of one page against their columns' profiles."""

from collections.abc import Iterator, Sequence

from ontomill.model.records import FieldWarning
from ontomill.wrappers.page.document import Document
from ontomill.wrappers.rules.base import AnyRecordRule, Part, Record
from ontomill.wrappers.verification.profiles import Profile

MAX_CHECKED_RECORDS = 20  # spread over the page; a changed template shows in any sample
MISFIT_SHARE = 0.3  # of a column's cells; one odd cell is data, many are a shifted column
USUAL_SHARE = 0.9  # a column this full in the examples should not be mostly empty


class RecordsCheck(Part):
    columns: dict[str, Profile]
    backups: tuple[AnyRecordRule, ...] = ()

    def review(
        self, document: Document, records: Sequence[Record], changed: bool
    ) -> tuple[Sequence[Record], list[FieldWarning]]:
        warnings = list(self.warnings(records))
        if not warnings and not changed:
            return records, warnings
        best = self.best_of(document, records)
        if best is records:
            return records, warnings
        return best, [FieldWarning(None, "the records' rule fails on this page, so they come from a backup rule")]

    def best_of(self, document: Document, records: Sequence[Record]) -> Sequence[Record]:
        """These, unless a backup's fit the profiles better."""
        return max([records, *(self._checked(backup.find(document)) for backup in self.backups)], key=self.merit)

    def _checked(self, records: Sequence[Record]) -> list[Record]:
        """A backup may find a column that the wrapper's own rule does not have."""
        kept = ({name: values for name, values in record.items() if name in self.columns} for record in records)
        return [record for record in kept if record]

    def warnings(self, records: Sequence[Record]) -> Iterator[FieldWarning]:
        if not records:
            yield FieldWarning(None, "no records were found")
            return
        sample = _sample(records)
        for name, profile in self.columns.items():
            cells = [[value.text for value in record[name]] for record in sample if name in record]
            objections = [objection for cell in cells if (objection := profile.objection(cell))]
            if profile.filled >= USUAL_SHARE and 2 * len(cells) < len(sample):
                yield FieldWarning(name, "is empty in most records, though nearly all the examples have a value")
            elif len(objections) > MISFIT_SHARE * len(cells):
                yield FieldWarning(name, objections[0])

    def merit(self, records: Sequence[Record]) -> float:
        """The mean number of fitting cells in a record, which counts for less in a list of one or two."""
        sample = _sample(records)
        fitting = sum(
            name in self.columns and self.columns[name].objection([value.text for value in values]) is None
            for record in sample
            for name, values in record.items()
        )
        return round(fitting / (len(sample) + 1), 1)


def _sample(records: Sequence[Record]) -> Sequence[Record]:
    return records[:: 1 + len(records) // MAX_CHECKED_RECORDS]
