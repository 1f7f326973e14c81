"""A parsed text while its mentions are being found."""

import re
from bisect import bisect_left
from collections.abc import Callable, Set
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import compress

from ontomill.language.gazetteers.gazetteer import Candidate
from ontomill.language.gazetteers.naming import tidy
from ontomill.language.gazetteers.words import WordList, cached_by_word_lists, lists_in_use, name_key, word_key
from ontomill.language.syntax import ParsedText, Token, TokenMention
from ontomill.model.records import Entity, Mention, MentionForm, Text

POSSESSIVES = frozenset({"'s", "’s", "'", "’", "'S", "’S"})
_QUOTATION_MARKS = frozenset('"“”„')
_MIN_HEADLINE_WORDS = 4
_ADJECTIVE_ENDINGS = {"Gender=Masc": "er", "Gender=Fem": "e", "Gender=Neut": "es"}


@dataclass(slots=True, eq=False)
class Name:
    """A span of tokens that names something. Its kind and entity are settled by later steps."""

    first: int
    stop: int
    text: str  # in its base form, where the language inflects names
    key: str
    label: str = ""  # the model's; empty if only a gazetteer or a pattern found it
    listed: tuple[Candidate, ...] = ()  # what the sought gazetteers have under this name
    kind: str = ""
    form: MentionForm = "name"
    gender: str = ""
    described_as: str = ""  # a class that its place in the text implies
    own_class: str = ""  # one of the user's, by a rule or a model
    entity: Entity | None = None
    offsets: tuple[int, int] | None = None  # where the name is only part of its token: "Siemens-Chef"


def _is_inflected_name(token: Token) -> bool:
    is_oblique = "Case=" in token.morph and "Case=Nom" not in token.morph
    return is_oblique and token.pos == "PROPN" and token.lemma[:1].isupper()


@cached_by_word_lists
def _word_lists(language: str) -> Callable[[str], WordList]:
    return cache(partial(lists_in_use().get, language=language))


