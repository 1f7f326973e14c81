"""Checks one field on one page against its profile and against other ways to find it."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from ontomill.wrappers.page.document import Document, Value, match_key, shorten
from ontomill.wrappers.page.json_sources import JsonValue
from ontomill.wrappers.page.subject import OTHER_ITEMS, Subject
from ontomill.wrappers.page.xpaths import tag_test
from ontomill.wrappers.rules.base import AnyFieldRule, Part
from ontomill.wrappers.verification.profiles import Profile

PEER_MARGIN = 1.0  # a backup this near the rule in risk is asked on every page
STAND_IN_MARGIN = 3.0  # and one this near may stand in when the rule finds nothing
RULE_VOTE = 1.5  # on a changed page, against a backup's 1
POSITIONAL_VOTE = 0.6
_ONE_OF_A_KIND = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "div", "td", "th"})

Review = tuple[Sequence[Value], str | None]  # the values to give, and a warning


class Backup(Part):
    """A way to the same values that relies on other things than the field's rule does."""

    rule: AnyFieldRule
    risk: float = 0  # beyond that of the field's rule
    positional: bool = False  # it counts nodes, so where the field is absent it may find a neighbour


class FieldCheck(Part):
    profile: Profile
    backups: tuple[Backup, ...] = ()
    homes: tuple[str, ...] = ()  # the tags above the values in the examples
    in_teaser: bool = False  # the examples' values stood beside a link to another page, so that is no fault

    def fits(self, values: Sequence[Value]) -> bool:
        return bool(values) and self.profile.objection([value.text for value in values]) is None

    def review(self, document: Document, values: Sequence[Value]) -> Review:
        """On a page of the usual design."""
        if not values:
            return self._recover(document)
        if objection := self.profile.objection([value.text for value in values]):
            return values, objection
        if teaser := self._strayed_into(document, values):
            return values, f"the value stands in a teaser for {shorten(teaser)!r}, unlike the examples"
        if len(at_home := self._at_home(values)) < len(values):
            return at_home, "the rule also matches in another part of the page, whose text was left out"
        if self.profile.most == 1 and len(_keys(values)) > 1 and not _could_be_a_list(values):
            return self.vote(document, values), "the rule finds several values, but each example has one"
        peer = next((backup for backup in self.backups if backup.risk <= PEER_MARGIN), None)
        second = [] if peer is None else peer.rule.find(document, document.root)
        if self.fits(second) and not _keys(second) & _keys(values):
            return values, f"a second rule finds {shorten(second[0].text)!r} instead"
        return values, None

    def _strayed_into(self, document: Document, values: Sequence[Value]) -> str | None:
        """Only a value in an unknown place is looked at closely."""
        if self.in_teaser or not self.homes or any(home_of(value) in self.homes for value in values):
            return None
        subject = Subject(document)
        return None if self.of_main_item(values, subject) else teaser_of(values[0], subject)

    def of_main_item(self, values: Sequence[Value], subject: Subject) -> Sequence[Value]:
        return values if self.in_teaser else [value for value in values if not teaser_of(value, subject)]

    def _recover(self, document: Document) -> Review:
        for backup in self.backups:
            is_safe = not backup.positional and backup.risk <= STAND_IN_MARGIN
            found = backup.rule.find(document, document.root) if is_safe else []
            if self.fits(values := self.of_main_item(found, Subject(document))):
                return values, "the rule finds nothing, so the value comes from a backup rule"
        return [], "nothing was found, though every example has a value" if self.profile.filled == 1 else None

    def vote(self, document: Document, values: Sequence[Value], positional: bool = True) -> Sequence[Value]:
        """On a changed page: the values with the most support among all the ways to find them."""
        ballots = [(values, RULE_VOTE)]
        for backup in (backup for backup in self.backups if positional or not backup.positional):
            weight = (POSITIONAL_VOTE if backup.positional else 1) / (1 + max(backup.risk, 0) / 10)
            ballots.append((backup.rule.find(document, document.root), weight))
        subject = Subject(document)
        ballots = [(self.of_main_item(found, subject), weight) for found, weight in ballots]
        own = ballots[0][0]
        ballots = [(self._at_home(found), weight) for found, weight in ballots]
        fitting = [(found, weight * self._likeness(found)) for found, weight in ballots if self.fits(found)]

        def support(found: Sequence[Value]) -> float:
            return sum(weight for other, weight in fitting if _keys(other) == _keys(found))

        return max((found for found, _ in fitting), key=support, default=own)

    def _at_home(self, values: Sequence[Value]) -> Sequence[Value]:
        """Of a single-valued field's values in unlike places, those whose place is most like the examples'."""
        if self.profile.most > 1 or len(values) < 2 or not self.homes or len(_keys(values)) < 2:
            return values
        shared = [max(_shared_levels(home_of(value), home) for home in self.homes) for value in values]
        most = max(shared)
        return [value for value, count in zip(values, shared, strict=True) if count == most]

    def _likeness(self, values: Sequence[Value]) -> float:
        excess = max(1, len(_keys(values)) / (self.profile.most + 1))
        return (1 + min(self.profile.likeness(value.text) for value in values)) / excess

    def dissent(self, document: Document, values: Sequence[Value]) -> float:
        """The share of the backups that do not find these values."""
        differing = (_keys(backup.rule.find(document, document.root)) != _keys(values) for backup in self.backups)
        return sum(differing) / max(len(self.backups), 1)


def home_of(value: Value) -> str:
    holder = value.element
    return "" if holder is None else "/".join(reversed([tag_test(node) for node in (holder, *holder.iterancestors())]))


def teaser_of(value: Value, subject: Subject) -> str | None:
    """What the teaser that the value stands in is for, if it stands in one."""
    if isinstance(value, JsonValue):
        return next((key for key in value.pointer if isinstance(key, str) and OTHER_ITEMS.search(key)), None)
    return None if value.element is None else subject.teaser_around(value.element)


def _shared_levels(home: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, reversed(home.split("/")), reversed(other.split("/")))))


def _could_be_a_list(values: Sequence[Value]) -> bool:
    """Several links or items may well be a field's values; two headings or boxes hardly are."""
    if isinstance(values[0], JsonValue):  # Only the entries of one array are a list.
        return len({(value.node, getattr(value, "pointer", ())) for value in values}) == 1
    holders = {value.element for value in values}
    return len(holders) == 1 or all(holder is None or holder.tag not in _ONE_OF_A_KIND for holder in holders)


def _keys(values: Sequence[Value]) -> set[str]:
    return {match_key(value.text) for value in values}
