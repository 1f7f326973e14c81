import json
import shutil

from ontomill.model.project import Project, load_project
from ontomill.model.schema import load_schema
from ontomill.stages import configuration, libraries


def hashed(project=None):
    project = project or Project()
    return configuration.Configuration(project, load_schema(project), None).of(None, analysed=True)


def test_the_libraries_of_libraries_count(monkeypatch):
    versions = dict(libraries.library_versions())
    assert {"spacy", "thinc", "blis", "trafilatura", "lxml"} <= versions.keys()
    before = hashed()
    monkeypatch.setattr(configuration, "library_versions", lambda: sorted({**versions, "blis": "99"}.items()))
    assert hashed() != before


def test_shared_code_counts_and_the_command_line_does_not(tmp_path, monkeypatch):
    copy = shutil.copytree(configuration._PACKAGE, tmp_path / "code", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(configuration, "_PACKAGE", copy)
    before = hashed()
    (copy / "cli/app.py").write_text("")
    assert hashed() == before
    (copy / "formats/urls.py").write_text("")
    assert hashed() != before


def test_a_model_that_is_upgraded_in_place_counts(tmp_path):
    (tmp_path / "config.cfg").touch()
    hashes = set()
    for version in ("3.8.0", "3.8.1"):
        (tmp_path / "meta.json").write_text(json.dumps({"lang": "en", "version": version}))
        hashes.add(hashed(Project(models={"en": str(tmp_path)})))
    assert len(hashes) == 2


def test_a_first_project_file_affects_only_the_languages_that_it_leaves_out():
    both = [configuration.Configuration(one, load_schema(one), None) for one in (load_project(None), Project())]
    assert [len({one.of(None, True, language=language) for one in both}) for language in ("en", "de")] == [1, 2]
