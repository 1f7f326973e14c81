"""What the user has marked, as the browser holds it, and the wrapper that is learned from it."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from lxml.html import HtmlElement
from pydantic import BaseModel, Field, StringConstraints

from ontomill.model.records import Page
from ontomill.web.labelling.saved_pages import SavedPage, SavedPages
from ontomill.web.labelling.snapshot import node_numbers
from ontomill.wrappers.learning.examples import Example, Label
from ontomill.wrappers.page.document import Value

if TYPE_CHECKING:
    from ontomill.wrappers.learning.learner import Learned

MAX_PAGES_TRIED = 40  # spread evenly over a site's pages
_UNLABELLED_PAGES = 8  # help to choose between rules; more would keep the user waiting

_learning = threading.Lock()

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


class SiteLabels(BaseModel):
    pattern: str
    pages: dict[str, PageLabels]


class Marker:
    """Turns the values found on one page into marks."""

    def __init__(self, root: HtmlElement) -> None:
        self._numbers = node_numbers(root)

    def marks(self, values: Mapping[str, Sequence[Value]]) -> Marks:
        return {name: list(map(self._mark, found)) for name, found in values.items()}

    def _mark(self, value: Value) -> Mark:
        node = None if value.element is None else self._numbers.get(value.element)
        attribute = value.part[1:] if value.part.startswith("@") else None
        return Mark.model_construct(text=value.text, node=node, attribute=attribute)


def sample(pages: Sequence[SavedPage], size: int = MAX_PAGES_TRIED) -> list[SavedPage]:
    count = min(size, len(pages))
    return [pages[step * len(pages) // count] for step in range(count)]


def learn(labels: SiteLabels, saved: SavedPages) -> "Learned":
    """Raises `InputError` for a value that is not on its page, and `NoWrapperError` if nothing can be learned."""
    others = [page for page in sample(saved.matching(labels.pattern)) if page.name not in labels.pages]
    labelled = tuple(replace(saved.page(name), id=name, origin="") for name in labels.pages)
    unlabelled = tuple(saved.read(sample(others, _UNLABELLED_PAGES)).values())
    with _learning:  # a second request for the same labels waits for the cache
        return _learn(labels.model_dump_json(include={"pattern", "pages"}), labelled, unlabelled)


@lru_cache(maxsize=4)
def _learn(labels_json: str, labelled: tuple[Page, ...], unlabelled: tuple[Page, ...]) -> "Learned":
    """Cached: the same labels are sent again for each page that is opened, and to be saved."""
    from ontomill.wrappers.learning.learner import learn_wrapper

    labels = SiteLabels.model_validate_json(labels_json).pages.values()
    examples = [
        Example(page, _labels(own.fields), None if own.records is None else list(map(_labels, own.records)))
        for page, own in zip(labelled, labels, strict=True)
    ]
    return learn_wrapper(examples, unlabelled=unlabelled)


def _labels(marks: Marks) -> dict[str, list[Label]]:
    return {name: [mark.label() for mark in listed] for name, listed in marks.items()}
