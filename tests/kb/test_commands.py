import json

from ontomill.kb.store.store import Store
from tests.kb.building import DECLARATIONS


def test_reading_commands_work_beside_a_writer(cli, news_folder, tmp_path):
    (tmp_path / "who.rq").write_text("SELECT ?name { [] om:hasEmployee/rdfs:label ?name }", encoding="utf-16")
    with Store(news_folder):
        assert "Maria Keller" in cli("query", "--kb", "kb", "who.rq").stdout
        assert "documents: 2" in cli("search", "--kb", "kb", "articles about companies based in Germany").stdout
        assert "negated in" in cli("explain", "--kb", "kb", "Maria Keller", "lives in", "Munich", status=1).stdout
        assert "sub region of" in cli("graph", "path", "--kb", "kb", "Isar Bank", "Bavaria").stdout
        cli("export", "--kb", "kb", "-o", "kb.ttl")
        cli("backup", "--kb", "kb", "copy")
        assert "another process" in cli("forget", "--kb", "kb", "id-move", status=1).stderr
    assert json.loads(cli("stats", "--kb", "copy", "--json").stdout)["documents"] == 3


def test_load_check_and_forget(cli, tmp_path):
    (tmp_path / "axioms.ttl").write_text(DECLARATIONS + ":Cat owl:disjointWith :Dog . :p a owl:ReflexiveProperty .")
    (tmp_path / "facts.ttl").write_text(DECLARATIONS + ":tom a :Cat, :Dog .")
    assert "outside OWL 2 RL" in cli("load", "axioms.ttl", "facts.ttl", "--kb", "kb").stderr
    assert "facts.ttl" in cli("check", "--kb", "kb", status=1).stdout
    assert "No document or graph" in cli("forget", "--kb", "kb", "facts.ttl", "nothing", status=2).stderr
    cli("forget", "--kb", "kb", "facts.ttl")
    assert json.loads(cli("check", "--kb", "kb", "--json").stdout)["violations"] == []
