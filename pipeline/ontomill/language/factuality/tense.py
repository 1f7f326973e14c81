"""Whether a sentence puts a job, a marriage or a seat in the past."""

from collections.abc import Iterator

from ontomill.language.factuality.clauses import MAX_CLAUSES_ABOVE, is_finite
from ontomill.language.factuality.verdicts import Context, Verdict
from ontomill.language.grammar.labels import (
    ADVERBIAL,
    AUXILIARY,
    COPULA,
    OPEN_COMPLEMENT,
    PARTICIPLE,
    conjuncts,
    is_preposition,
)
from ontomill.language.grammar.nodes import Node
from ontomill.model.records import Status

_PAST = frozenset({"Tense=Past", "Tense=Imp", "tag=VVPP", "tag=VAPP"})
_DATES = frozenset({"kind=date", "pos=NUM", "pos=ADV"})


def ending_dates(node: Node, context: Context) -> Iterator[Verdict]:
    """As in "until 2010" and "from 1990 to 1995". A parser may hang the date on the last name before it."""
    holders = [
        node,
        *(child for child in node.children if is_preposition(child.relation) or child.relation == "object"),
    ]
    for child in (child for holder in holders for child in holder.children):
        if child.relation[1:] in context.cues.former and not _DATES.isdisjoint(child.features):
            yield Verdict(Status.FORMER, child)


def time_verdicts(verb: Node, context: Context) -> Iterator[Verdict]:
    yield from ending_dates(verb, context)
    if verb.lemma in context.cues.former or (verb.lemma not in context.cues.becoming and _is_past(verb, context)):
        yield Verdict(Status.FORMER, verb)
    for later in conjuncts(verb)[1:]:  # "joined in 2001 and left in 2009"
        if later.lemma in context.cues.former and not later.dependents("object", "+from", "+as", OPEN_COMPLEMENT):
            yield Verdict(Status.FORMER, later)


def _is_past(head: Node, context: Context) -> bool:
    """A verb with no tense of its own has that of the verb above it."""
    for _ in range(MAX_CLAUSES_ABOVE):
        verb = next(iter(head.dependents(COPULA)), head)
        is_past_form = not _PAST.isdisjoint(verb.features)
        if helper := next(filter(is_finite, head.dependents(AUXILIARY)), None):
            is_perfect = helper.lemma not in context.cues.copula and is_past_form
            return not _PAST.isdisjoint(helper.features) or (is_perfect and not _goes_on(head, context))
        if is_finite(verb):
            return is_past_form and head.relation not in (PARTICIPLE, "modifier")
        if is_preposition(head.relation):
            return head.relation[1:] in context.cues.former  # "after working for"
        if head.relation == ADVERBIAL and is_past_form:
            return bool(head.dependents(AUXILIARY))  # "having worked for", but not "based in"
        if head.relation not in ("and", ADVERBIAL, OPEN_COMPLEMENT) or head.parent is None:
            break
        head = head.parent
    return False


def _goes_on(verb: Node, context: Context) -> bool:
    """As in "has worked there since May" and "has lived there for years"."""
    words = list(verb.children)
    for word in words:
        words += word.children if not word.is_verb else ()
    return any(not context.cues.duration.isdisjoint((word.lemma, word.relation[1:])) for word in words)
