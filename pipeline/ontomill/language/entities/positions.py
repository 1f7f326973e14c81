"""Positions, such as "chief financial officer", and the titles that stand before a name."""

from ontomill.language.entities.reading import Reading
from ontomill.language.gazetteers.words import word_key
from ontomill.language.syntax import TokenMention

POSITION = "position"


def find_positions(reading: Reading) -> list[range]:
    """Each is one or more nouns of the list, with the modifiers before them."""
    positions, modifiers = reading.words("positions"), reading.words("position-modifiers")
    found: list[range] = []
    plurals = {key for key in reading.vocabulary if key[-1] == "s" and key[:-1] in positions}
    hyphenated = (token.index for token in reading.tokens if "-" in token.text) if reading.language == "de" else ()
    compounds = {reading.keys[index] for index in hyphenated if compound_owner(reading, index)}
    for index in reading.indexes_of(plurals.union(compounds, reading.vocabulary & positions.beginnings)):
        if (found and index < found[-1].stop) or not (stop := _noun_stop(reading, index)):
            continue
        first, floor = index, max(reading.sentence_of[index].start, found[-1].stop if found else 0)
        while first > floor and (step := _modifier_length(reading, first, floor, index)):
            first -= step
        if (
            found
            and found[-1].stop == first > reading.sentence_of[index].start
            and reading.keys[first - 1] in modifiers
        ):
            first = found.pop().start  # "chief", then "executive", then "officer"
        found.append(range(first, stop))
    return found


def compound_owner(reading: Reading, index: int) -> str:
    """The "Siemens" of the German "Siemens-Chef"; empty for any other word."""
    owner, _, noun = reading.tokens[index].text.rpartition("-")
    return owner if reading.language == "de" and word_key(noun) in reading.words("positions") else ""


def _noun_stop(reading: Reading, index: int) -> int | None:
    positions, token = reading.words("positions"), reading.tokens[index]
    if compound_owner(reading, index):
        return index + 1
    if token.pos in ("VERB", "ADV", "NUM") or (len(token.text) < 3 and token.text.lower() in ("pm", "mp", "vp")):
        return index + 1 if token.text in ("MP", "VP") else None
    if match := positions.longest(reading.keys, index, reading.sentence_of[index].stop):
        is_adjective = token.pos == "ADJ" and match[0] == index + 1
        return None if is_adjective else match[0]
    is_plural = reading.keys[index][-1] == "s" and reading.keys[index][:-1] in positions
    return index + 1 if is_plural or reading.lemma_key(index) in positions else None


def _modifier_length(reading: Reading, first: int, floor: int, noun: int) -> int:
    modifiers = reading.words("position-modifiers")
    if (role := modifiers.get(reading.keys[first - 1])) is not None:
        return int(role != "portfolio" or reading.lemma_key(noun) in ("minister", "secretary", "commissioner"))
    is_hyphenated = reading.tokens[first - 1].text == "-" and first - 2 >= floor
    return 2 if is_hyphenated and reading.keys[first - 2] in modifiers else 0


def position_mention(reading: Reading, span: range) -> TokenMention:
    words = [word if word.isupper() else word.lower() for word in reading.text_of(span.start, span.stop).split()]
    value = reading.text_of(span.start, span.stop) if reading.language == "de" else " ".join(words)
    return reading.mention(span.start, span.stop, POSITION, "nominal", value=value)


def is_title(reading: Reading, index: int) -> bool:
    return reading.keys[index] in reading.words("titles") and not reading.tokens[index].text.islower()


def title_before(reading: Reading, index: int) -> int | None:
    """The token of the title that stands right before this one, if there is one."""
    before = index - 2 if reading.beside(index, -1) == "." else index - 1
    return before if before in reading.sentence_of[index] and is_title(reading, before) else None
