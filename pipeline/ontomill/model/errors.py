"""The ways in which things go wrong: stop the job, stop before it starts, or drop one page."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class OntomillError(Exception):
    """The job cannot go on. The message gives the cause and the remedy. Exit status 1."""


class InputError(OntomillError):
    """A file, query or argument that the user wrote is wrong. Exit status 2."""

    def __init__(self, message: str, file: Path | str | None = None, line: int | None = None) -> None:
        place = ", ".join(part for part in (str(file or ""), f"line {line}" if line else "") if part)
        super().__init__(f"{place}: {message}" if place else message)


class PageError(OntomillError):
    """One page cannot be used; the batch goes on. `reason` is a few fixed words, by which pages are counted."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.reason}: {self.detail}" if self.detail else self.reason


class ExtractorError(OntomillError):
    """A user's extractor raised an exception. The batch goes on, and the next run tries that page again."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, naming the nearest valid choice; empty if none is near."""
    by_folded = {choice.casefold(): choice for choice in sorted(choices)}
    nearest = get_close_matches(word.casefold(), by_folded, n=1)
    return f" Did you mean '{by_folded[nearest[0]]}'?" if nearest else ""
