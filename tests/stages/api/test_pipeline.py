import json
import re

import pytest
import spacy

import ontomill

pytestmark = pytest.mark.slow

TEXT = "Ines Varga is the chief executive of Tarrow Mills."
ADVISES = """
import re
import ontomill

def advisers(doc):
    for sentence in doc.sentences:
        if "explode" in sentence.text:
            raise KeyError("no such word")
        people = [m for m in sentence.mentions if "om:Person" in m.classes]
        firms = [m for m in sentence.mentions if "om:Organization" in m.classes]
        if people and firms and "advise" in [token.lemma for token in sentence.tokens]:
            yield ontomill.Fact(people[0], "om:memberOf", firms[0], confidence=0.8)
"""


@pytest.fixture(scope="module")
def extended():
    """One loaded pipeline, whose extractor each test supplies."""
    current = []
    mill = ontomill.Pipeline(extractors=[lambda doc: current[-1](doc)])

    def with_extractor(function=lambda doc: None):
        current.append(function)
        return mill

    return with_extractor


def test_a_document_shows_what_annotate_prints(extended, cli, tmp_path):
    page = {"id": "a", "text": f"{TEXT} She resigned on Monday. <b>", "published": "03/04/2024"}
    (tmp_path / "a.jsonl").write_text(json.dumps(page))
    done, doc = cli("annotate", "a.jsonl"), extended().annotate(page)
    assert doc.to_dict() == json.loads(done.stdout)
    assert "warning: published: '03/04/2024' could be" in done.stderr
    fact = next(fact for fact in doc.facts if fact.property == "om:chiefExecutiveOf")
    assert (fact.subject.text, fact.object.label, fact.sentence) == ("Ines Varga", "Tarrow Mills", TEXT)
    second = doc.sentences[1]
    assert second.tokens[second.tokens[0].head].lemma == "resign"
    assert re.search("<mark[^>]*>Ines Varga <sub>om:Person</sub></mark>.*&lt;b&gt;", doc._repr_html_())


def test_offsets_hold_in_decomposed_text(extended):
    def initials(doc):
        assert all(doc.text[token.start : token.end] == token.text for token in doc.sentences[1].tokens)
        yield doc.mention(doc.text.index("zx9"), doc.text.index("zx9") + 3, "om:Company")

    doc = extended(initials).annotate("Jose\u0301 came home. Rene\u0301e likes zx9.")
    assert doc.sentences[1].mentions[-1].text == "zx9"
    assert [doc.text[token.start : token.end] for token in doc.sentences[1].tokens][1:] == ["likes", "zx9", "."]


def test_annotate_fails_when_no_page_could_be_read(cli, tmp_path):
    (tmp_path / "a.jsonl").write_text("not JSON\n")
    assert "invalid JSON" in cli("annotate", "a.jsonl", status=1).stderr


def test_many_texts_are_read_as_they_are_asked_for(extended):
    texts = iter(["", TEXT] * 1000)
    documents = extended().annotate_many(texts)
    assert [next(documents).skipped, next(documents).skipped] == ["empty", None]
    assert len(list(texts)) > 1900


def test_an_extractors_facts_are_judged_and_weighed(extended):
    scope = {}
    exec(ADVISES, scope)
    mill = extended(scope["advisers"])
    for verb, status in [("advises", "asserted"), ("does not advise", "negated"), ("may advise", "hedged")]:
        (fact,) = mill.annotate(f"Ines Varga {verb} Halden Bank.").facts
        assert (fact.property, fact.status) == ("om:memberOf", status)
    with pytest.raises(ontomill.OntomillError, match="raised KeyError") as raised:
        mill.annotate("It will explode.")
    assert isinstance(raised.value.__cause__, KeyError)


def test_an_extractor_adds_names_and_events(extended):
    def takeovers(doc):
        target = doc.mention(*re.search("zx9", doc.text).span(), "om:Company")
        roles = [("om:actor", doc.mentions[0]), ("affected", target)]
        yield ontomill.Event("Acquisition", re.search("eyed", doc.text).span(), roles, confidence=0.3, rule="mine")

    (event,) = [e for e in extended(takeovers).annotate("Halden Bank eyed zx9.").events if e.rule == "mine"]
    assert (event.event_class, event.status) == ("om:Acquisition", "doubtful")
    assert [(role, mention.label) for role, mention in event.arguments] == [
        ("om:actor", "Halden Bank"),
        ("om:affected", "zx9"),
    ]


@pytest.mark.parametrize(
    ("proposal", "message"),
    [
        (lambda doc: ontomill.Fact(doc.mentions[0], "om:worksFr", doc.mentions[1]), "Did you mean 'om:worksFor'"),
        (lambda doc: ontomill.Fact("Ines", "om:worksFor", doc.mentions[1]), "no mention of this document"),
        (lambda doc: ontomill.Event("om:Arrest", (0, 4), confidence=90), "between 0 and 1"),
        (lambda doc: ontomill.Event("om:Arrest", (70, 74)), "no words from 70 to 74"),
        (lambda doc: ("a", "b"), "it gave a tuple"),
    ],
)
def test_a_faulty_proposal_names_its_fault(extended, proposal, message):
    with pytest.raises(ontomill.InputError, match=message):
        extended(lambda doc: [proposal(doc)]).annotate(TEXT)


def test_the_users_own_nlp_is_used():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "ORG", "pattern": "Quoll Works"}])
    doc = ontomill.Pipeline(nlp=nlp).annotate("We like Quoll Works. It is near.")
    assert ("Quoll Works", "organization") in [(mention.text, mention.kind) for mention in doc.mentions]
    assert [{token.dep for token in sentence.tokens} for sentence in doc.sentences] == [{""}, {""}]


def test_a_projects_extractor_runs_on_dicts_into_an_open_knowledge_base(tmp_path):
    (tmp_path / "mine.py").write_text(ADVISES)
    (tmp_path / "ontomill.yaml").write_text("extractors: mine.py:advisers")
    pages = [{"url": "https://a.example/1", "text": "Ines Varga advises Halden Bank."}, {"text": "It will explode."}]
    asked = "SELECT ?name ?c { GRAPH ?g { [] ev:rule 'advisers' ; ev:confidence ?c ; rdf:subject/rdfs:label ?name } }"
    with ontomill.KnowledgeBase() as kb:
        report = ontomill.run(iter(pages), kb=kb, project=tmp_path, workers=1)
        assert report.sites["(files)"].failed == {"extractor failed": 1}
        assert kb.query(asked).to_pandas().to_dict("records") == [{"name": "Ines Varga", "c": 0.8}]
        assert "Ines Varga" in [label for each in kb.to_owlready().individuals() for label in each.label]
        assert ontomill.run(pages[:1], kb=kb, project=tmp_path).sites["a.example"].unchanged == 1
        (tmp_path / "mine.py").write_text(ADVISES.replace("0.8", "0.7"))
        ontomill.run(pages[0], kb=kb, project=tmp_path, workers=1)
        assert [row["c"].value for row in kb.query(asked)] == ["0.7"]


@pytest.mark.parametrize(
    ("named", "message"),
    [("mine.py:adviser", "Did you mean 'advisers'"), ("my.py:a", "does not exist"), ("mine", "name a function")],
)
def test_a_missing_extractor_is_an_error_in_the_project(tmp_path, named, message):
    (tmp_path / "mine.py").write_text(ADVISES)
    (tmp_path / "ontomill.yaml").write_text(f"\nextractors: {named}")
    with pytest.raises(ontomill.InputError, match=f"line 2: .*{message}"):
        ontomill.Pipeline(tmp_path)
