"""N-LR wrappers (Kushmerick) for nested data: the left delimiter that comes first says which attribute is next."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import Field

from ontomill.wrappers.methods.lr.delimited import DelimitedField, DelimitedRecords, Delimiters
from ontomill.wrappers.methods.lr.learning import DelimiterMethod
from ontomill.wrappers.methods.lr.scanning import Attribute


class NestedDelimiters(Delimiters):
    repeated: bool = False  # a second value stays in the record; otherwise it begins the next
    required: bool = False  # the scan never passes over this attribute, so later ones may share its left delimiter

    @classmethod
    def of(cls, attribute: Attribute, absolute: bool) -> Self:
        plain = super().of(attribute, absolute)
        return plain.model_copy(update={"repeated": attribute.repeated, "required": not attribute.optional})

    def attribute(self) -> Attribute:
        return Attribute(self.left, self.right, optional=not self.required, repeated=self.repeated)

    def summary(self) -> str:
        return super().summary() + (", repeated" if self.repeated else "") + (", required" if self.required else "")


class NestedRecords(DelimitedRecords):
    columns: Mapping[str, NestedDelimiters] = Field(min_length=1)


class NestedLrField(DelimitedField):
    type: Literal["n-lr"] = "n-lr"


class NestedLrRecords(NestedRecords):
    type: Literal["n-lr"] = "n-lr"


method = DelimiterMethod(NestedLrField, NestedLrRecords, nested=NestedDelimiters)
