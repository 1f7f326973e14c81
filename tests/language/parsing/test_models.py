import asyncio
import hashlib
import io
import json
import subprocess
import sys
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from ontomill.language.parsing import models
from ontomill.language.parsing.fetching import fetch_model
from ontomill.language.parsing.models import ensure_model, has_model, model_for
from ontomill.model.errors import InputError, OntomillError
from ontomill.model.project import Project, load_project

NAME = "en_toy_web_sm"
ARCHIVE = f"spacy-model-{NAME}-3.8.0-0.tar.bz2"


def write_model(folder, language):
    folder.mkdir(parents=True)
    (folder / "config.cfg").write_text("")
    (folder / "meta.json").write_text(json.dumps({"lang": language}))
    return folder


@pytest.fixture
def channel(tmp_path):
    """A conda channel on loopback, with one model."""
    noarch = tmp_path / "channel" / "noarch"
    noarch.mkdir(parents=True)
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        archive.add(write_model(tmp_path / "model", "en"), f"site-packages/{NAME}/{NAME}-3.8.0")
    (noarch / ARCHIVE).write_bytes(packed.getvalue())
    record = {"name": f"spacy-model-{NAME}", "version": "3.8.0", "build": "0", "build_number": 0, "subdir": "noarch"}
    record["sha256"] = hashlib.sha256(packed.getvalue()).hexdigest()
    (noarch / "repodata.json").write_text(json.dumps({"packages": {ARCHIVE: record}}))
    requested = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requested.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=noarch.parent)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        (tmp_path / "cache").mkdir()
        target = tmp_path / "cache" / NAME
        fetch = partial(fetch_model, series="3.8", folder=target, channel=f"http://127.0.0.1:{server.server_port}")
        yield SimpleNamespace(fetch=fetch, target=target, noarch=noarch, requested=requested)
        server.shutdown()


def test_the_model_option_applies_to_its_own_language(tmp_path):
    project = Project(languages=["en", "de", "es"], models={"es": "es_core_news_lg"})
    german = str(write_model(tmp_path / "mine", "de"))
    chosen = [model_for(language, project, german) for language in project.languages]
    assert chosen == ["en_core_web_md", german, "es_core_news_lg"]
    assert model_for("es", project, "es_core_news_sm") == "es_core_news_sm"


def test_a_model_for_an_unlisted_language_is_not_silently_ignored():
    with pytest.raises(InputError, match="`languages`"):
        model_for("en", Project(), "de_core_news_md")


def test_a_language_without_a_model_points_to_conllu():
    project = Project(languages=["cs", "de"])
    assert [has_model(language, project) for language in project.languages] == [False, True]
    with pytest.raises(InputError, match="CoNLL-U"):
        model_for("cs", project)


def test_a_models_folder_starts_from_the_project_file(tmp_path):
    folder = write_model(tmp_path / "models" / "mine", "en")
    (tmp_path / "ontomill.yaml").write_text("models: {en: models/mine}")
    assert ensure_model(model_for("en", load_project(tmp_path))) == folder.resolve()


def test_an_installed_package_is_used_without_fetching(tmp_path, monkeypatch):
    folder = write_model(tmp_path / NAME / f"{NAME}-3.8.0", "en")
    (folder.parent / "__init__.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    assert ensure_model(NAME) == folder.resolve()


@pytest.mark.parametrize("name", ["english", "no/such/folder", "en_core_web_md >=1", "", "json", "x" * 5000])
def test_a_wrong_name_is_refused(name):
    with pytest.raises(InputError, match="neither a folder nor the name"):
        ensure_model(name)


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no spaCy model"):
        ensure_model(str(tmp_path))


def test_japanese_names_its_extra(tmp_path, monkeypatch):
    monkeypatch.setattr(models, "find_spec", lambda name: None)
    with pytest.raises(OntomillError, match=r"ontomill\[ja\]"):
        ensure_model(str(write_model(tmp_path / "japanese", "ja")))


def test_finding_a_model_does_not_import_spacy(tmp_path):
    script = f"import sys, {models.__name__} as m; m.ensure_model(sys.argv[1]); sys.exit('spacy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, write_model(tmp_path / "mine", "en")]).returncode == 0


def test_of_several_callers_one_fetches(channel, capsys):
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(channel.fetch, [NAME] * 3))
    assert (channel.target / "meta.json").is_file()
    assert channel.requested.count(f"/noarch/{ARCHIVE}") == 1
    printed = capsys.readouterr()
    assert not printed.out
    assert f"Fetching {NAME}" in printed.err


def test_fetching_works_inside_an_event_loop(channel):
    async def as_in_a_notebook():
        channel.fetch(NAME)

    asyncio.run(as_in_a_notebook())
    assert (channel.target / "meta.json").is_file()


def test_a_damaged_download_leaves_nothing(channel):
    (channel.noarch / ARCHIVE).write_bytes(b"something else")
    with pytest.raises(OntomillError, match="SHA-256"):
        channel.fetch(NAME)
    assert not [path for path in channel.target.parent.iterdir() if path.is_dir()]


@pytest.mark.parametrize("missing", ["repodata.json", ARCHIVE])
def test_a_failed_fetch_says_what_to_do(channel, missing):
    (channel.noarch / missing).unlink()
    with pytest.raises(OntomillError, match=r"network connection.*spacy download.*--model"):
        channel.fetch(NAME)


def test_a_name_that_the_channel_lacks_is_refused(channel):
    with pytest.raises(InputError, match="Check the name"):
        channel.fetch("en_other_web_sm")
