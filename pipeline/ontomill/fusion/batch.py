"""The pages in hand, by their numbers in the index: those that changed, and those on which that has a bearing."""

from collections.abc import Callable, Iterable

from ontomill.fusion.drafts import Draft, Drafter
from ontomill.fusion.pages import Page


class Batch(dict[int, Page]):
    def __init__(self, drafter: Drafter, load: Callable[[int], Page], now: int, is_forced: bool) -> None:
        super().__init__()
        self._drafter = drafter
        self._load = load
        self._drafts: dict[int, Draft] = {}
        self.now = now  # in microseconds
        self.is_forced = is_forced  # decide everything about these pages again, changed or not

    def add(self, number: int, draft: Draft) -> None:
        self[number], self._drafts[number] = draft.page, draft

    def include(self, numbers: Iterable[int]) -> None:
        self.update({number: self._load(number) for number in sorted(set(numbers) - self.keys())})

    def draft(self, number: int) -> Draft:
        if number not in self._drafts:
            self._drafts[number] = self._drafter.draft(self[number])
        return self._drafts[number]
