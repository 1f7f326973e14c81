"""Makes a wrapper of what was discovered, by handing it to the learner as if a user had labelled it."""

from collections.abc import Sequence

from ontomill.model.records import Page
from ontomill.wrappers.discovery.regions import Region
from ontomill.wrappers.discovery.template import Template
from ontomill.wrappers.learning.examples import Example, Label
from ontomill.wrappers.learning.learner import Learned, learn_wrapper
from ontomill.wrappers.page.document import ELEMENT, TAIL, TEXT, Document, Value

MAX_SAVED_COLUMNS = 20
MAX_SAVED_FIELDS = 30
MAX_EXAMPLE_PAGES = 3
MAX_EXAMPLE_RECORDS = 500

_LEAST_FILLED = 0.2  # a column that fewer records have gives too little to learn from
_STEPS_TO_PART = {ELEMENT: "", TEXT: "/text()[1]", TAIL: "/following-sibling::text()[1]"}


def learn_region(page: Page, region: Region) -> Learned:
    """Of too many columns, the fullest are kept."""
    filled = [column for column in region.columns if len(column.values) >= _LEAST_FILLED * len(region.records)]
    names = {column.name for column in sorted(filled, key=lambda column: -len(column.values))[:MAX_SAVED_COLUMNS]}
    records = (
        {name: _label(value) for name, value in record.cells.items() if name in names}
        for record in region.records[:MAX_EXAMPLE_RECORDS]
    )
    return learn_wrapper([Example(page, records=[record for record in records if record])])


def learn_template(pages: Sequence[Page], template: Template) -> Learned:
    """Of too many fields, those with one value a page are kept first."""
    examples = {page: template.read(Document.of(page).root) for page in pages[:MAX_EXAMPLE_PAGES]}
    names = [field.name for field in template.fields]
    kept = set(
        sorted(names, key=lambda name: any(len(found[name]) != 1 for found in examples.values()))[:MAX_SAVED_FIELDS]
    )
    return learn_wrapper(
        Example(page, fields={name: list(map(_label, found[name])) for name in names if name in kept})
        for page, found in examples.items()
    )


def _label(value: Value) -> Label:
    """The value with a path of positions, which holds whatever the tags are called."""
    if value.node is None:
        return Label(value.text)
    nodes = reversed([value.node, *value.node.iterancestors()])
    path = "".join(f"/*[{node.xpath('count(preceding-sibling::*)') + 1:.0f}]" for node in nodes)
    return Label(value.text, path + _STEPS_TO_PART.get(value.part, f"/{value.part}"))
