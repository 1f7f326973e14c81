import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
SHIPPED = {"pipeline/ontomill": "ontomill", "ontology": "ontomill/ontology", "gazetteers": "ontomill/gazetteers"}


def test_the_wheel_holds_every_file_and_runs_the_main_job_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in SHIPPED:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    expected = {
        f"{package}/{path.relative_to(source / folder).as_posix()}"
        for folder, package in SHIPPED.items()
        for path in (source / folder).rglob("*")
        if path.is_file()
    }
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, source], check=True)
    [wheel] = tmp_path.glob("*.whl")
    assert expected - set(zipfile.ZipFile(wheel).namelist()) == set()

    subprocess.run([*pip, "install", "--no-deps", "--target", site, wheel], check=True)
    script = f"""if True:
        import ontomill.model.resources
        assert str(ontomill.model.resources.CORE_GAZETTEERS).startswith({str(site)!r})
        ontomill.run({str(ROOT / "examples/news/pages/news")!r}, kb="kb", workers=1)
        with ontomill.KnowledgeBase("kb") as kb:
            assert list(kb.query("SELECT * {{ ?person om:worksFor/rdfs:label 'Halden Bank' }}"))
    """
    subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(site)}, check=True
    )
