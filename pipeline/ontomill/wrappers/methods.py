"""The door for learning methods. A method is a module that makes rules out of located examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol, cast

from lxml.html import HtmlElement

from ontomill.errors import InputError, OntomillError, did_you_mean
from ontomill.wrappers.document import Document, Value
from ontomill.wrappers.rules import FieldRule, RecordRule

AUTO = "auto"  # not among the methods: it also works out where the examples' values stand, for all of them
# A module, or "module:object". It is imported only when chosen.
METHODS = {
    "ttp": "ttp.method:BIASED",
    "ttp-forward": "ttp.method:FORWARD",
    "ttp-backward": "ttp.method:BACKWARD",
    "ttp-heuristic": "ttp.method:HEURISTIC",
    "plr": "plr",
    "lr": "classic.lr:method",
    "hlrt": "classic.hlrt:method",
    "oclr": "classic.oclr:method",
    "hoclrt": "classic.hoclrt:method",
    "n-lr": "classic.nlr:method",
    "n-hlrt": "classic.nhlrt:method",
    "softmealy": "classic.softmealy_learning",
    "stalker": "classic.stalker_learning",
    "kernel": "classic.kernel_learning:ELASTIC",
    "kernel-plain": "classic.kernel_learning:PLAIN",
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


def method_named(name: str) -> Method:
    if name not in METHODS:
        names = [AUTO, *METHODS]
        raise InputError(f"'{name}' is not a method.{did_you_mean(name, names)} Choose from: {', '.join(names)}.")
    module_name, _, attribute = METHODS[name].partition(":")
    module = import_module(f"ontomill.wrappers.{module_name}")
    return cast(Method, getattr(module, attribute) if attribute else module)
