"""What can be observed about a name and the words around it, as features for weighing its kind."""

import math
from collections.abc import Iterator

from ontomill.language.gazetteers.gazetteer import Gazetteer
from ontomill.language.gazetteers.naming import is_initial
from ontomill.language.linking.places import place_options
from ontomill.language.mentions.positions import title_before
from ontomill.language.mentions.shapes import is_acronym, organization_class, place_class, word_keys
from ontomill.language.mentions.worksheet import Name, Worksheet
from ontomill.language.syntax import Token
from ontomill.model.vocabulary import local_name

_ENGLISH_LABELS = {"PER": "PERSON", "MISC": "PRODUCT"}
_REACH = 12  # tokens, within which a word that describes the name is looked for
_QUOTES = frozenset("\"“”„'‘’«»")


def name_features(name: Name, sheet: Worksheet, gazetteer: Gazetteer) -> Iterator[str]:
    """The same for every mention of a name."""
    keys, words, language = word_keys(name.text), name.text.split(), sheet.language
    size = "acronym" if is_acronym(name.text) else str(min(len(keys), 4))
    yield f"size={size}"
    yield from (f"word={key}" for key in keys[:6] if len(keys) > 1)
    yield from (f"ending={keys[-1][-length:]}" for length in (2, 3, 4) if len(keys[-1]) > length + 1)
    if len(keys) > 1:
        yield f"last={keys[-1]}"
        yield f"first={keys[0]}"
    if found := organization_class(name.text, language):
        yield from (f"organization word, {len(keys) > 1}", f"organization word={local_name(found)}")
    if found := place_class(name.text, language):
        yield from (f"place word, {len(keys) > 1}", f"place word={local_name(found)}")
    yield from _spelling(words)
    yield from _listings(name, size, sheet, gazetteer)


def _spelling(words: list[str]) -> Iterator[str]:
    if len(words) > 1 and any(is_initial(word) and len(word) == 2 for word in words):
        yield "initial"
    if any(map(str.isdigit, "".join(words))):
        yield "digit"
    if any(word[1:] != word[1:].lower() and not word.isupper() for word in words):
        yield "inner capital"
    if any(map(str.islower, words)):
        yield "lower-case word"


def _listings(name: Name, size: str, sheet: Worksheet, gazetteer: Gazetteer) -> Iterator[str]:
    """What the lists of names, words and places say."""
    keys, language = word_keys(name.text), sheet.language
    first, last = gazetteer.name_parts(keys[0]), gazetteer.name_parts(keys[-1])
    is_given, is_surname = not first.isdisjoint(("male", "female")), "surname" in last
    yield f"given name={is_given}, surname={is_surname}, size={size}"
    if keys[0] in sheet.words("given-names"):
        yield f"common given name, size={size}"
    ordinary = [is_ordinary_word(key, sheet, gazetteer) for key in keys]
    yield f"ordinary words={'all' if all(ordinary) else 'last' if ordinary[-1] else any(ordinary)}, size={size}"
    if keys[-1] in sheet.words("thing-words"):
        yield "thing word"
    if options := place_options(name.text, gazetteer, language):
        magnitude = min(int(math.log10(options[0].entry.population + 100)), 6)
        yield from (f"place of 1e{magnitude}", f"place={local_name(options[0].entry.classes[0])}")
        yield f"place, variant={bool(options[0].use)}, one word={len(keys) == 1}"
        if is_given or is_surname:
            yield "place and person"


def is_ordinary_word(key: str, sheet: Worksheet, gazetteer: Gazetteer) -> bool:
    if key in sheet.lower_case_keys or key in sheet.words("common-words"):
        return True
    return "word" in gazetteer.name_parts(key) or (key.endswith("s") and "word" in gazetteer.name_parts(key[:-1]))


