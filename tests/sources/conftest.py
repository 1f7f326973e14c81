import pytest

from ontomill.batch.gathering import gather_pages
from ontomill.batch.report import RunReport
from ontomill.model.project import Project
from ontomill.model.records import Page
from ontomill.sources.crawl import fetcher


@pytest.fixture(autouse=True)
def short_back_off(monkeypatch):
    monkeypatch.setattr(fetcher, "FIRST_BACK_OFF", 0.01)


@pytest.fixture
def crawl(tmp_path):
    """Gives the paths of the targets, and the reason for each path that was skipped."""

    def run(site, **settings):
        project = Project.model_validate({"sites": [{"name": "s", "start": site.url, "delay": 0, **settings}]})
        found = list(gather_pages([], project, tmp_path, None, RunReport()))
        targets = sorted(page.url.removeprefix(site.url) for page in found if isinstance(page, Page))
        return targets, {page.url.removeprefix(site.url): page.reason for page in found if not isinstance(page, Page)}

    return run
