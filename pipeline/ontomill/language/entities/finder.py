"""Finds every mention in a parsed text, step by step."""

from collections import defaultdict

from ontomill.language.entities.anaphora import Anaphora
from ontomill.language.entities.appositions import other_names, refine_classes, unify
from ontomill.language.entities.dates import Dates
from ontomill.language.entities.identity import Identity
from ontomill.language.entities.kinds import Kinds
from ontomill.language.entities.linking import Linker
from ontomill.language.entities.locations import link_locations
from ontomill.language.entities.organizations import Organizations
from ontomill.language.entities.people import link_people
from ontomill.language.entities.positions import find_positions, position_mention
from ontomill.language.entities.quantities import find_quantities
from ontomill.language.entities.reading import Name, Reading
from ontomill.language.entities.spans import Spans
from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.gazetteers.naming import LOCATION, ORGANIZATION, PERSON
from ontomill.language.syntax import ParsedText, TokenMention
from ontomill.records import Text


def find_mentions(parsed: ParsedText, text: Text, linker: Linker, identity: Identity) -> list[TokenMention]:
    """Mentions in the text's order. They do not overlap, though the two years of "1961–2004" share a token."""
    reading = Reading(parsed, text)
    values, positions, names = find_spans(reading, linker.gazetteer)
    names = Kinds(reading, linker.gazetteer).decide(names)
    _link(names, reading, linker)
    identity.settle(names, text.document)
    mentions = [reading.name_mention(name) for name in names]
    taken = _tokens_of(mentions)
    for others in (values, [position_mention(reading, span) for span in positions]):
        mentions += [mention for mention in others if taken.isdisjoint(range(mention.first, mention.stop))]
        taken = _tokens_of(mentions)
    mentions += Anaphora(reading, names, taken).mentions()
    return sorted(mentions, key=lambda mention: mention.first)


def find_spans(reading: Reading, gazetteer: Gazetteer) -> tuple[list[TokenMention], list[range], list[Name]]:
    """The values, the positions, and the names, whose kinds are still open."""
    values = list(find_quantities(reading))
    values += Dates(reading).find(_tokens_of(values))
    positions = find_positions(reading)
    names = Spans(reading, gazetteer, positions, [range(value.first, value.stop) for value in values]).find()
    return values, positions, names


def _tokens_of(mentions: list[TokenMention]) -> set[int]:
    return {index for mention in mentions for index in range(mention.first, mention.stop)}


def _link(names: list[Name], reading: Reading, linker: Linker) -> None:
    pairs = other_names(names, reading)
    for name, other in pairs:
        other.kind = other.kind if other.listed else name.kind
    by_kind: dict[str, list[Name]] = defaultdict(list)
    for name in names:
        if name.kind in (PERSON, ORGANIZATION, LOCATION):
            by_kind[name.kind].append(name)
        elif name.listed:
            name.entity = linker.trusted(name.listed[0].entry)
    link_locations(by_kind[LOCATION], reading, linker)
    link_people(by_kind[PERSON], reading, linker)
    Organizations(reading, linker, by_kind[LOCATION]).link(by_kind[ORGANIZATION])
    unify(pairs, names)
    refine_classes(names, reading)
