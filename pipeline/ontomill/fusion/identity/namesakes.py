"""Tells apart people of one name. They stay one person unless their trades, places or births speak against it."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ontomill.fusion.batch import Batch
from ontomill.fusion.corrections import MERGE, Corrections
from ontomill.fusion.identity.profiles import profiles_of
from ontomill.fusion.index import Index, Row, numbered, packed
from ontomill.fusion.pages import Page
from ontomill.fusion.settings import Settings
from ontomill.fusion.terms import Term, variant_of

# One person often has both trades of a pair.
_COMBINED = {
    frozenset(pair.split("+"))
    for pair in [
        "business+politics",
        "business+research",
        "business+law",
        "business+medicine",
        "business+arts",
        "politics+research",
        "politics+law",
        "politics+forces",
        "research+law",
        "research+medicine",
        "research+church",
        "research+arts",
    ]
}
_YEARS_FOR_A_NEW_CAREER = 6


@dataclass
class _Career:
    """Pages that are about one person, since they share employers."""

    anchors: set[str]  # organizations, places of office, and corrections that tie pages together
    trades: set[str]
    countries: set[Term]
    births: set[str]
    years: set[int]
    earliest: tuple[int, str]  # a year and an anchor

    def absorb(self, other: "_Career") -> None:
        for name in ("anchors", "trades", "countries", "births", "years"):
            getattr(self, name).update(getattr(other, name))
        self.earliest = min(self.earliest, other.earliest)


def joined_entities(index: Index, page: Page) -> dict[Term, Term]:
    return dict(index.rows("SELECT iri, entity FROM joined, json_each(?) WHERE iri = value", packed(page.entities)))


def update_namesakes(index: Index, settings: Settings, corrections: Corrections, batch: Batch) -> None:
    people: set[Term] = set()
    for number, page in batch.items():
        joined = joined_entities(index, page)
        rows = numbered(profiles_of(page, joined, settings, corrections)) if joined else batch.draft(number).profiles
        appeared, vanished = index.share("profile", number, rows)
        people.update(row[1] for row in (*appeared, *vanished))
        people.update(row[0] for row in rows.values() if batch.is_forced)
    for person in sorted(people):
        profiles = index.rows("SELECT * FROM profile WHERE person = ?", person)
        # A merge that lists a name with no document says that all who bear it are one.
        is_whole = any(not one.document for row in profiles for one in corrections.of_name(MERGE, row[2]))
        changed = index.replace("namesake", "person", person, [] if is_whole else _split(person, _careers(profiles)))
        anchors = {row[1] for row in changed}
        if any(anchor[0] != "<" for anchor in anchors):
            batch.include(_pages_naming(index, person))
        elif anchors:
            batch.include(_pages_naming(index, person) & set().union(*(_pages_naming(index, one) for one in anchors)))


def entities_of(index: Index, page: Page, settings: Settings, corrections: Corrections) -> dict[Term, Term]:
    """The entity that each of the page's IRIs stands for, where that has another IRI."""
    joined = joined_entities(index, page)
    entities = {iri: joined.get(iri, iri) for iri in page.entities}
    bearers: dict[Term, dict[str, Term]] = defaultdict(dict)
    sql = "SELECT person, anchor, entity FROM namesake, json_each(?) WHERE person = value"
    for person, anchor, entity in index.rows(sql, packed(list(entities.values()))):
        bearers[person][anchor] = entity
    own = {row[0]: json.loads(row[3]) for row in profiles_of(page, joined, settings, corrections)} if bearers else {}
    for iri, person in entities.items():
        if by_anchor := bearers.get(person):
            found = {by_anchor[anchor] for anchor in own.get(person) or entities.values() if anchor in by_anchor}
            if len(found) == 1 and person not in found:
                joined[iri] = found.pop()
    return joined


def _pages_naming(index: Index, entity: Term) -> set[int]:
    iris = "SELECT ?1 UNION SELECT iri FROM joined WHERE entity = ?1"
    return set(index.column(f"SELECT page FROM name CROSS JOIN page_name ON name = +id WHERE iri IN ({iris})", entity))


def _careers(profiles: Iterable[Row]) -> list[_Career]:
    by_anchor: dict[str, _Career] = {}
    for _, _, _, year, *lists, born in profiles:
        anchors, trades, countries = (set(json.loads(one)) for one in lists)
        career = _Career(anchors, trades, countries, {born} - {""}, {year} - {0}, (year or 9999, min(anchors)))
        for other in {id(by_anchor[one]): by_anchor[one] for one in anchors if one in by_anchor}.values():
            career.absorb(other)
        by_anchor.update(dict.fromkeys(career.anchors, career))
    return sorted({id(career): career for career in by_anchor.values()}.values(), key=lambda career: career.earliest)


def _split(person: Term, careers: list[_Career]) -> list[Row]:
    """The one who was in the news first keeps the IRI."""
    bearers: list[list[_Career]] = []
    reasons = [""]
    for career in careers:
        clashes = [next(filter(None, (_clash(career, one) for one in bearer)), "") for bearer in bearers]
        if "" in clashes:
            bearers[clashes.index("")].append(career)
        else:
            bearers.append([career])
            reasons += clashes[:1]
    return [
        (person, anchor, variant_of(person, bearer[0].earliest[1]) if place else person, reasons[place or 1])
        for place, bearer in enumerate(bearers if bearers[1:] else ())
        for career in bearer
        for anchor in career.anchors
    ]


def _clash(one: _Career, other: _Career) -> str:
    """Why these cannot be one person's; empty if they can."""
    if one.births and other.births and one.births.isdisjoint(other.births):
        return f"one was born in {min(other.births)}, the other in {min(one.births)}"
    if not (one.trades and other.trades):
        return ""
    gap = min((abs(first - second) for first in one.years for second in other.years), default=0)
    are_far = bool(one.countries and other.countries) and one.countries.isdisjoint(other.countries) and not gap
    if not one.trades.isdisjoint(other.trades):
        are_offices = one.trades == other.trades == {"politics"}
        return "they hold local offices in different countries at one time" if are_far and are_offices else ""
    is_combined = any(frozenset((first, second)) in _COMBINED for first in one.trades for second in other.trades)
    if are_far or (not is_combined and gap < _YEARS_FOR_A_NEW_CAREER):
        where = ", in different countries" if are_far else ""
        return f"one works in {min(other.trades)} and the other in {min(one.trades)}{where}, with no employer in common"
    return ""
