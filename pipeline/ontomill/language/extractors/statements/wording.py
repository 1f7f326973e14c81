"""A language's words for reporting speech, from its word lists."""

from ontomill.language.gazetteers.words import cached_by_word_lists, listed_words, word_key, word_list
from ontomill.language.grammar.labels import AUXILIARY, RELATIVE
from ontomill.language.grammar.nodes import Node

# The values of `reporting-verbs`. A plain verb of speech has none.
ACT, ADDRESS, JUDGEMENT, DISCLOSURE, IMPERSONAL = "act", "address", "judgement", "disclosure", "impersonal"
# Those of `reporting-words`.
SOURCES = BEFORE_SOURCE, AFTER_SOURCE, BESIDE_ACCOUNT, VERBLESS = (
    *("before source", "after source", "beside account", "verbless"),
)
ACCOUNT, OWN, BACKWARD, NOBODY = "account", "own", "backward", "nobody"
THAT, CONJUNCTION, AS, COMMENT, SUBJUNCTIVE = "that", "conjunction", "as", "comment", "subjunctive"
_MIN_COMPOUND_HEAD = 6  # letters


class Wording:
    def __init__(self, language: str) -> None:
        self.verbs = dict.fromkeys(word_list("speech-verbs", language), "") | word_list("reporting-verbs", language)
        self.words = word_list("reporting-words", language)
        listed = listed_words("reporting-words", language)
        self._roles = {word.lower(): role for word, role in listed}  # Keys would not tell "würden" from "wurden".
        self._accounts = tuple(w for w, role in self._roles.items() if role == ACCOUNT and len(w) >= _MIN_COMPOUND_HEAD)
        self._stems = frozenset(verb[cut:] for verb in self.verbs for cut in range(len(verb) - 2))

    def may_report(self, verb: Node) -> bool:
        """A quick test that needs no graph: the verb is listed, or would be with a particle."""
        return word_key(verb.lemma) in self._stems or word_key(verb.token.text) in self.verbs

    def kind_of(self, verb: Node) -> str | None:
        """A separable verb is listed whole ("mitteilen"), and a phrasal one as a phrase ("point out")."""
        lemma = word_key(verb.lemma)
        beside = [word_key(child.token.text) for child in verb.children if child.token.pos not in ("NOUN", "PROPN")]
        spellings = [joined for word in beside if word for joined in (word + lemma, lemma + word)]
        if not verb.dependents("particle"):
            spellings += [lemma, word_key(verb.token.text)]
        return next((self.verbs[spelling] for spelling in spellings if spelling in self.verbs), None)

    def role_of(self, word: Node) -> str | None:
        return None if word.mention is not None else self._roles.get(word.token.text.lower())

    def is_account(self, noun: Node) -> bool:
        """A noun for what somebody says: "statement", "Angaben", "Polizeiangaben"."""
        is_compound = "Gender=" in noun.token.morph and noun.token.text.lower().endswith(self._accounts)
        return is_compound or self.role_of(noun) == ACCOUNT

    def is_reported(self, clause: Node) -> bool:
        is_infinitive = any("tag=TO" in word.features for word in clause.dependents(AUXILIARY))
        is_subjunctive = any(map(self.is_subjunctive, (clause, *clause.dependents(AUXILIARY))))
        is_clause = clause.relation == "complement" and not is_infinitive and clause.is_verb
        return is_clause or (is_subjunctive and clause.relation not in ("and", RELATIVE))

    def is_subjunctive(self, verb: Node) -> bool:
        """Of reported speech: the language lists its unmistakable forms, and its parser marks the present of others."""
        is_marked = {"Mood=Sub", "Tense=Pres", "Person=3", "Number=Sing"} <= verb.features
        return verb.is_verb and (self.role_of(verb) == SUBJUNCTIVE or (is_marked and verb.token.text.endswith("e")))


wording_of = cached_by_word_lists(Wording)
