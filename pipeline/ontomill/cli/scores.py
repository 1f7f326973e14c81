"""Prints tables of precision and recall."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from ontomill.language.evaluation.scores import Score


def print_scores(title: str, scores: Mapping[str, "Score"], err: bool = False) -> None:
    from ontomill.language.evaluation.scores import total

    rows = [
        (name, score.labelled, score.found, f"{score.precision:.3f}", f"{score.recall:.3f}", f"{score.f1:.3f}")
        for name, score in [*sorted(scores.items()), ("all", total(scores.values()))]
    ]
    if scores:
        print_table([title, "labelled", "found", "precision", "recall", "F1"], rows, err)


def print_table(header: list[str], rows: Iterable[tuple[object, ...]], err: bool = False) -> None:
    from ontomill.kb.sparql.results import format_table

    typer.echo(format_table(header, rows), err=err)
