"""Checks one field on one page against its profile and against other ways to find it."""

from collections.abc import Sequence

from ontomill.wrappers.document import Document, Value, match_key
from ontomill.wrappers.examples import shorten
from ontomill.wrappers.rules import AnyFieldRule, Part
from ontomill.wrappers.verification.profiles import Profile

PEER_MARGIN = 1.0  # a backup this near the rule in risk is asked on every page
STAND_IN_MARGIN = 3.0  # and one this near may stand in when the rule finds nothing
RULE_VOTE = 1.5  # on a changed page, against a backup's 1
POSITIONAL_VOTE = 0.6

Review = tuple[Sequence[Value], str | None]  # the values to give, and a warning


class Backup(Part):
    """A way to the same values that relies on other things than the field's rule does."""

    rule: AnyFieldRule
    risk: float = 0  # beyond that of the field's rule
    positional: bool = False  # it counts nodes, so where the field is absent it may find a neighbour


class FieldCheck(Part):
    profile: Profile
    backups: tuple[Backup, ...] = ()

    def fits(self, values: Sequence[Value]) -> bool:
        return bool(values) and self.profile.objection([value.text for value in values]) is None

    def review(self, document: Document, values: Sequence[Value]) -> Review:
        """On a page of the usual design."""
        if not values:
            return self._recover(document)
        if objection := self.profile.objection([value.text for value in values]):
            return values, objection
        peer = next((backup for backup in self.backups if backup.risk <= PEER_MARGIN), None)
        second = [] if peer is None else peer.rule.find(document, document.root)
        if self.fits(second) and not _keys(second) & _keys(values):
            return values, f"a second rule finds {shorten(second[0].text)!r} instead"
        return values, None

    def _recover(self, document: Document) -> Review:
        for backup in self.backups:
            is_safe = not backup.positional and backup.risk <= STAND_IN_MARGIN
            if is_safe and self.fits(values := backup.rule.find(document, document.root)):
                return values, "the rule finds nothing, so the value comes from a backup rule"
        return [], "nothing was found, though every example has a value" if self.profile.filled == 1 else None

    def vote(self, document: Document, values: Sequence[Value]) -> Sequence[Value]:
        """On a changed page: the values with the most support among all the ways to find them."""
        ballots = [(values, RULE_VOTE)]
        for backup in self.backups:
            weight = (POSITIONAL_VOTE if backup.positional else 1) / (1 + max(backup.risk, 0) / 10)
            ballots.append((backup.rule.find(document, document.root), weight))
        fitting = [(found, weight * self._likeness(found)) for found, weight in ballots if self.fits(found)]

        def support(found: Sequence[Value]) -> float:
            return sum(weight for other, weight in fitting if _keys(other) == _keys(found))

        return max((found for found, _ in fitting), key=support, default=values)

    def _likeness(self, values: Sequence[Value]) -> float:
        excess = max(1, len(_keys(values)) / (self.profile.most + 1))
        return (1 + min(self.profile.likeness(value.text) for value in values)) / excess

    def dissent(self, document: Document, values: Sequence[Value]) -> float:
        """The share of the backups that do not find these values."""
        differing = (_keys(backup.rule.find(document, document.root)) != _keys(values) for backup in self.backups)
        return sum(differing) / max(len(self.backups), 1)


def _keys(values: Sequence[Value]) -> set[str]:
    return {match_key(value.text) for value in values}
