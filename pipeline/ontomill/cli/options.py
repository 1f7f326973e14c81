"""Arguments and output that several commands share."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontomill.formats.escaping import escaped_controls

if TYPE_CHECKING:
    from ontomill.model.project import Project

Sources = Annotated[list[str], typer.Argument(metavar="SOURCE...", help="Files, folders or URLs.")]
KbFolder = Annotated[Path, typer.Option("--kb", metavar="DIR", help="The knowledge base's folder.")]
ProjectFile = Annotated[
    Path | None,
    typer.Option(
        "--project", metavar="FILE", help="The project file. Default: the knowledge base's own, or ./ontomill.yaml."
    ),
]
ModelName = Annotated[str | None, typer.Option("--model", metavar="NAME", help="A spaCy model's name or folder.")]
ColumnNames = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="ROLE=NAME",
        help="The column or JSON key that holds the text, html, id, url, title, authors, published or lang. "
        "May be repeated. Default: by their usual names.",
    ),
]


def named_columns(flags: list[str] | None) -> dict[str, str]:
    """A bare name is that of the text."""
    pairs = (flag.split("=", 1) if "=" in flag else ("text", flag) for flag in flags or ())
    return {role.strip().lower(): name for role, name in pairs}


def open_project(path: Path | None) -> "Project":
    from ontomill.model.project import PROJECT_FILE, load_project

    return load_project(path or (PROJECT_FILE if Path(PROJECT_FILE).exists() else None))


def print_json(value: object) -> None:
    print(escaped_controls(json.dumps(value, ensure_ascii=False)))