class Worksheet:
    def __init__(self, parsed: ParsedText, text: Text) -> None:
        self.parsed = parsed
        self.tokens = parsed.tokens
        self.language = parsed.language
        self.words = _word_lists(parsed.language)
        self.document = text.document
        self.published = text.published
        self.keys = [word_key(token.text) for token in parsed.tokens]
        self.vocabulary = frozenset(self.keys) - {""}
        self.sentence_of = [sentence for sentence in parsed.sentences for _ in sentence]
        self.labels = {index: span.label for span in parsed.names for index in range(span.first, span.stop)}

    def indexes_of(self, keys: Set[str]) -> list[int]:
        """The tokens that have one of these keys. Most steps concern few words, and so pass over the rest."""
        return list(compress(range(len(self.keys)), map(keys.__contains__, self.keys)))

    def text_of(self, first: int, stop: int) -> str:
        return self.parsed.text[self.tokens[first].start : self.tokens[stop - 1].end]

    def beside(self, index: int, offset: int) -> str:
        """The text of a neighbouring token; empty outside the sentence."""
        return self.tokens[index + offset].text if index + offset in self.sentence_of[index] else ""

    def stop_at(self, first: int, end: int) -> int:
        """The stop of the tokens from `first` up to an offset, within the sentence."""
        stop = first + 1
        while self.tokens[stop - 1].end < end and stop < self.sentence_of[first].stop:
            stop += 1
        return stop

    def touches_next(self, index: int) -> bool:
        return index + 1 < len(self.tokens) and self.tokens[index].end == self.tokens[index + 1].start

    def opens_sentence(self, index: int) -> bool:
        return index == self.sentence_of[index].start or self.tokens[index - 1].text in ('"', "“", "‘", "„", "«", ":")

    def is_quoted(self, index: int) -> bool:
        """Whether the last double quotation mark before this token is one that opens."""
        if not (count := bisect_left(self._quotation_marks, index)):
            return False
        mark = self._quotation_marks[count - 1]
        if self.tokens[mark].text == '"':
            return self.touches_next(mark) and not (mark and self.touches_next(mark - 1))
        return self.tokens[mark].text == ("„" if self.language == "de" else "“")

    @cached_property
    def _quotation_marks(self) -> list[int]:
        return [token.index for token in self.tokens if token.text in _QUOTATION_MARKS]

    def head_of(self, first: int, stop: int) -> Token:
        """The span's last word that depends on nothing inside it."""
        if stop == first + 1:
            return self.tokens[first]
        tokens = self.tokens[first:stop]
        heads = [token for token in tokens if not first <= token.head < stop or token.head == token.index]
        return next((token for token in reversed(heads) if token.pos != "PUNCT"), (heads or tokens)[-1])

    def lemma_key(self, index: int) -> str:
        return word_key(self.tokens[index].lemma)

    def name(self, first: int, stop: int, label: str = "") -> Name:
        text = self.text_of(first, stop)
        if self.language == "de" and label == "ORG" and (nominative := self._in_nominative(first, stop)):
            text = nominative
        elif self.language == "de":
            text = text[:-1] if self._is_genitive(stop - 1) else text
        elif self.language != "en":
            for token in filter(_is_inflected_name, self.tokens[first:stop]):
                text = text.replace(token.text, token.lemma, 1)
        return Name(first, stop, tidy(text), name_key(text), label)

    def _in_nominative(self, first: int, stop: int) -> str | None:
        """Gives "Deutsches Institut" for "Deutschen Instituts", so that a body has one name in every case."""
        noun = next((token for token in self.tokens[first:stop] if token.pos != "ADJ"), None)
        if noun is None or "Number=Sing" not in noun.morph or "Case=Nom" in noun.morph:
            return None
        heads = tuple(self.words("organization-words"))
        forms = (noun.text, noun.text.removesuffix("s"), noun.text.removesuffix("es"))
        base = next((form for form in forms if word_key(form).endswith(heads)), noun.text)
        ending = next((ending for gender, ending in _ADJECTIVE_ENDINGS.items() if gender in noun.morph), "en")
        adjectives = [re.sub("en$", ending, token.text) for token in self.tokens[first : noun.index]]
        if base == noun.text and not adjectives:
            return None
        return " ".join([*adjectives, base]) + self.parsed.text[noun.end : self.tokens[stop - 1].end]

    def _is_genitive(self, index: int) -> bool:
        """Whether a word such as "Kellers" is one, by the parser or because the text also has "Keller"."""
        token = self.tokens[index]
        is_marked = "Case=Gen" in token.morph and token.lemma == token.text[:-1] and token.dep == "ag"
        is_known = token.pos == "PROPN" and self.keys[index][:-1] in self.vocabulary
        return token.text.endswith("s") and (is_marked or is_known)

    def mention(
        self,
        first: int,
        stop: int,
        kind: str,
        form: MentionForm,
        entity: Entity | None = None,
        *,
        classes: tuple[str, ...] = (),
        value: str | float | None = None,
        unit: str | None = None,
    ) -> TokenMention:
        mention = Mention(self.tokens[first].start, self.tokens[stop - 1].end, kind, form, entity, value, unit)
        head = self.head_of(first, stop).index
        return TokenMention(mention, first, stop, head, entity.classes if entity else classes)

    def name_mention(self, name: Name) -> TokenMention:
        found = self.mention(name.first, name.stop, name.kind, name.form, name.entity)
        if name.offsets is None:
            return found
        return replace(found, mention=replace(found.mention, start=name.offsets[0], end=name.offsets[1]))

    @cached_property
    def lower_case_keys(self) -> frozenset[str]:
        """The words that this text also writes in lower case, and which are thus ordinary words."""
        return frozenset(map(word_key, filter(str.islower, {token.text for token in self.tokens})))

    @cached_property
    def headlines(self) -> frozenset[range]:
        """Sentences in Title Case, where a capital says nothing."""
        return frozenset(filter(self._is_headline, self.parsed.sentences))

    def _is_headline(self, sentence: range) -> bool:
        words = 0
        for token in self.tokens[sentence.start : sentence.stop]:
            if token.text.islower() and len(token.text) > 3:
                return False
            words += token.text[0].isupper()
        return words >= _MIN_HEADLINE_WORDS and self.tokens[sentence[-1]].text != "."
