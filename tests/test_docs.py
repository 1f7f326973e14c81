"""Runs the manual's examples, and follows its links."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ontomill

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNABLE = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# A command goes on over lines that end in a backslash, through a here-document, and to the end of a quoted query.
COMMAND = re.compile(r"^\$ ([^\n]*<<'EOF'\n.*?^EOF|(?:\\\n|'[^']*'|\"[^\"\n]*\"|[^\n])*)\n", re.MULTILINE | re.DOTALL)


def folded(text):
    return " ".join(text.split())


@pytest.mark.parametrize("page", [page for page in PAGES if RUNNABLE.search(page.read_text())], ids=lambda p: p.name)
def test_examples_print_what_the_page_says(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, f"{command[-1]}\n{done.stderr}"
        return folded(done.stdout + done.stderr)

    for kind, block in RUNNABLE.findall(page.read_text()):
        if kind == "python":
            run(sys.executable, "-c", block)
            continue
        _, *parts = COMMAND.split(block)
        for command, shown in zip(parts[::2], parts[1::2], strict=True):
            output = run("bash", "-c", command)
            for line in shown.splitlines():
                assert line.strip() == "..." or folded(line) in output, f"{command}\n{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_cookbooks_queries_give_the_answers_that_it_shows(tmp_path):
    ontomill.run(ROOT / "examples/news/pages", kb=tmp_path, project=ROOT / "examples/news", workers=1)
    cookbook = (ROOT / "docs/queries.md").read_text()
    recipes = re.findall(r"(?ms)^```sparql\n(.*?)^# ([^\n]*)\n```", cookbook)
    assert len(recipes) == cookbook.count("```sparql")
    with ontomill.KnowledgeBase(tmp_path, read_only=True) as kb:
        for sparql, shown in recipes:
            rows = [", ".join(term.value for term in row if term) for row in kb.query(sparql)]
            assert any(shown in row for row in rows), (shown, rows)
