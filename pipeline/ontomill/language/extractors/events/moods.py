"""What bears on whether an event is said to have happened: the rules' verdict, and the words above its trigger."""

from collections.abc import Iterator

from ontomill.language.extractors.events.linear import Features
from ontomill.language.extractors.events.triggers import Trigger
from ontomill.language.extractors.events.words import Wording
from ontomill.language.factuality.clauses import clause_verdicts
from ontomill.language.factuality.cues import Cues
from ontomill.language.factuality.questions import question_verdicts
from ontomill.language.factuality.verdicts import Context, most_cautious
from ontomill.language.grammar.labels import AUXILIARY, MARKER, OTHER
from ontomill.language.grammar.nodes import Node
from ontomill.model.records import Status

LEVELS = 3  # governors
WORDS_BEFORE = 6


def ruled_status(trigger: Trigger, cues: Cues) -> Status:
    """Of the trigger's clause, by the cues that rules heed too."""
    verb = trigger.node
    while not verb.is_verb and verb.parent is not None:
        verb = verb.parent
    verdicts = clause_verdicts(verb, Context(trigger.sentence, cues, can_end=False))
    return most_cautious(verdict for verdict in verdicts if verdict.status != Status.FORMER).status


def is_asked(trigger: Trigger, cues: Cues) -> bool:
    """A noun in a question is left to the model: "What caused the crash?" takes the crash for granted."""
    context = Context(trigger.sentence, cues, can_end=False)
    return trigger.node.token.pos != "NOUN" and any(question_verdicts([trigger.node], context))


def mood_features(trigger: Trigger, wording: Wording, cues: Cues) -> Features:
    node, ruled = trigger.node, ruled_status(trigger, cues)
    context = Context(trigger.sentence, cues, can_end=False)
    use = "verb" if node.is_verb else "noun"
    features = ["bias", trigger.event_class, f"{trigger.event_class} {trigger.word}", f"word {node.token.text.lower()}"]
    features += [f"ruled {ruled} {each}" for each in (use, node.token.tag, f"{use} {node.relation}")]
    features += [f"ruled {ruled} {use} {trigger.event_class}", f"{node.token.tag} {trigger.event_class}"]
    above: Node | None = node
    route = use
    for level in range(LEVELS + 1):
        if above is None:
            break
        features += [f"{level} {use} {each}" for each in _own_words(above, wording, context)]
        features += [f"{route}: {view}" for view in wording.views(above)] if level else []
        features += [f"above {wording.word(above)}", f"{route}: {above.token.tag}"] if level else []
        route, above = f"{route} {above.relation}", above.parent
    before = trigger.sentence.nodes[max(0, node.position - WORDS_BEFORE) : node.position]
    features += [f"after {word.token.text.lower()}" for word in before if word.mention is None]
    features += [f"just after {wording.word(word)} {node.token.tag}" for word in before[-1:]]
    features += [f"after a cue {status} {use}" for word in before if (status := context.status_of(word.lemma))]
    features.append(f"ends {trigger.sentence.nodes[-1].token.text == '?'}")
    return list(dict.fromkeys(features))


def _own_words(node: Node, wording: Wording, context: Context) -> Iterator[str]:
    helpers = " ".join(word.token.text.lower() for word in node.dependents(AUXILIARY, MARKER))
    yield f"{helpers} {node.token.tag}"
    yield from (feature for feature in sorted(node.features) if feature.startswith(("Tense=", "Mood=")))
    if status := context.status_of(node.lemma, node.token.text.lower()):
        yield f"is a cue {status}"
    for child in node.dependents(AUXILIARY, MARKER, OTHER, "modifier", "possessor"):
        if child.token.pos != "PUNCT":
            yield f"with {child.token.text.lower() if child.mention is None else wording.word(child)}"
        if status := context.status_of(child.lemma, child.token.text.lower()):
            yield f"with a cue {status}"
