"""N-LR wrappers (Kushmerick) for nested data: the left delimiter that comes first says which attribute is next."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from ontomill.wrappers.methods.lr.delimited import DelimitedField, DelimitedRecords, Delimiters
from ontomill.wrappers.methods.lr.learning import DelimiterMethod
from ontomill.wrappers.methods.lr.scanning import Attribute
from ontomill.wrappers.page.document import Document


class NestedDelimiters(Delimiters):
    repeated: bool = False  # a second value stays in the record; otherwise it begins the next
    required: bool = False  # the scan never passes over this attribute, so later ones may share its left delimiter
    within: str = ""  # an earlier, repeated column, each of whose values has its own values of this one

    @classmethod
    def of(cls, attribute: Attribute, absolute: bool) -> Self:
        plain = super().of(attribute, absolute)
        return plain.model_copy(update={"repeated": attribute.repeated, "required": not attribute.optional})

    def attribute(self) -> Attribute:
        return Attribute(self.left, self.right, optional=not self.required, repeated=self.repeated)

    def summary(self) -> str:
        notes = {"repeated": self.repeated, "required": self.required, f"within {self.within}": self.within}
        return ", ".join([super().summary(), *(note for note, holds in notes.items() if holds)])


class NestedRecords(DelimitedRecords):
    columns: Mapping[str, NestedDelimiters] = Field(min_length=1)

    @model_validator(mode="after")
    def _parents_repeat(self) -> Self:
        for at, (name, column) in enumerate(self.columns.items()):
            if column.within and not (column.within in self.column_names[:at] and self.columns[column.within].repeated):
                raise ValueError(f"'{name}' is within '{column.within}', which must be an earlier, repeated column.")
        return self

    def nested(self, document: Document) -> tuple[Mapping[str, object], ...]:
        trees = (self._tree(document, cells) for cells in self.tuples(document))
        return tuple(tree for tree in trees if tree)

    def _tree(self, document: Document, cells: list[tuple[int, str]]) -> dict[str, Any]:
        """A value that has others within it is an object, which holds it under its column's name."""
        parents = {column.within for column in self.columns.values()}
        opened: dict[str, dict[str, Any]] = {"": {}}
        for name, text in ((self.column_names[index], text) for index, text in cells if text):
            column = self.columns[name]
            value: Any = document.absolute(text) if column.absolute else text
            holder = opened.get(column.within, opened[""])
            if name in parents:
                opened = {own: node for own, node in opened.items() if own not in self.column_names[self._at(name) :]}
                value = opened[name] = {name: value}
            if column.repeated:
                holder.setdefault(name, []).append(value)
            else:
                holder[name] = value
        return opened[""]

    def _at(self, name: str) -> int:
        return self.column_names.index(name)


class NestedLrField(DelimitedField):
    type: Literal["n-lr"] = "n-lr"


class NestedLrRecords(NestedRecords):
    type: Literal["n-lr"] = "n-lr"


method = DelimiterMethod(NestedLrField, NestedLrRecords, nested=NestedDelimiters)
