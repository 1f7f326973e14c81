import json
import weakref

import pytest

import ontomill
from ontomill.language.parsing import fetching, models, parser, parsers
from ontomill.model.errors import OntomillError
from ontomill.model.project import load_project

GERMAN = "Das Werk sei sicher, sagte Petra Lindner."


class Unloaded:
    def __init__(self, folder, language):
        self.language = language


def test_few_models_are_held_at_once_and_the_one_in_use_stays(monkeypatch):
    monkeypatch.setattr(parser, "Parser", Unloaded)
    monkeypatch.setattr(parsers, "ensure_model", lambda name: None)
    supply, made = parsers.Parsers(load_project(), None), weakref.WeakSet()
    english = supply.of("en")
    for language in models.DEFAULT_MODELS:
        made.add(supply.of(language))
        assert supply.of("en") is english
    assert len(made) == parsers.MAX_LOADED


def test_why_a_language_is_not_analysed(monkeypatch, tmp_path):
    tried = []

    def fail(name, *_):
        tried.append(name)
        raise OntomillError("no network")

    monkeypatch.setenv("ONTOMILL_CACHE", str(tmp_path))
    monkeypatch.setattr(fetching, "fetch_model", fail)
    monkeypatch.setattr(models, "find_spec", lambda name: None)
    supply = parsers.Parsers(load_project(), None)
    assert supply.obstacle("cy") == "language cy has no model"
    assert supply.obstacle("fr") == supply.obstacle("fr") == "no model at hand for fr: no network"
    assert "ontomill[ja]" in supply.obstacle("ja")
    assert tried == ["fr_core_news_md"]
    (tmp_path / "ontomill.yaml").write_text("version: 1")
    assert parsers.Parsers(load_project(tmp_path), None).obstacle("de") == "language de is not in the project"


@pytest.mark.slow
def test_with_no_project_a_broken_model_costs_only_its_own_pages_until_it_is_mended(tmp_path, monkeypatch):
    cache, german = tmp_path / "cache", models.ensure_model("de_core_news_md")
    broken = cache / "models" / f"de_core_news_md-{models.MODEL_SERIES}"
    if german.name != broken.name:
        pytest.skip("the German model is installed as a package")
    broken.mkdir(parents=True)
    (broken / "meta.json").write_text(json.dumps({"lang": "de"}))
    english = models.ensure_model("en_core_web_md")
    (cache / "models" / english.name).symlink_to(english)
    (cache / "gazetteers").symlink_to(models.cache_folder("gazetteers"))
    monkeypatch.setenv("ONTOMILL_CACHE", str(cache))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pages.jsonl").write_text(json.dumps({"id": "a", "lang": "de", "text": GERMAN}))

    (site,) = ontomill.run("pages.jsonl", kb="kb", workers=1).sites.values()
    assert [reason.partition(":")[0] for reason in site.not_analysed] == ["no model at hand for de"]
    broken.rename(cache / "broken")
    broken.symlink_to(german)
    (site,) = ontomill.run("pages.jsonl", kb="kb", workers=1).sites.values()
    assert (site.updated, site.not_analysed) == (1, {})
    with ontomill.KnowledgeBase("kb", read_only=True) as kb:
        assert [row[0].value for row in kb.query("SELECT ?n { [] om:speaker/rdfs:label ?n }")] == ["Petra Lindner"]
