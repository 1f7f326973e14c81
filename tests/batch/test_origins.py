import shutil
from pathlib import Path

import pytest

import ontomill
from ontomill.batch.origins import ORIGINS_FILE, project_for, read_origins, remember_origins
from ontomill.model.errors import InputError
from ontomill.model.project import load_project

PAGE = "<h1>Otter Brewing</h1>"
WRAPPED = """base: https://mine.example/
sites: [{name: firms, wrapper: firm.json, fields: {class: om:Company, name: name}}]
"""


@pytest.fixture
def built(tmp_path):
    folder = tmp_path / "mine"
    (folder / "pages").mkdir(parents=True)
    (folder / "pages/a.html").write_text(PAGE)
    (folder / "firm.json").write_text('{"version": 1, "fields": {"name": {"type": "xpath", "xpath": "//h1"}}}')
    (folder / "ontomill.yaml").write_text(WRAPPED)
    ontomill.run(folder / "pages", kb=folder / "kb", project=folder, workers=1)
    return folder


@pytest.mark.slow
def test_a_run_uses_the_knowledge_bases_project_or_says_what_is_missing(built, cli, tmp_path):
    (built / "pages/b.html").write_text(PAGE.replace("Otter", "Heron"))
    (tmp_path / "ontomill.yaml").write_text("base: https://other.example/\n")
    assert "ontomill.yaml, the project that" in cli("run", built / "pages", "--kb", "mine/kb", "--workers", 1).stderr
    assert ontomill.run(built / "pages", kb=built / "kb", workers=1).sites["firms"].unchanged == 2

    (built / "ontomill.yaml").rename(built / "renamed.yaml")
    with pytest.raises(InputError, match=r"ontomill\.yaml, which is no longer there.*--project"):
        ontomill.run(built / "pages", kb=built / "kb", workers=1)
    (built / "kb" / ORIGINS_FILE).unlink()  # as in a backup
    with pytest.raises(InputError, match=r"another base IRI, as in https://mine\.example/"):
        ontomill.run(built / "pages", kb=built / "kb", workers=1)


def test_a_copy_of_the_whole_folder_has_its_own_project_and_sources(tmp_path):
    folder = tmp_path / "mine"
    for name in ("kb/archive", "pages/deep"):
        (folder / name).mkdir(parents=True)
    (folder / "ontomill.yaml").write_text("version: 1\n")
    for sources in (["pages/deep", "kb/archive"], ["pages"]):
        listed = [*(str(folder / name) for name in sources), "https://daily.example/"]
        remember_origins(folder / "kb", load_project(folder), listed, None)
    copy = shutil.copytree(folder, tmp_path / "copy")
    assert project_for(copy / "kb", None).path == copy / "ontomill.yaml"
    assert read_origins(copy / "kb").sources == (str(copy / "pages"),)
    alone = shutil.copytree(folder / "kb", tmp_path / "alone")
    assert project_for(alone, None).path == folder / "ontomill.yaml"


def test_the_first_version_of_the_file_is_read(tmp_path):
    (tmp_path / "kb").mkdir()
    (tmp_path / "ontomill.yaml").touch()
    shutil.copy(Path(__file__).parents[1] / "formats/origins-1.json", tmp_path / "kb" / ORIGINS_FILE)
    origins = read_origins(tmp_path / "kb")
    assert (origins.project, origins.sources) == (str(tmp_path / "ontomill.yaml"), ("/srv/feeds/dump.warc.gz",))
