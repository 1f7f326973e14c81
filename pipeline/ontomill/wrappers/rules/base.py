"""The door for rule types. A rule is a model that is its own JSON, and that finds values on a page."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any, Self

from lxml.html import HtmlElement
from pydantic import BaseModel, BeforeValidator, ConfigDict, SerializeAsAny

from ontomill.model.errors import did_you_mean
from ontomill.wrappers.page.document import Document, Value

# By the "type" in the file. A module is imported only when a wrapper uses it.
FIELD_RULES = {
    "xpath": "rules.fields.XPathRule",
    "plr": "rules.fields.PlrRule",
    "first": "rules.fields.FirstRule",
    "all": "rules.fields.AllRule",
    "json": "rules.json_rules.JsonField",
    "lr": "methods.lr.lr.LrField",
    "hlrt": "methods.lr.hlrt.HlrtField",
    "oclr": "methods.lr.oclr.OclrField",
    "hoclrt": "methods.lr.hoclrt.HoclrtField",
    "n-lr": "methods.lr.nlr.NestedLrField",
    "n-hlrt": "methods.lr.nhlrt.NestedHlrtField",
    "softmealy": "methods.softmealy.transducer.SoftMealyField",
    "stalker": "methods.stalker.skipping.StalkerField",
    "kernel": "methods.kernel.marking.KernelField",
}
RECORD_RULES = {
    "xpath": "rules.records.EachRule",
    "zip": "rules.records.ZipRule",
    "json": "rules.json_rules.JsonRecords",
    "lr": "methods.lr.lr.LrRecords",
    "hlrt": "methods.lr.hlrt.HlrtRecords",
    "oclr": "methods.lr.oclr.OclrRecords",
    "hoclrt": "methods.lr.hoclrt.HoclrtRecords",
    "n-lr": "methods.lr.nlr.NestedLrRecords",
    "n-hlrt": "methods.lr.nhlrt.NestedHlrtRecords",
    "softmealy": "methods.softmealy.transducer.SoftMealyRecords",
    "stalker": "methods.stalker.skipping.StalkerRecords",
    "kernel": "methods.kernel.marking.KernelRecords",
}

Record = Mapping[str, Sequence[Value]]  # a column that is absent has no key


class Part(BaseModel):
    """An object in a wrapper file. Settings left at their default are not written."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class WrapperRule(Part):
    type: str

    @abstractmethod
    def describe(self) -> str:
        """The rule in a line or a few, for reports."""


class FieldRule(WrapperRule):
    @abstractmethod
    def find(self, document: Document, scope: HtmlElement) -> list[Value]:
        """The values in page order, none empty. `scope` is the root, or the record's node for a column."""


class RecordRule(WrapperRule):
    if TYPE_CHECKING:  # Each type declares its own, which keeps them last in the file.
        columns: Mapping[str, Part]

    @property
    def column_names(self) -> tuple[str, ...]:
        return tuple(self.columns)

    def check_are_columns(self, *names: str) -> Self:
        for name in names:
            if name not in self.columns:
                raise ValueError(f"'{name}' is not one of the columns.{did_you_mean(name, self.columns)}")
        return self

    @abstractmethod
    def find(self, document: Document) -> list[Record]:
        """The records in page order, none empty."""

    def nested(self, document: Document) -> tuple[Mapping[str, object], ...] | None:
        """The records as trees, if this type of rule reads nested data."""
        return None


def _by_type(types: Mapping[str, str]) -> BeforeValidator:
    def build(data: Any) -> Any:
        if isinstance(data, WrapperRule):
            return data
        choices = ", ".join(types)
        if not isinstance(data, dict) or not isinstance(name := data.get("type"), str):
            raise ValueError(f'a rule is an object with a "type", one of: {choices}.')
        if (name := name.strip().lower()) not in types:
            raise ValueError(f"'{name}' is not a type of rule here.{did_you_mean(name, types)} Choose from: {choices}.")
        module, _, rule_class = types[name].rpartition(".")
        return getattr(import_module(f"ontomill.wrappers.{module}"), rule_class).model_validate(data | {"type": name})

    return BeforeValidator(build)


AnyFieldRule = Annotated[SerializeAsAny[FieldRule], _by_type(FIELD_RULES)]
AnyRecordRule = Annotated[SerializeAsAny[RecordRule], _by_type(RECORD_RULES)]
