import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from tests.sites import LocalSite

SLOW_FIXTURES = {
    "analyser",
    "browser",
    "calm",
    "cli",
    "client",
    "default_analyser",
    "english_parser",
    "reader",
    "run_pages",
}

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture
def cli(tmp_path):
    """Runs the installed command in a scratch folder. No run may end in a traceback."""

    def call(*arguments, status=0):
        command = [Path(sys.executable).with_name("ontomill"), *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return call


@pytest.fixture
def local_site():
    sites = []

    def start(routes):
        sites.append(LocalSite(routes))
        return sites[-1]

    yield start
    for site in sites:
        site.close()


def pytest_collection_modifyitems(items):
    """Marks as slow whatever uses a fixture that loads a model, builds from real pages or starts a browser."""
    for item in items:
        if not SLOW_FIXTURES.isdisjoint(item.fixturenames):
            item.add_marker("slow")
