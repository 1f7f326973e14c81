import json
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ontomill.language.evaluation.exports import exported_records
from ontomill.language.evaluation.gold import read_gold
from ontomill.language.own_names.model_files import load_model
from ontomill.language.own_names.vectors import vectors_of
from ontomill.model.errors import InputError
from ontomill.model.records import Text
from ontomill.model.schema import load_schema

MY = "https://my.example/terms#"
TEXT = "Regulators approved Zorvex Plus."
BRAT = "T1\tDrug 20 31\tZorvex Plus\nT2\tApproval 11 19\tapproved\nE1\tApproval:T2 drug:T1\nA1\tNegation E1\n"


def example(template, drug):
    text = template.format(drug)
    span = {"start": text.index(drug), "end": text.index(drug) + len(drug)}
    at = text.find("approved")
    events = [{"class": "my:Approval", "trigger": [at, at + 8], "roles": [{"role": "my:drug", **span}]}] * (at >= 0)
    return {"text": text, "entities": [{**span, "type": "my:Drug"}], "events": events}


def test_names_and_events_are_learned_measured_and_found_in_new_text(cli, project_of, tmp_path):
    project_of()
    templates = [
        "Regulators approved {} on Monday.",
        "Helen Marsh took {} in Leeds.",
        "The agency approved {} for children.",
    ]
    drugs = ["velotinib", "aspirin", "Quorax", "ibuprofen", "darafenib", "Lumitra", "metformin", "insulin"]
    rows = [example(*pair) for pair in product(templates, drugs)]
    (tmp_path / "examples.jsonl").write_text("\n".join(map(json.dumps, rows)))
    report = cli("rules", "learn", "examples.jsonl", "--project", "ontomill.yaml", "-o", "learned.yaml").stderr
    assert "cross-validating, 4 of 4" in report
    assert "my:Drug" in report.partition("Too few")[0]
    assert "my:Approval (16)" in report.partition("Too few")[2]

    (tmp_path / "new.jsonl").write_text(json.dumps(example("Officials approved {} in Paris.", "soratinib")))
    options = ("--project", "ontomill.yaml", "--rules", "learned.yaml", "--json")
    scores = json.loads(cli("evaluate", "new.jsonl", *options).stdout)
    assert scores["entities"]["my:Drug"]["f1"] == scores["events"]["my:Approval"]["f1"] == 1
    assert scores["roles"]["my:drug"]["f1"] == 1


def test_a_stored_model_of_names_is_read(analyser, project_of, request):
    model = load_model(request.config.rootpath / "tests/formats/names-1.json", load_schema(project_of()))
    (parsed,) = analyser.parse([Text("Doctors gave him tavolimab today.", "urn:a")])
    assert [(span, iri) for span, iri, _ in model.find(parsed, vectors_of(model.vectors))] == [((3, 4), MY + "Drug")]


def test_every_export_gives_the_same_example(project_of, tmp_path):
    schema = load_schema(project_of())
    words, spaces = ["Regulators", "approved", "Zorvex", "Plus", "."], [True, True, True, False, False]
    DocBin(docs=[Doc(Vocab(), words, spaces, ents=["O", "O", "B-DRUG", "I-DRUG", "O"])]).to_disk(tmp_path / "a.spacy")
    (tmp_path / "b.conll").write_text(
        "-DOCSTART- O\n\nRegulators N O\napproved V O\nZorvex N I-Drug\nPlus N I-Drug\n. . O"
    )
    (tmp_path / "c.txt").write_bytes(b"Regulators\tO\r\napproved\tO\r\nZorvex\tB-Drug\r\nPlus\tL-Drug\r\n.\tO\r\n")
    (tmp_path / "d.iob").write_text("Regulators|O approved|O Zorvex|B-Drug Plus|I-Drug .|O\n")
    (tmp_path / "e.txt").write_text(TEXT)
    (tmp_path / "e.ann").write_text(BRAT)
    for name in ("a.spacy", "b.conll", "c.txt", "d.iob", "e.ann", "."):
        (text,) = read_gold(tmp_path / name, schema, "en", {}).texts
        assert (text.text.content, text.entities) == (TEXT, [((20, 31), MY + "Drug")]), name
    (event,) = text.events
    assert (event.trigger, event.roles, event.factuality) == ((11, 19), ((MY + "drug", (20, 31)),), "negated")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.conll", "Take O\nZorvex B-Durg\n", r"a.conll, line 2.*Did you mean 'Drug'"),
        ("a.conll", "Take O\nZorvex Drug\n", r"a.conll, line 2.*not a tag"),
        ("a.ann", "T1\tDrug 19 25\tZorvex\n", r"a.ann, line 1.*not at its offsets"),
        ("a.ann", BRAT.replace("drug:T1", "drug:T9"), r"a.ann, line 3.*T9"),
        ("a.ann", BRAT.replace("drug:T1", "durg:T1"), r"a.ann, line 3.*Did you mean 'drug'"),
        ("a.spacy", "no DocBin", "not a DocBin"),
        (
            "a.jsonl",
            '\n{"text": "Hi", "events": [{"class": "my:Approval", "trigger": [1, 9]}]}',
            r"a.jsonl, line 2.*2 char",
        ),
        ("a.jsonl", '{"text": "Hi", "events": [{"class": "my:Drug", "trigger": [0, 2]}]}', "not a class of event"),
    ],
)
def test_a_faulty_example_is_reported_with_its_line(project_of, tmp_path, name, content, message):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_gold(tmp_path / name, load_schema(project_of()), "en", {}, needs_classes=True)


@given(st.lists(st.tuples(st.sampled_from(["a", "(", ",", "'s", "é"]), st.sampled_from(["O", "B-X", "I-X", "U-Y"]))))
def test_tagged_words_keep_their_places(tmp_path_factory, words):
    path = tmp_path_factory.getbasetemp() / "words.conll"
    path.write_text("".join(f"{word} {tag}\n" for word, tag in words), encoding="utf-8")
    spans = [r["text"][each["start"] : each["end"]] for _, _, r in exported_records(path) for each in r["entities"]]
    assert "".join(spans).replace(" ", "") == "".join(word for word, tag in words if tag != "O")


def test_statements_are_scored_by_speaker_and_content(cli, tmp_path):
    text = "Helen Marsh said the road was closed. Peter Moss said it was open."
    roles = [{"role": "speaker", "start": 0, "end": 11}, {"role": "content", "start": 17, "end": 36}]
    (tmp_path / "gold.jsonl").write_text(
        json.dumps({"text": text, "events": [{"class": "om:Statement", "roles": roles}]})
    )
    score = json.loads(cli("evaluate", "gold.jsonl", "--json").stdout)["events"]["om:Statement"]
    assert (score["precision"], score["recall"]) == (0.5, 1)
