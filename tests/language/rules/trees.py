"""Parses written by hand, so that the engine is tested without a model."""

from pathlib import Path

from ontomill.formats.yaml import YamlFile
from ontomill.language.extractors.analysed import AnalysedText
from ontomill.language.extractors.scorer import extract
from ontomill.language.rules.engine import RuleSet
from ontomill.language.syntax import ParsedText, Token, TokenMention
from ontomill.model.records import Entity, Mention
from ontomill.model.vocabulary import OM, local_name

NAMES = {"Keller": "Person", "Moss": "Person", "Acme": "Company", "Orrin": "Company", "Turin": "City"}
KINDS = {"Person": "person", "Company": "organization", "City": "location"}


def parse(source, language="en"):
    """Each word is `text/lemma/POS/label/head`, then optionally `/morphology`; heads count from 1, the root is 0."""
    tokens, mentions, start = [], [], 0
    for index, word in enumerate(source.split()):
        text, lemma, pos, label, head, *morph = word.split("/")
        tokens.append(
            Token(index, text, start, lemma or text, pos, "", "".join(morph), label, (int(head) or index + 1) - 1)
        )
        if name := NAMES.get(text):
            entity = Entity(f"urn:test:{text}", text, KINDS[name], (OM + name,))
            mention = Mention(start, start + len(text), entity.kind, "name", entity)
            mentions.append(TokenMention(mention, index, index + 1, index, entity.classes))
        start += len(text) + 1
    return ParsedText(" ".join(token.text for token in tokens), language, tokens, [range(len(tokens))], []), mentions


def only(core_rules, text, threshold=0.6):
    """The rules in `text`, with the built-in cues and word sets."""
    base = RuleSet([file.without_rules() for file in core_rules.files], core_rules.schema, threshold)
    return base.with_file(YamlFile(Path("mine.yaml"), text))


def facts(rules, source, language="en"):
    parsed, found = parse(source, language)
    mentions, stated, _ = apply(rules, parsed, found)
    words = [parsed.text[mention.start : mention.end] for mention in mentions]
    return [f"{words[f.subject]} {local_name(f.property)} {words[f.object]} {f.stance.status}" for f in stated]


def apply(rules, parsed, mentions):
    analysed = AnalysedText(parsed, mentions, rules.schema, rules.cues(parsed.language))
    annotation = extract(analysed, [rules], rules.threshold)
    return list(annotation.mentions), list(annotation.facts), list(annotation.events)
