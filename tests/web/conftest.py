import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import ontomill
from ontomill.kb.store.store import Store
from ontomill.web.app import create_app
from ontomill.web.settings import Settings

NEWS_EXAMPLE = Path(__file__).parents[2] / "examples" / "news"


def client_for(kb, project_folder, address="http://127.0.0.1:8000", **settings):
    if not kb.exists():
        Store(kb).close()
    return TestClient(create_app(Settings(kb, project_folder / "ontomill.yaml", **settings)), base_url=address)


@pytest.fixture(scope="session")
def news(tmp_path_factory):
    """The example project after a run. Tests leave it as it is."""
    folder = shutil.copytree(NEWS_EXAMPLE, tmp_path_factory.mktemp("web") / "news")
    ontomill.run(folder / "pages", kb=folder / "kb", project=folder, workers=1)
    return folder


@pytest.fixture(scope="session")
def reader(news):
    with client_for(news / "kb", news) as client:
        yield client


@pytest.fixture
def open_client(tmp_path):
    """A client whose project is the scratch folder. The server's warming up is skipped."""
    with ExitStack() as stack:

        def start(kb=tmp_path / "kb", project_folder=tmp_path, **settings):
            client = client_for(kb, project_folder, **settings)
            stack.callback(client.app.state.bench.close)
            return client

        yield start


@pytest.fixture
def serve():
    """Starts the installed command, and gives its address. It must stop cleanly at Ctrl-C."""
    servers = []

    def start(*arguments, cwd):
        command = [Path(sys.executable).with_name("ontomill"), "serve", "--port", "0", *map(str, arguments)]
        servers.append(subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return servers[-1].stdout.readline().removeprefix("Workbench: ").strip().rstrip("/")

    yield start
    for server in servers:
        server.send_signal(signal.SIGINT)
        errors = server.communicate(timeout=60)[1]
        assert "Traceback" not in errors, errors
        assert server.returncode == 0
