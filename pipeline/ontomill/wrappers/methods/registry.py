"""The door for learning methods. A method is a module that makes rules out of located examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol, cast

from lxml.html import HtmlElement

from ontomill.model.errors import InputError, OntomillError, did_you_mean
from ontomill.wrappers.page.document import Document, Value
from ontomill.wrappers.rules.base import FieldRule, RecordRule

AUTO = "auto"  # not among the methods: it finds a rule and the places of the values together
FOR_RUNNING_TEXT = ("softmealy", "stalker", "n-hlrt")  # what it turns to where values share one text
# A module, or "module:object". It is imported only when chosen.
METHODS = {
    "ttp": "methods.ttp.method:BIASED",
    "ttp-forward": "methods.ttp.method:FORWARD",
    "ttp-backward": "methods.ttp.method:BACKWARD",
    "ttp-heuristic": "methods.ttp.method:HEURISTIC",
    "plr": "methods.plr.method",
    "lr": "methods.lr.lr:method",
    "hlrt": "methods.lr.hlrt:method",
    "oclr": "methods.lr.oclr:method",
    "hoclrt": "methods.lr.hoclrt:method",
    "n-lr": "methods.lr.nlr:method",
    "n-hlrt": "methods.lr.nhlrt:method",
    "softmealy": "methods.softmealy.learning",
    "stalker": "methods.stalker.learning",
    "kernel": "methods.kernel.learning:ELASTIC",
    "kernel-plain": "methods.kernel.learning:PLAIN",
}


class NoWrapperError(OntomillError):
    """No rule of the method's class fits the examples. The message says why."""


@dataclass(frozen=True, slots=True)
class FieldExample:
    document: Document
    values: tuple[Value, ...]  # in page order, each at the place where it is meant; empty if the field is absent


@dataclass(frozen=True, slots=True)
class LabelledRecord:
    node: HtmlElement  # the record's element, or its first if it runs over several siblings
    cells: Mapping[str, tuple[Value, ...]]  # an absent column has no key
    is_inline: bool = False  # records are stretches of a text, and `node` holds several


@dataclass(frozen=True, slots=True)
class RecordsExample:
    document: Document
    records: tuple[LabelledRecord, ...]  # in page order


class Method(Protocol):
    """Both functions raise `NoWrapperError`, and neither searches without a bound."""

    def learn_field(self, examples: Sequence[FieldExample]) -> FieldRule:
        """At least one example has a value."""

    def learn_records(self, examples: Sequence[RecordsExample], columns: Sequence[str]) -> RecordRule:
        """`columns` are in the order in which they mostly stand in a record. Each has a value somewhere."""


def need_nodes(examples: Sequence[RecordsExample]) -> None:
    """For the methods that select records in the tree."""
    if any(record.is_inline for example in examples for record in example.records):
        raise NoWrapperError("records share one text, so no node stands for each. Try the method softmealy or lr.")


def method_named(name: str) -> Method:
    if name not in METHODS:
        names = [AUTO, *METHODS]
        raise InputError(f"'{name}' is not a method.{did_you_mean(name, names)} Choose from: {', '.join(names)}.")
    module_name, _, attribute = METHODS[name].partition(":")
    module = import_module(f"ontomill.wrappers.{module_name}")
    return cast(Method, getattr(module, attribute) if attribute else module)
