import pytest

from ontomill.formats.dates import read_date
from ontomill.formats.languages import language_code
from ontomill.language.parsing.models import model_for
from ontomill.model.project import Project
from ontomill.model.records import Page
from ontomill.model.schema import load_schema
from ontomill.sources.files import read_file
from ontomill.stages.reading import PageReader

SCHEMA = load_schema(Project())
ENGLISH = "The budget of the department was cut again this year , and nobody was told why"
CZECH = "Hasiči včera večer zasahovali u nehody , při které uniklo několik litrů nafty"


@pytest.mark.parametrize("written", ["de", "DE-at", "de_DE", "ger", "deu", "German", " german (Austria)"])
def test_a_language_has_one_code(written):
    assert language_code(written) == "de"


@pytest.mark.parametrize("listed", ["no", "nb", "nn"])
def test_norwegian_is_one_language(listed):
    project = Project(languages=[listed])
    for declared in ("no", "nb-NO", "nn", "nob"):
        assert PageReader(project, SCHEMA).read(Page("Det regner i Bergen.", "text", lang=declared)).text
    assert model_for(project.languages[0], project) == "nb_core_news_md"
    assert model_for(project.languages[0], project, "nb_core_news_sm") == "nb_core_news_sm"
    assert read_date("5. desember 2024", language=project.languages[0]) == "2024-12-05"


@pytest.mark.parametrize(
    ("name", "words", "settings", "language"),
    [
        ("it_budget", ENGLISH, {}, "en"),
        ("my_corpus", "Yes", {}, "en"),
        ("it_budget", "Ano", {"sites": [{"name": "all", "language": "cs"}]}, "cs"),
        ("cs_reports", CZECH, {}, "cs"),
        ("cs_reports", "Ano", {"languages": ["en", "cs"]}, "cs"),
        ("cs_pud-ud-test", "Ano", {}, "cs"),
    ],
)
def test_a_conllu_files_name_is_only_a_hint(tmp_path, name, words, settings, language):
    path = tmp_path / f"{name}.conllu"
    path.write_text("".join(f"{n}\t{word}\t_\t_\t_\t_\t0\troot\t_\t_\n" for n, word in enumerate(words.split(), 1)))
    assert PageReader(Project(**settings), SCHEMA).read(next(read_file(path))).language == language
