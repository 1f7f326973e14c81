import pytest

from ontomill import InputError, KnowledgeBase
from ontomill.kb.exchange.forgetting import documents_of
from ontomill.kb.store.store import Store
from tests.kb.building import NEWS, document


@pytest.fixture(scope="module")
def store():
    store, vague = Store(None), '<https://news.example/vague> om:published "2024"^^xsd:gYear .'
    store.replace(NEWS | document("undated", {"No.": None}) | document("vague", {"No.": None}, extra=vague))
    return store


@pytest.mark.parametrize(
    ("site", "before", "expected"),
    [
        ("WWW.news.example", None, "looms move results undated vague"),
        (None, "2024", "looms"),
        (None, "2024-03-05", "looms"),
        ("news.example", "6 March 2024", "looms results"),
        (None, "2025", "looms move results vague"),
    ],
)
def test_chooses_by_site_and_age(store, site, before, expected):
    assert [iri.rpartition("/")[2] for iri in documents_of(store, site, before)] == expected.split()


@pytest.mark.parametrize(
    ("site", "before", "message"),
    [("new.example", None, "Did you mean 'news.example'"), ("", None, "No document"), (None, "", "empty")],
)
def test_a_mistake_does_not_choose_everything(store, site, before, message):
    with pytest.raises(InputError, match=message):
        documents_of(store, site, before)


def test_a_dry_run_changes_nothing(cli, news_folder):
    def documents():
        with KnowledgeBase(news_folder, read_only=True) as kb:
            return kb.stats().documents

    assert cli("forget", "--kb", "kb", "--older-than", 30, "--dry-run").stdout.count("would forget") == documents() == 3
    assert cli("forget", "--kb", "kb", "--before", 2024).stdout == "forgot https://news.example/looms\n"
    assert documents() == 2
