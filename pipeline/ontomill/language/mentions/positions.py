"""Positions, such as "chief financial officer", and the titles that stand before a name."""

from dataclasses import replace

from ontomill.language.gazetteers.words import cached_by_word_lists, name_key, word_key, word_list
from ontomill.language.mentions.worksheet import Name, Worksheet
from ontomill.language.syntax import Token, TokenMention

POSITION = "position"
_WITH_PORTFOLIO = ("minister", "secretary", "commissioner")
_MAX_FIELD_TOKENS = 12
_SHORTEST_PART, _LONGEST_NOUN = 3, 60  # letters of a German compound


def find_positions(sheet: Worksheet) -> list[range]:
    """Each is one or more nouns of the list, with the modifiers before them."""
    positions, modifiers = sheet.words("positions"), sheet.words("position-modifiers")
    found: list[range] = []
    plurals = {key for key in sheet.vocabulary if key[-1] == "s" and key[:-1] in positions}
    nouns = (token for token in sheet.tokens if token.text[0].isupper()) if sheet.language == "de" else ()
    compounds = {sheet.keys[token.index] for token in nouns if _compound_heads(token)}
    for index in sheet.indexes_of(plurals.union(compounds, sheet.vocabulary & positions.beginnings)):
        if (found and index < found[-1].stop) or not (stop := _noun_stop(sheet, index)):
            continue
        first, floor = index, max(sheet.sentence_of[index].start, found[-1].stop if found else 0)
        while first > floor and (step := _modifier_length(sheet, first, floor, index)):
            first -= step
        if found and found[-1].stop == first > sheet.sentence_of[index].start and sheet.keys[first - 1] in modifiers:
            first = found.pop().start  # "chief", then "executive", then "officer"
        found.append(range(_portfolio_start(sheet, first, floor, index), _field_stop(sheet, stop)))
    return found


def is_field_word(sheet: Worksheet, index: int) -> bool:
    return sheet.keys[index] in sheet.words("fields-of-work") and sheet.tokens[index].text.istitle()


def _portfolio_start(sheet: Worksheet, first: int, floor: int, noun: int) -> int:
    """The "Equal Opportunities" before "Minister" is no organization."""
    start = first
    while sheet.lemma_key(noun) in _WITH_PORTFOLIO and start > floor:
        if is_field_word(sheet, start - 1) or (start == first and sheet.keys[start - 1] in ("deputy", "acting")):
            first = start - 1
        elif start != first or sheet.tokens[start - 1].text not in ("and", "&"):
            break
        start -= 1
    return first


def _field_stop(sheet: Worksheet, stop: int) -> int:
    """Past the field in "Head of Policy and Public Affairs", unless a name goes on from there: "of Public Citizen"."""
    if sheet.beside(stop - 1, 1) not in ("of", "for"):
        return stop
    end, limit = stop, min(sheet.sentence_of[stop].stop, stop + _MAX_FIELD_TOKENS)
    for index in range(stop + 1, limit):
        if is_field_word(sheet, index):
            end = index + 1
        elif index != end or sheet.tokens[index].text not in ("and", "&", ","):
            break
    following = sheet.beside(end - 1, 1)
    is_before_person = sheet.labels.get(end) == "PERSON" or word_key(following) in sheet.words("given-names")
    goes_on = (following[:1].isupper() and not is_before_person) or following in ("in", "-", "of")
    return stop if goes_on else end


def compound_owner(sheet: Worksheet, index: int) -> str:
    """The "Siemens" of the German "Siemens-Chef" and "Ex-Siemens-Chef"; empty for any other word."""
    token = sheet.tokens[index]
    owner = token.text.removeprefix("Ex-").rpartition("-")[0]
    return owner if sheet.language == "de" and _compound_heads(token) else ""


def _compound_heads(token: Token) -> tuple[str, ...]:
    return _positions_ending(token.text, token.lemma) if token.pos == "NOUN" or "-" in token.text else ()


@cached_by_word_lists
def _positions_ending(text: str, lemma: str) -> tuple[str, ...]:
    """The listed positions that a German noun ends in: "minister" for "Verkehrsministers"."""
    positions, found = word_list("positions", "de"), []
    words = (text, lemma, *(text.removesuffix(inflection) for inflection in ("s", "n", "en")))
    for noun in {word.rpartition("-")[2].lower()[-_LONGEST_NOUN:] for word in words}:
        endings = [noun, *(noun[start:] for start in range(_SHORTEST_PART, len(noun) - _SHORTEST_PART))]
        found += [ending for ending in endings if name_key(ending) in positions]
    return tuple(sorted(set(found)))


def _noun_stop(sheet: Worksheet, index: int) -> int | None:
    positions, token = sheet.words("positions"), sheet.tokens[index]
    if sheet.language == "de" and _compound_heads(token):
        return index + 1
    if token.pos in ("VERB", "ADV", "NUM") or (len(token.text) < 3 and token.text.lower() in ("pm", "mp", "vp")):
        return index + 1 if token.text in ("MP", "VP") else None
    if match := positions.longest(sheet.keys, index, sheet.sentence_of[index].stop):
        is_adjective = token.pos == "ADJ" and match[0] == index + 1
        return None if is_adjective else match[0]
    is_plural = sheet.keys[index][-1] == "s" and sheet.keys[index][:-1] in positions
    return index + 1 if is_plural or sheet.lemma_key(index) in positions else None


def _modifier_length(sheet: Worksheet, first: int, floor: int, noun: int) -> int:
    modifiers = sheet.words("position-modifiers")
    if (role := modifiers.get(sheet.keys[first - 1])) is not None:
        return int(role != "portfolio" or sheet.lemma_key(noun) in _WITH_PORTFOLIO)
    is_hyphenated = sheet.tokens[first - 1].text == "-" and first - 2 >= floor
    return 2 if is_hyphenated and sheet.keys[first - 2] in modifiers else 0


def position_mention(sheet: Worksheet, span: range) -> TokenMention:
    words = [word if word.isupper() else word.lower() for word in sheet.text_of(span.start, span.stop).split()]
    value = sheet.text_of(span.start, span.stop) if sheet.language == "de" else " ".join(words)
    found = sheet.mention(span.start, span.stop, POSITION, "nominal", value=value)
    if sheet.language == "de":
        return replace(found, parts=_compound_heads(sheet.tokens[span[-1]]))
    preposition = next((index for index in span if sheet.tokens[index].text in ("of", "for")), None)
    return replace(found, head=sheet.head_of(span.start, preposition).index) if preposition else found


def position_after(owner: Name, sheet: Worksheet) -> TokenMention:
    """The "Chef" of "Siemens-Chef", which shares its token with the name."""
    found = position_mention(sheet, range(owner.first, owner.stop))
    noun = sheet.tokens[owner.first].text.rpartition("-")[2]
    return replace(found, mention=replace(found.mention, start=found.mention.end - len(noun), value=noun))


def is_title(sheet: Worksheet, index: int) -> bool:
    return sheet.keys[index] in sheet.words("titles") and not sheet.tokens[index].text.islower()


def title_before(sheet: Worksheet, index: int) -> int | None:
    """The token of the title that stands right before this one, if there is one."""
    before = index - 2 if sheet.beside(index, -1) == "." else index - 1
    return before if before in sheet.sentence_of[index] and is_title(sheet, before) else None
