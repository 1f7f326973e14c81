"""Wrappers inside a user's program."""

import logging
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Self

from ontomill.model.errors import InputError
from ontomill.model.records import Extraction, Page
from ontomill.sources.files import read_html_file
from ontomill.sources.records import USUAL_COLUMNS, read_record
from ontomill.wrappers import wrapper
from ontomill.wrappers.extracting import extract_pages
from ontomill.wrappers.findings import warning_text
from ontomill.wrappers.learning.example_files import given_examples
from ontomill.wrappers.learning.learner import learn_wrapper


class Wrapper:
    """The rules that pull one site's fields and records out of its pages. `learn` and `Wrapper.load` give one."""

    def __init__(self, rules: wrapper.Wrapper) -> None:
        self._rules = rules

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls(wrapper.load_wrapper(Path(path)))

    def save(self, path: str | PathLike[str]) -> None:
        self._rules.save(Path(path))

    def extract(self, html: str | bytes, *, url: str | None = None) -> Extraction:
        """Its `fields`, `records` and `warnings`, as `ontomill extract` prints them. `url` makes links absolute."""
        if not isinstance(html, str | bytes):
            raise InputError(f"html is a {type(html).__name__}. Give the page's source, as text or bytes.")
        page = read_record({"html": html, "url": url}, "", USUAL_COLUMNS)
        return next(extract_pages([page], self._rules))[1]

    def __repr__(self) -> str:
        return f"<Wrapper of {', '.join((*self._rules.field_names, *self._rules.record_field_names))}>"


def learn(examples: Iterable[Mapping[str, Any]], *, method: str = "auto", unlabelled: Iterable[str] = ()) -> Wrapper:
    """Learns a wrapper from dicts like the lines of an examples file. `unlabelled` is the HTML of more pages."""
    pages = [Page(html) for html in ([unlabelled] if isinstance(unlabelled, str) else unlabelled)]
    learned = learn_wrapper(given_examples(examples, read_html_file), method.lower(), pages)
    for warning in learned.warnings:
        logging.getLogger("ontomill").warning("warning: %s", warning_text(warning))
    return Wrapper(learned.wrapper)
