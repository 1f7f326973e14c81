import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.language.rules import matching
from ontomill.language.rules.engine import RuleSet
from ontomill.language.rules.explanation import explain
from ontomill.language.rules.files import RuleFile
from ontomill.language.rules.reports import explanation_lines
from ontomill.model.records import Status, Text
from ontomill.model.vocabulary import OM
from tests.language.rules.trees import NAMES, apply, facts, only, parse

FOUNDED = "rules: [{name: r, fact: '?firm om:foundedBy ?who', tree: 'found [subject ?who] [object ?firm]'}]"
ACTIVE = "Keller//PROPN/nsubj/2 founded/found/VERB/ROOT/0 Acme//PROPN/dobj/2"


def rule(pattern, key="tree", fact="?who om:worksFor ?firm", more=""):
    return f"rules:\n- name: r\n  fact: {fact}\n  {key}: |\n    {pattern}\n  {more}"


@pytest.mark.parametrize(
    "source",
    [
        ACTIVE,
        "Acme//PROPN/nsubjpass/3 was/be/AUX/auxpass/3 founded/found/VERB/ROOT/0 by//ADP/agent/3 Keller//PROPN/pobj/4",
        "Acme//PROPN/nsubj:pass/3 was/be/AUX/aux:pass/3 founded/found/VERB/ROOT/0 "
        "by//ADP/case/5 Keller//PROPN/obl:agent/3",
        "Keller//PROPN/ROOT/0 who//PRON/nsubj/3/PronType=Rel founded/found/VERB/acl:relcl/1 Acme//PROPN/obj/3",
        "Keller//PROPN/nsubj/2 came/come/VERB/ROOT/0 and//CCONJ/cc/2 founded/found/VERB/conj/2 Acme//PROPN/dobj/4",
        "Keller//PROPN/nsubj/2 founded/found/VERB/ROOT/0 grocer//NOUN/dobj/2 Acme//PROPN/appos/3",
        "Keller//PROPN/sb/2 hat/haben/AUX/ROOT/0 Acme//PROPN/oa/4 gegründet/found/VERB/oc/2",
    ],
    ids=["active", "passive", "UD passive", "relative", "shared subject", "apposition", "TIGER perfect"],
)
def test_one_pattern_covers_each_construction(core_rules, source):
    parsed, mentions = parse(source)
    for token in parsed.tokens:
        token.tag = "VAFIN" if token.text == "hat" else ""
    found = apply(only(core_rules, FOUNDED), parsed, mentions)
    assert [(found[0][f.subject].entity.label, found[0][f.object].entity.label) for f in found[1]] == [
        ("Acme", "Keller")
    ]


def test_each_conjunct_gets_its_fact(core_rules):
    source = "Keller//PROPN/nsubj/4 and//CCONJ/cc/1 Moss//PROPN/conj/1 founded/found/VERB/ROOT/0 Acme//PROPN/dobj/4"
    assert facts(only(core_rules, FOUNDED), source) == [
        "Acme foundedBy Keller asserted",
        "Acme foundedBy Moss asserted",
    ]


@pytest.mark.parametrize(
    ("word", "status"),
    [("never//ADV/neg/2", "negated"), ("allegedly//ADV/advmod/2", "hedged"), ("will//AUX/aux/2", "planned")],
)
def test_cues_decide_the_status(core_rules, word, status):
    assert facts(only(core_rules, FOUNDED), f"{ACTIVE} {word}") == [f"Acme foundedBy Keller {status}"]


def test_a_negative_verb_form_needs_no_cue_word(core_rules):
    source = ACTIVE.replace("ROOT/0", "ROOT/0/Polarity=Neg")
    assert facts(only(core_rules, FOUNDED), source, "fi") == ["Acme foundedBy Keller negated"]


def test_only_what_can_end_becomes_former(core_rules):
    source = "Keller//PROPN/nsubj/2 ran/run/VERB/ROOT/0/Tense=Past|VerbForm=Fin Acme//PROPN/dobj/2"
    pattern = "run [subject ?who] [object ?firm]"
    assert facts(only(core_rules, rule(pattern)), source) == ["Keller worksFor Acme asserted"]
    assert facts(only(core_rules, rule(pattern, more="can_end: yes")), source) == ["Keller worksFor Acme former"]


def test_confidence_below_the_threshold_is_doubtful(core_rules):
    assert facts(only(core_rules, FOUNDED, threshold=0.9), ACTIVE) == ["Acme foundedBy Keller doubtful"]


def test_a_forbidden_branch_stops_a_match(core_rules):
    rules = only(core_rules, rule("found [subject ?who] [object ?firm] ![modifier again]"))
    assert facts(rules, ACTIVE)
    assert not facts(rules, f"{ACTIVE} again//ADV/advmod/2")


def test_a_class_matches_its_subclasses_and_no_others(core_rules):
    assert facts(only(core_rules, rule("found [subject ?who:Agent] [object ?firm:Organization]")), ACTIVE)
    assert not facts(only(core_rules, rule("found [subject ?who] [object ?firm:PoliticalParty]")), ACTIVE)


@pytest.mark.parametrize(
    ("pattern", "matches"),
    [
        ("?who founded ?firm", True),
        ("?who [has]? found ?firm", True),
        ("?who ... ?firm", True),
        ("?who pos=VERB* ?firm", True),
        ("?who pos=NOUN* ?firm", False),
        ("?who ?firm", False),
        ("?who ![found] ... ?firm", False),
        ("![Location] ?who found ?firm:at=end", True),
    ],
)
def test_sequences(core_rules, pattern, matches):
    assert bool(facts(only(core_rules, rule(pattern, "sequence")), ACTIVE)) == matches


