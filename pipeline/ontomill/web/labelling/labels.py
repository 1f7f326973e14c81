"""What the user has marked, and how the marks of two tabs are put together."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from lxml.html import HtmlElement
from pydantic import BaseModel, Field, StringConstraints

from ontomill.model.errors import InputError
from ontomill.web.labelling.snapshot import node_numbers
from ontomill.wrappers.learning.examples import Label
from ontomill.wrappers.page.document import Value, match_key
from ontomill.wrappers.page.xpaths import select_values

FieldName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


class Mark(BaseModel):
    """A value on a page. One that was typed has no node."""

    text: str
    node: int | None = Field(default=None, ge=0)
    attribute: str | None = Field(default=None, pattern=r"^[A-Za-z_][\w.-]*$")

    def label(self) -> Label:
        if self.node is None:
            return Label(self.text)
        element = f"descendant-or-self::*[{self.node + 1}]"
        return Label("", f"{element}/@{self.attribute}") if self.attribute else Label(self.text, element)


Marks = dict[FieldName, list[Mark]]


class PageLabels(BaseModel):
    fields: Marks = Field(default_factory=dict)  # an empty list: the page has no such value
    records: list[Marks] | None = None
    begun: bool = False  # these are only the first records of its list
    unfinished: list[str] = []  # columns in which an empty cell is not labelled yet

    def parts(self) -> dict[str | None, object]:
        """What can be changed independently: each field, and under None the list."""
        parts: dict[str | None, object] = dict(self.fields.items())
        return parts if self.records is None else parts | {None: (self.records, self.begun, self.unfinished)}


class Labels(BaseModel):
    pages: dict[str, PageLabels] = Field(default_factory=dict)
    dropped: list[str] = []  # fields and columns of the site's present wrapper that are no longer wanted


class Marker:
    """Turns the values found on one page into marks."""

    def __init__(self, root: HtmlElement) -> None:
        self._root = root
        self._numbers = node_numbers(root)

    def marks(self, values: Mapping[str, Sequence[Value]]) -> Marks:
        return {name: list(map(self._mark, found)) for name, found in values.items()}

    def mark_for(self, label: Label) -> Mark:
        """If the page has changed under its XPath, the text alone says what is meant."""
        try:
            found = select_values(label.xpath, self._root)[:1] if label.xpath else []
        except InputError:
            found = []
        if not found or match_key(label.text) not in match_key(found[0].text):
            return Mark(text=label.text)
        return self._mark(found[0]).model_copy(update={"text": label.text or found[0].text})

    def _mark(self, value: Value) -> Mark:
        node = None if value.element is None else self._numbers.get(value.element)
        attribute = value.part[1:] if value.part.startswith("@") else None
        return Mark.model_construct(text=value.text, node=node, attribute=attribute)


def merged(before: Labels, mine: Labels, theirs: Labels) -> tuple[Labels, list[str]]:
    """`theirs` with the changes from `before` to `mine`, and what of theirs these replace."""
    pages, replaced = {}, []
    for name in dict.fromkeys([*theirs.pages, *mine.pages]):
        old, own, other = (labels.pages.get(name, PageLabels()) for labels in (before, mine, theirs))
        old_parts, own_parts, other_parts = old.parts(), own.parts(), other.parts()
        changed = {part for part in {*old_parts, *own_parts} if old_parts.get(part) != own_parts.get(part)}
        contested = (
            part for part in changed if other_parts.get(part) not in (old_parts.get(part), own_parts.get(part))
        )
        replaced += [f"{part or 'the list'} on {name}" for part in contested]
        sources = {field: (own if field in changed else other).fields for field in [*own.fields, *other.fields]}
        fields = {field: source[field] for field, source in sources.items() if field in source}
        page = (own if None in changed else other).model_copy(update={"fields": fields})
        if page.parts():
            pages[name] = page
    dropped = (set(theirs.dropped) - set(before.dropped)) | set(mine.dropped)
    return Labels(pages=pages, dropped=sorted(dropped)), sorted(replaced)
