"""A page's entities, each with the keys by which other pages' entities may be tied to it."""

from collections import defaultdict
from collections.abc import Iterator

from ontomill.fusion.index import Row, packed
from ontomill.fusion.pages import Page
from ontomill.fusion.spelling import is_acronym_of, name_key, name_keys, words_of
from ontomill.fusion.terms import ALIAS, Term, named, text_of

# The roles of a key. An alias only serves to look a name up.
AS_ALIAS, AS_LABEL, AS_ACRONYM, AS_FORMER_NAME, AS_NEW_NAME, AS_IDENTIFIER = range(6)

FORMER_NAME = named("om:formerName")
_EXACT_MATCH = named("skos:exactMatch")


def name_rows(page: Page) -> Iterator[Row]:
    former_names = defaultdict(list)
    for claim in page.claims:
        if claim.predicate == FORMER_NAME and claim.status in ("asserted", "former"):
            former_names[claim.subject].append(text_of(claim.value))
    for entity in page.entities:
        label, kind = page.label(entity), page.kind(entity)
        ties = set(_ties(page, entity, label, kind, former_names.get(entity, [])))
        yield entity, label, kind, int(page.is_trusted(entity)), packed(sorted(ties))


def _ties(page: Page, entity: Term, label: str, kind: str, former_names: list[str]) -> Iterator[tuple[str, int]]:
    is_person, can_join = kind == "person", bool(kind) and page.is_named(entity)
    yield from ((key, AS_LABEL if can_join else AS_ALIAS) for key in name_keys(label, is_person))
    former_keys = {name_key(name, is_person) for name in former_names if can_join}
    yield from ((key, AS_FORMER_NAME) for key in former_keys)
    for alias in map(text_of, page.values.get((entity, ALIAS), ())):
        key = name_key(alias, is_person)
        if can_join and kind == "organization" and is_acronym_of(alias, label):
            yield key, AS_ACRONYM
        elif name_key(label, is_person) in former_keys and not set(words_of(alias)) & set(words_of(label)):
            yield key, AS_NEW_NAME  # The page made one entity of both names, and called it by the old one.
        else:
            yield key, AS_ALIAS
    if page.is_trusted(entity):
        yield from ((term, AS_IDENTIFIER) for term in (entity, *page.values.get((entity, _EXACT_MATCH), ())))
