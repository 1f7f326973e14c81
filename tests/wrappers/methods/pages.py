"""Small sites for the tests of the classic methods."""

from ontomill.model.records import Page
from ontomill.wrappers.learning.examples import Example
from ontomill.wrappers.learning.learner import learn_wrapper

LR_FAMILY = ["lr", "hlrt", "oclr", "hoclrt", "n-lr", "n-hlrt"]
TOKEN_METHODS = ["softmealy", "stalker"]
KERNELS = ["kernel", "kernel-plain"]
METHODS = LR_FAMILY + TOKEN_METHODS + KERNELS


def page(body, url=None):
    return Page(f"<html><body>{body}</body></html>", url=url)


def as_printed(records):
    return [
        {name: value if isinstance(value, str) else "; ".join(value) for name, value in record.items()}
        for record in records
    ]


def learn_list(method, render, *lists):
    """A wrapper from pages that `render` makes of these lists of records. It must fit them all."""
    learned = learn_wrapper([Example(page(render(records)), records=records) for records in lists], method)
    assert not learned.warnings
    assert learned.wrapper.records.type == method.removesuffix("-plain")
    return learned.wrapper


def read_list(wrapper, body):
    return [dict(record) for record in wrapper.extract(page(body)).records]


def learn_field(method, *labelled):
    """A wrapper for the field `x` from pairs of a page's body and its values."""
    learned = learn_wrapper([Example(page(body), {"x": values}) for body, values in labelled], method)
    assert not learned.warnings
    assert learned.wrapper.fields["x"].type == method.removesuffix("-plain")
    return learned.wrapper


def read_field(wrapper, body):
    return list(wrapper.extract(page(body)).fields["x"])
