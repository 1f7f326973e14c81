"""The part of a wrapper that decides whether to believe its rules on a page."""

from pydantic import Field

from ontomill.model.records import FieldWarning
from ontomill.wrappers.findings import Findings
from ontomill.wrappers.page.document import Document
from ontomill.wrappers.page.json_sources import JsonValue
from ontomill.wrappers.rules.base import Part
from ontomill.wrappers.verification.field_checks import FieldCheck
from ontomill.wrappers.verification.record_checks import RecordsCheck
from ontomill.wrappers.verification.template import Design, Template

_PAGE_WARNINGS = {
    Design.RESTYLED: "the page's design differs from the examples'. If the site has changed, run `ontomill repair`",
    Design.FOREIGN: "the page is unlike the examples: it may be another kind of page, or from another site",
}


class Verification(Part):
    template: Template = Field(default_factory=Template)
    fields: dict[str, FieldCheck] = Field(default_factory=dict)
    records: RecordsCheck | None = None

    def review(self, document: Document, found: Findings) -> Findings:
        """The findings with warnings, and with the backups' values where the rules fail."""
        design = self.design_of(document, found)
        fields, records = dict(found.fields), found.records
        warnings = [] if design is Design.SAME else [FieldWarning(None, _PAGE_WARNINGS[design])]
        for name, values in found.fields.items():
            if (check := self.fields.get(name)) is None:
                continue
            if design is Design.SAME:
                fields[name], message = check.review(document, values)
                warnings += [FieldWarning(name, message)] if message else []
            else:
                fields[name] = check.vote(document, values, positional=design is Design.RESTYLED)
        if self.records is not None and design is not Design.FOREIGN:
            records, about_records = self.records.review(document, records, design is Design.RESTYLED)
            warnings += about_records
        return Findings(fields, records, tuple(warnings))

    def design_of(self, document: Document, found: Findings) -> Design:
        """A page may keep its class names and still have changed so much that most rules fail."""
        design = self.template.design_of(document)
        if design is Design.RESTYLED and self._reads_sound_data(found):
            return Design.SAME
        usual = [name for name, check in self.fields.items() if check.profile.filled == 1 and name in found.fields]
        failed = sum(not self.fields[name].fits(found.fields[name]) for name in usual)
        return Design.RESTYLED if design is Design.SAME and failed > 1 and 2 * failed >= len(usual) else design

    def _reads_sound_data(self, found: Findings) -> bool:
        """A new look is nothing to rules that read only JSON and still find all that they should."""
        cells = [*found.fields.values(), *(values for record in found.records[:1] for values in record.values())]
        checked = ((check, found.fields.get(name, ())) for name, check in self.fields.items())
        return (
            any(cells)
            and all(isinstance(value, JsonValue) for values in cells for value in values)
            and all(check.fits(values) or (not values and check.profile.filled < 1) for check, values in checked)
            and not (self.records and any(self.records.warnings(found.records)))
        )