def context_features(name: Name, sheet: Worksheet) -> Iterator[str]:
    label = "GPE" if name.label == "LOC" and sheet.language != "en" else _ENGLISH_LABELS.get(name.label, name.label)
    is_one_word = name.stop - name.first == 1
    yield from (f"label={label}", f"label={label}, one word={is_one_word}")
    head = sheet.head_of(name.first, name.stop)
    before, after = sheet.beside(name.first, -1).lower(), sheet.beside(name.stop - 1, 1).lower()
    if title_before(sheet, name.first) is not None:
        yield "after a title"
    if bool(before) and sheet.keys[name.first - 1] in sheet.words("positions"):
        yield "after a position"
    if before in _QUOTES and (after in _QUOTES or after in ",."):
        yield "in quotes"
    if sheet.language != "en":
        return
    yield from (f"before={before}", f"after={after}", f"before={sheet.beside(name.first, -2).lower()} {before}")
    yield from (f"role={head.dep}, article={before == 'the'}", f"tag={head.tag}")
    if all(token.pos != "PROPN" for token in sheet.tokens[name.first : name.stop]):
        yield "no proper noun"
    yield from _governors(head, sheet)
    yield from _descriptions(name, head, sheet)
    yield from _neighbours(name, head, sheet)


def _governors(head: Token, sheet: Worksheet) -> Iterator[str]:
    for _ in range(_REACH):
        if head.dep != "conj":
            break
        head = sheet.tokens[head.head]
    governor = sheet.tokens[head.head]
    if governor.pos != "PROPN":
        yield f"{head.dep} of {governor.lemma.lower()}"
    if head.dep == "pobj":
        yield f"{sheet.tokens[governor.head].lemma.lower()} {governor.lemma.lower()} it"
    owner = sheet.tokens[governor.head] if head.dep == "pobj" else governor
    if head.dep in ("pobj", "poss", "compound") and (noun := _noun_class(owner, sheet)):
        yield f"{head.dep} of a {noun}"


def _descriptions(name: Name, head: Token, sheet: Worksheet) -> Iterator[str]:
    """The noun in "Acme, a software company", "the band Acme", "Acme is a company", "the town of Acme"."""
    tokens, sentence = sheet.tokens, sheet.sentence_of[name.first]
    nouns = [tokens[head.head]] if head.dep == "appos" and head.head < name.first else []
    for token in tokens[max(sentence.start, name.first - 2) : min(sentence.stop, name.stop + _REACH * 2)]:
        is_predicate = token.dep == "attr" and token.head == head.head and head.dep == "nsubj"
        is_beside = token.head == head.index and token.dep in ("appos", "compound", "nmod") and token.pos == "NOUN"
        if is_predicate or is_beside:
            nouns.append(token)
    if sheet.beside(name.first, -1) == "of" and _noun_class(tokens[name.first - 2], sheet) == "settlement":
        nouns.append(tokens[name.first - 2])
    for noun in nouns:
        if noun.text.islower() and not name.first <= noun.index < name.stop:
            yield from (f"is a {noun.lemma}", f"described as {_noun_class(noun, sheet)}")


def _noun_class(noun: Token, sheet: Worksheet) -> str:
    key = sheet.lemma_key(noun.index)
    if described := sheet.words("nominals").get(key):
        return "settlement" if described == "City" else "organization"
    if key in sheet.words("positions"):
        return "position"
    return "person" if key in sheet.words("person-nouns") else "place" if key in sheet.words("place-words") else ""


def _neighbours(name: Name, head: Token, sheet: Worksheet) -> Iterator[str]:
    """The names listed beside it, and the first pronoun that follows."""
    sentence = sheet.sentence_of[name.first]
    for joiner, other in ((name.first - 1, name.first - 2), (name.stop, name.stop + 1)):
        if other in sentence and (word := sheet.tokens[joiner].text) in (",", "and", "or", "("):
            yield f"{'left' if other < joiner else 'right'} {word} {sheet.labels.get(other, '')}"
    pronouns = sheet.words("pronouns")
    following = (key for key in sheet.keys[name.stop : min(sentence.stop, name.stop + _REACH * 2)])
    if pronoun := next((key for key in following if key in pronouns or key in ("who", "which", "where")), None):
        role = "subject" if head.dep.startswith("nsubj") else "owner" if head.dep == "poss" else "other"
        yield f"{role}, then {pronouns.get(pronoun, pronoun).removeprefix('fe')}"
    if sheet.beside(name.stop - 1, 1) == "," and (word := sheet.beside(name.stop - 1, 2)):
        yield f"after=, {'age' if word.isdigit() and len(word) == 2 else word.lower()}"