def test_an_event_has_its_optional_role_only_where_the_sentence_does(core_rules):
    rules = only(core_rules, "rules: [{name: r, event: Spill, tree: 'leak [subject ?substance:_] [into ?into]?'}]")
    bare = "Milk/milk/NOUN/nsubj/2 leaked/leak/VERB/ROOT/0"
    assert [list(event.roles) for event in apply(rules, *parse(bare))[2]] == [[OM + "substance"]]
    mentions, _, (event,) = apply(rules, *parse(f"{bare} into//ADP/prep/2 streams/stream/NOUN/pobj/3"))
    assert mentions[event.roles[OM + "into"]].value == "stream"


def test_a_fact_that_a_narrower_one_implies_is_stated_once(analyser):
    (annotation,) = analyser.annotate([Text("Maria Keller, chief executive of Norvane Systems, spoke.", "urn:test")])
    assert [fact.property for fact in annotation.facts] == [OM + "chiefExecutiveOf"]


def test_the_same_rules_in_another_order_give_the_same_facts(core_rules, analyser):
    content = "Maria Keller, founder and chief executive of Turin-based Norvane Systems, was born in Dayton, Ohio."
    text = Text(content, "urn:test")
    (parsed,) = analyser.parse([text])
    mentions = analyser.find_mentions(parsed, text)
    expected = apply(core_rules, parsed, mentions)
    assert len(expected[1]) >= 4
    shuffler = random.Random(4)
    for _ in range(3):
        files = [
            RuleFile(file.source, file.content.model_copy(update={"rules": shuffler.sample(rules, len(rules))}))
            for file in shuffler.sample(core_rules.files, len(core_rules.files))
            for rules in [file.content.rules]
        ]
        assert apply(RuleSet(files, core_rules.schema), parsed, mentions) == expected


def test_a_quotation_keeps_its_offsets_and_its_whole_text_as_evidence(analyser):
    content = "😀 Priya Raman said: “Demand is weak. 需要は弱い and falling.” That was all."
    (annotation,) = analyser.annotate([Text(content, "urn:test")])
    (event,) = annotation.events
    quote = annotation.mentions[event.roles[OM + "quote"]]
    assert content[quote.start : quote.end] == quote.value == "Demand is weak. 需要は弱い and falling."
    assert event.sentence[0] <= quote.start and quote.end <= event.sentence[1]


@pytest.mark.parametrize("label", ["conj", "appos", "ccomp"])
def test_work_on_a_very_long_sentence_grows_with_its_length(core_rules, monkeypatch, label):
    """Counts the nodes that patterns take, since a test must not depend on the clock."""
    steps = []
    extend = matching.Match.extend
    monkeypatch.setattr(matching.Match, "extend", lambda *arguments: steps.append(1) or extend(*arguments))

    def work(clauses):
        steps.clear()
        words = [
            f"Keller//PROPN/nsubj/{at + 2} is/be/AUX/{label}/{max(at - 3, 0)} chairman//NOUN/attr/{at + 2} "
            f"of//ADP/prep/{at + 3} Acme//PROPN/pobj/{at + 4}"
            for at in range(0, 5 * clauses, 5)
        ]
        assert facts(core_rules, " ".join(words))
        return len(steps)

    assert work(200) < 2.5 * work(100)


LABELS = "nsubj nsubjpass dobj prep pobj conj appos relcl acl advcl ccomp xcomp aux cop case attr oc nk cj cd poss det"
WORDS = [*NAMES, "of", "be", "chairman", "found", "work", "for", "who", "(", ")", "-", ",", "co", "not", "?", "a"]


@st.composite
def any_parse(draw):
    """Heads are drawn freely, so these have loops and several roots, as a damaged CoNLL-U file might."""
    size = draw(st.integers(1, 25))
    parts = (WORDS, ["NOUN", "VERB", "AUX", "ADP", "PROPN"], LABELS.split(), range(size + 1), ["", "VerbForm=Fin"])
    rows = draw(st.lists(st.tuples(*map(st.sampled_from, parts)), min_size=size, max_size=size))
    return parse(" ".join(f"{word}//{pos}/{label}/{head}/{morph}" for word, pos, label, head, morph in rows))


@given(any_parse())
def test_any_parse_gives_well_formed_facts_and_an_explanation(core_rules, drawn):
    parsed, given_mentions = drawn
    mentions, found, _ = apply(core_rules, parsed, given_mentions)
    assert mentions[: len(given_mentions)] == [each.mention for each in given_mentions]
    for fact in found:
        assert mentions[fact.subject].entity != mentions[fact.object].entity
        assert isinstance(fact.stance.status, Status)
    (sentence,) = explain(core_rules, parsed, given_mentions, ["job-at", "founder-of"])
    assert sum(hit.is_kept and "subject" in hit.arguments for hit in sentence.hits) == len(found)
    assert sum("  (" in line for line in explanation_lines(sentence)) >= len(parsed.tokens)


def test_two_mentions_in_one_token_are_two_nodes(analyser):
    (annotation,) = analyser.annotate([Text("Helen Marsh (1901–1980) was a painter.", "urn:test")])
    values = {fact.property: annotation.mentions[fact.object].value for fact in annotation.facts}
    assert values == {OM + "birthDate": "1901", OM + "deathDate": "1980"}


def test_a_text_with_no_words_has_no_facts(core_rules):
    parsed, _ = parse("x//X/ROOT/0")
    assert apply(core_rules, replace(parsed, text="", tokens=[], sentences=[]), []) == ([], [], [])
