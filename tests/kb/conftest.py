import pytest

from tests.kb.building import NEWS, news_store


@pytest.fixture(scope="session")
def news():
    return news_store(NEWS)


@pytest.fixture
def news_folder(tmp_path):
    news_store(NEWS, tmp_path / "kb").close()
    return tmp_path / "kb"
