"""Fetches a spaCy model from a conda channel, which needs no conda installation."""

import asyncio
import hashlib
import shutil
from collections.abc import Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from rattler import Channel, Client, Gateway, MatchSpec, RepoDataRecord, package_streaming
from rattler.exceptions import GatewayError
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from ontomill.model.errors import InputError, OntomillError

CHANNEL = "conda-forge"
MAX_DOWNLOAD_SECONDS = 3600


def fetch_model(name: str, series: str, folder: Path, channel: str = CHANNEL) -> None:
    """Afterwards `folder` holds the whole model or does not exist. Of several processes, one fetches."""
    try:
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                with _scratch_folder(Path(f"{folder}.partial")) as scratch:
                    _run(_fetch(name, series, channel, scratch)).rename(folder)
    except (GatewayError, OSError, RuntimeError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise OntomillError(
            f"The spaCy model {name} is not installed and could not be fetched from {channel} ({cause}). "
            f"Run this again with a network connection, install the model with `python -m spacy download {name}`, "
            "or copy its folder from another machine and give that with --model."
        ) from None


@contextmanager
def _scratch_folder(path: Path) -> Iterator[Path]:
    shutil.rmtree(path, ignore_errors=True)  # what a killed process left
    path.mkdir()
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


def _run(task: Coroutine[None, None, Path]) -> Path:
    """A notebook's thread already runs an event loop, and a thread can run only one."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(task)
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, task).result()


async def _fetch(name: str, series: str, channel: str, scratch: Path) -> Path:
    client = Client.default_client(timeout=MAX_DOWNLOAD_SECONDS)
    gateway = Gateway(cache_dir=scratch / "index", client=client)
    wanted = MatchSpec(f"spacy-model-{name} {series}.*")
    found = await gateway.query([Channel(channel)], ["noarch"], [wanted], recursive=False)
    records = [record for subdir in found for record in subdir]
    if not records:
        raise InputError(f"{channel} has no spaCy {series} model called '{name}'. Check the name.")
    record = max(records, key=lambda record: (record.version, record.build_number))
    archive = scratch / Path(record.file_name).name
    await _download(client, record, name, archive)
    package_streaming.extract(archive, scratch / "package")
    return scratch / "package" / "site-packages" / name / f"{name}-{record.version}"


async def _download(client: Client, record: RepoDataRecord, name: str, archive: Path) -> None:
    columns = (f"Fetching {name}", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True)) as progress, archive.open("w+b") as file:
        task = progress.add_task(name, total=record.size)

        class ReportingWriter:
            def write(self, chunk: bytes) -> None:
                progress.advance(task, file.write(chunk))

        await package_streaming.download_to_writer(client, record.url, ReportingWriter())
        file.seek(0)
        if hashlib.file_digest(file, "sha256").digest() != record.sha256:
            raise OSError("the download does not match its SHA-256 checksum")
