"""Finds every mention in a parsed text, step by step."""

from collections import defaultdict
from typing import TYPE_CHECKING

from ontomill.language.coreference.anaphora import Anaphora
from ontomill.language.coreference.appositions import other_names, refine_classes, unify
from ontomill.language.coreference.organizations import Organizations
from ontomill.language.coreference.people import link_people
from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.gazetteers.naming import LOCATION, ORGANIZATION, PERSON
from ontomill.language.linking.identity import Identity
from ontomill.language.linking.linker import Linker
from ontomill.language.linking.locations import link_locations
from ontomill.language.mentions.dates import Dates
from ontomill.language.mentions.kinds.deciding import Kinds
from ontomill.language.mentions.positions import compound_owner, find_positions, position_after, position_mention
from ontomill.language.mentions.quantities import find_quantities
from ontomill.language.mentions.spans import Spans
from ontomill.language.mentions.worksheet import Name, Worksheet
from ontomill.language.syntax import ParsedText, TokenMention
from ontomill.model.records import Text

if TYPE_CHECKING:
    from ontomill.language.own_names.finder import OwnNames


def find_mentions(
    parsed: ParsedText, text: Text, linker: Linker, identity: Identity, own: "OwnNames | None" = None
) -> list[TokenMention]:
    """Mentions in the text's order. They do not overlap, though those of "1961–2004" or "US-Chef" share a token."""
    with linker.gazetteer.words.in_use():
        return _mentions(Worksheet(parsed, text), linker, identity, own)


def _mentions(sheet: Worksheet, linker: Linker, identity: Identity, own: "OwnNames | None") -> list[TokenMention]:
    values, positions, spans = find_spans(sheet, linker.gazetteer)
    names = Kinds(sheet, linker.gazetteer).decide(spans)
    if own:
        names = own.among(names, spans, values, sheet)
    _link(names, sheet, linker)
    if own:
        own.link(names, sheet, linker)
    identity.settle(names, sheet.document)
    mentions = [sheet.name_mention(name) for name in names]
    taken = _tokens_of(mentions)
    for others in (values, [position_mention(sheet, span) for span in positions]):
        mentions += [mention for mention in others if taken.isdisjoint(range(mention.first, mention.stop))]
        taken = _tokens_of(mentions)
    mentions += [position_after(name, sheet) for name in names if name.offsets and compound_owner(sheet, name.first)]
    anaphors = list(Anaphora(sheet, names, taken).mentions())
    taken = _tokens_of(anaphors)
    mentions = [mention for mention in mentions if taken.isdisjoint(range(mention.first, mention.stop))] + anaphors
    return sorted(mentions, key=lambda mention: mention.first)


def find_spans(sheet: Worksheet, gazetteer: Gazetteer) -> tuple[list[TokenMention], list[range], list[Name]]:
    """The values, the positions, and the names, whose kinds are still open."""
    values = list(find_quantities(sheet))
    values += Dates(sheet).find(_tokens_of(values))
    positions = find_positions(sheet)
    names = Spans(sheet, gazetteer, positions, [range(value.first, value.stop) for value in values]).find()
    return values, positions, names


def _tokens_of(mentions: list[TokenMention]) -> set[int]:
    return {index for mention in mentions for index in range(mention.first, mention.stop)}


def _link(names: list[Name], sheet: Worksheet, linker: Linker) -> None:
    pairs = other_names(names, sheet)
    for name, other in pairs:
        other.kind = other.kind if other.listed else name.kind
    by_kind: dict[str, list[Name]] = defaultdict(list)
    for name in names:
        if name.kind in (PERSON, ORGANIZATION, LOCATION):
            by_kind[name.kind].append(name)
        elif name.listed:
            name.entity = linker.trusted(name.listed[0].entry)
    link_locations(by_kind[LOCATION], sheet, linker)
    link_people(by_kind[PERSON], sheet, linker)
    Organizations(sheet, linker, by_kind[LOCATION]).link(by_kind[ORGANIZATION])
    unify(pairs, names)
    refine_classes(names, sheet)
