import json
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil
import pytest
from distributed import Client, LocalCluster

import ontomill
from ontomill import KnowledgeBase, OntomillError
from ontomill.batch.dispatch import Dispatcher
from ontomill.batch.executors import local_workers
from ontomill.batch.report import latest_report
from ontomill.batch.run import RunOptions, run_project
from ontomill.model.project import Project
from ontomill.model.records import Page
from ontomill.model.schema import load_schema
from ontomill.stages.configuration import Configuration
from ontomill.stages.outcomes import Job, Task
from tests.batch.hazards import process_with_hazards
from tests.sites import article

pytestmark = pytest.mark.slow

PAGES = 120


def everything(kb):
    with KnowledgeBase(kb, read_only=True) as opened:
        return {tuple(map(str, row)) for row in opened.query("SELECT * { ?s ?p ?o FILTER(isIRI(?s) && !isBlank(?o)) }")}


@pytest.fixture(scope="module")
def calm(tmp_path_factory):
    """A batch, and the knowledge base that an undisturbed run makes of it."""
    folder = tmp_path_factory.mktemp("calm")
    sentences = [
        "Maria Keller works for Halden Bank.",
        "Wexmoor Energy is based in Leeds.",
        "Alan Brandt lives in York.",
    ]
    pages = [{"url": f"https://a.example/{n}", "html": article(f"Story {n}", sentences[n % 3])} for n in range(PAGES)]
    for name, order in (("pages", pages), ("reversed", pages[::-1])):
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(page) + "\n" for page in order))
    assert ontomill.run(folder / "reversed.jsonl", kb=folder / "kb", workers=1).documents == PAGES
    return folder / "pages.jsonl", everything(folder / "kb")


def test_a_page_that_hangs_crashes_or_fails_is_recorded_and_the_rest_go_on():
    project, contents = Project(), ["one", "hang", "two", "crash", "raise", "three"]
    job = Job(project, None, Configuration(project, load_schema(project), None).whole)
    with closing(Dispatcher(partial(local_workers, 1), deadline=2)) as dispatcher:
        dispatcher.assign(partial(process_with_hazards, job))
        tasks = [Task(Page(content, "text", id=content, lang="cy"), "", content) for content in contents]
        finished = [*(each for task in tasks for each in dispatcher.add(task)), *dispatcher.drain()]
    reasons = {
        task.page.id: getattr(outcome, "reason", None)
        for tasks, result in finished
        for task, outcome in zip(tasks, result.outcomes, strict=True)
    }
    assert reasons == dict.fromkeys(contents) | {
        "hang": "timed out",
        "crash": "crashed its worker",
        "raise": "internal error",
    }


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_keeps_its_work_leaves_no_worker_and_resumes(calm, tmp_path, stop):
    source, expected = calm
    os.mkfifo(slow := tmp_path / "slow.jsonl")  # The run cannot end while this is open.
    command = [Path(sys.executable).with_name("ontomill"), "run", slow, "--kb", tmp_path / "kb", "--workers", "1"]
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job inherits ignoring it.
    with (
        subprocess.Popen(
            command, preexec_fn=heed_ctrl_c, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as run,
        slow.open("w") as pipe,
    ):
        pipe.write(source.read_text())
        pipe.flush()
        ledger = tmp_path / "kb/runs/ledger-3.sqlite-wal"
        while run.poll() is None and not (ledger.exists() and b"a.example" in ledger.read_bytes()):
            time.sleep(0.02)
        workers = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(stop)
        output, errors = run.communicate()
    assert psutil.wait_procs(workers, timeout=10)[1] == [] or all(
        w.status() == "zombie" for w in workers if w.is_running()
    )
    if stop == signal.SIGINT:
        assert (run.returncode, "Interrupted" in output, "Traceback" in errors) == (130, True, False)
        assert latest_report(tmp_path / "kb").interrupted
    resumed = ontomill.run(source, kb=tmp_path / "kb", workers=2).sites["a.example"]
    assert resumed.unchanged > 0
    assert everything(tmp_path / "kb") == expected


def test_a_cluster_that_loses_a_worker_gives_the_same_knowledge_base(calm, tmp_path):
    source, expected = calm
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**settings) as cluster, Client(cluster) as client:
        victims = list(client.run(os.getpid).values())[:1]

        def kill_one_midway(report):
            if victims and report.sites and report.sites["a.example"].new:
                os.kill(victims.pop(), signal.SIGKILL)

        options = RunOptions(cluster=cluster.scheduler_address)
        report = run_project([str(source)], tmp_path / "kb", Project(), options, kill_one_midway)
    assert (victims, report.sites["a.example"].new) == ([], PAGES)
    assert everything(tmp_path / "kb") == expected


@pytest.mark.parametrize("lost", ["scheduler", "workers"])
def test_a_lost_cluster_ends_the_run_with_its_work_kept(calm, tmp_path, monkeypatch, lost):
    monkeypatch.setattr("ontomill.batch.executors.WORKERLESS_PATIENCE", 1)
    source, dask, ready = calm[0], [sys.executable, "-m", "dask"], tmp_path / "scheduler.json"
    quiet = {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", ready]
    scheduler = subprocess.Popen([*dask, "scheduler", "--port", "0", *common], **quiet)
    worker = subprocess.Popen([*dask, "worker", "--no-nanny", "--nthreads", "1", *common], **quiet)
    try:
        while worker.poll() is None and not (ready.exists() and ready.read_text().endswith("}")):
            time.sleep(0.1)

        def kill_midway(report):
            if report.sites and report.sites["a.example"].new:
                (scheduler if lost == "scheduler" else worker).kill()

        options = RunOptions(cluster=json.loads(ready.read_text())["address"])
        with pytest.raises(OntomillError, match=f"{lost}.* run the same command again"):
            run_project([str(source)], tmp_path / "kb", Project(), options, kill_midway)
    finally:
        for process in (worker, scheduler):
            process.kill()
            process.wait()
    report = latest_report(tmp_path / "kb")
    assert report.interrupted and 0 < report.sites["a.example"].new == report.documents < PAGES
