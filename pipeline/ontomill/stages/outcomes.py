"""What a worker is asked, and what it answers."""

from dataclasses import dataclass, field
from pathlib import Path

from ontomill.model.project import Project
from ontomill.model.records import FieldWarning, Page, SkippedPage


@dataclass(frozen=True)
class Job:
    project: Project
    model: str | None
    configuration: str  # as the machine that started the run hashed it
    kept_work: Path | None = None  # where articles and parses are kept


@dataclass(frozen=True)
class Task:
    page: Page
    content_hash: str
    fingerprint: str

    @property
    def rank(self) -> tuple[bool, str, bool, str, str]:
        """Of two versions of one document, the higher is kept: a whole one, a later one, a page before its text."""
        page = self.page
        return not page.truncated, page.fetched or "", page.format == "html", self.content_hash, self.fingerprint


@dataclass(frozen=True)
class MappedPage:
    document: str
    ntriples: bytes
    declared_url: str | None
    analysed: bool
    not_analysed: str | None
    warnings: tuple[FieldWarning, ...]
    filled: dict[str, tuple[int, int]]  # per field: how often it had a value, and how often it could have
    names: bytes = b""  # by which a later correction finds the page
    language: str | None = None
    prepared: bytes = b""  # in place of `ntriples`, on the way to the writer


@dataclass
class ChunkResult:
    outcomes: list[MappedPage | SkippedPage]
    seconds: dict[str, float] = field(default_factory=dict)
