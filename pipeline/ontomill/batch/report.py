"""What a run did, per site: kept as JSON beside the knowledge base."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter

from ontomill.formats.atomic import write_whole
from ontomill.model.errors import InputError
from ontomill.model.records import FieldWarning, Page, SkippedPage

REPORT_VERSION = 1
RUNS_FOLDER = "runs"
MAX_PROBLEMS_PER_SITE = 1000  # listed one by one; all are counted


@dataclass
class Problem:
    page: str
    kind: Literal["skipped", "failed", "warning"]
    message: str
    field: str | None = None


@dataclass
class Fill:
    filled: int = 0
    total: int = 0


@dataclass
class SiteReport:
    fetched: int = 0  # requests that the site answered with a page
    left: int = 0  # URLs not fetched: the page budget was spent, or the host was given up
    read: int = 0
    new: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: Counter[str] = field(default_factory=Counter)  # by reason, like the next two
    failed: Counter[str] = field(default_factory=Counter)
    not_analysed: Counter[str] = field(default_factory=Counter)
    warnings: Counter[str] = field(default_factory=Counter)  # pages with one, by field; "" is the whole page
    fields: dict[str, Fill] = field(default_factory=dict)  # over the pages that this run read, changed or not
    flags: dict[str, str] = field(default_factory=dict)  # by field: why its wrapper seems broken, until it is mended
    seconds: dict[str, float] = field(default_factory=dict)  # by stage, summed over workers
    problems: list[Problem] = field(default_factory=list)

    def skip(self, page: SkippedPage) -> None:
        (self.failed if page.failed else self.skipped)[page.reason] += 1
        message = ": ".join(filter(None, (page.reason, page.detail)))
        self._list(Problem(_name(page), "failed" if page.failed else "skipped", message))

    def warn(self, page: Page, warnings: tuple[FieldWarning, ...]) -> None:
        self.warnings.update({warning.field or "" for warning in warnings})
        for warning in warnings:
            self._list(Problem(_name(page), "warning", warning.message, warning.field))

    def count_fills(self, filled: dict[str, tuple[int, int]]) -> None:
        for name, (found, total) in filled.items():
            fill = self.fields.setdefault(name, Fill())
            fill.filled += found
            fill.total += total

    def spend(self, stage: str, seconds: float) -> None:
        self.seconds[stage] = self.seconds.get(stage, 0) + seconds

    def _list(self, problem: Problem) -> None:
        if len(self.problems) < MAX_PROBLEMS_PER_SITE:
            self.problems.append(replace(problem, page=_printable(problem.page), message=_printable(problem.message)))


@dataclass
class RunReport:
    """The outcome of `run`. `entities`, `stated` and `inferred` count the whole knowledge base afterwards."""

    version: int = REPORT_VERSION
    started: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="microseconds"))
    seconds: float = 0
    interrupted: bool = False
    documents: int = 0
    entities: int = 0
    stated: int = 0
    inferred: int = 0
    sites: dict[str, SiteReport] = field(default_factory=dict)
    usual_fill: dict[str, dict[str, float]] = field(default_factory=dict)  # by site and field, while it was sound

    def site(self, name: str) -> SiteReport:
        return self.sites.setdefault(name, SiteReport())


def report_path(report: RunReport, kb_folder: Path) -> Path:
    return kb_folder / RUNS_FOLDER / f"{datetime.fromisoformat(report.started):%Y%m%dT%H%M%S.%f}.json"


def save_report(report: RunReport, kb_folder: Path) -> None:
    write_whole(report_path(report, kb_folder), TypeAdapter(RunReport).dump_json(report, indent=1))


def latest_report(kb_folder: Path) -> RunReport | None:
    path = max((kb_folder / RUNS_FOLDER).glob("*.json"), default=None)
    if path is None:
        return None
    try:
        report = TypeAdapter(RunReport).validate_json(path.read_bytes())
    except ValueError:
        report = None
    if report is None or report.version > REPORT_VERSION:
        raise InputError("is damaged, or from a newer version of ontomill. Remove it, or upgrade.", path)
    return report


def _name(page: Page | SkippedPage) -> str:
    name = page.origin or page.url or str(page.id)
    return f"{name} ({page.url})" if page.url and page.url != name else name


def _printable(text: str) -> str:
    """A page's text must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
