"""Fetches a spaCy model from a conda channel, which needs no conda installation."""

import asyncio
import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from rattler import Channel, Client, Gateway, MatchSpec, RepoDataRecord, package_streaming
from rattler.exceptions import GatewayError
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

from ontomill.errors import InputError, OntomillError

CHANNEL = "conda-forge"


def fetch_model(name: str, series: str, folder: Path, channel: str = CHANNEL) -> None:
    """Afterwards `folder` holds the whole model or does not exist. Of several processes, one fetches."""
    try:
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                # A thread of its own, because the caller's may already run an event loop, as a notebook's does.
                with ThreadPoolExecutor(1) as thread:
                    thread.submit(asyncio.run, _fetch(name, series, folder, channel)).result()
    except (GatewayError, OSError, RuntimeError) as error:
        cause = str(error).strip().splitlines()[0]
        raise OntomillError(
            f"The spaCy model {name} is not installed and could not be fetched from {channel} ({cause}). "
            f"Run this again with a network connection, install the model with `python -m spacy download {name}`, "
            "or copy its folder from another machine and give that with --model."
        ) from None


async def _fetch(name: str, series: str, folder: Path, channel: str) -> None:
    client = Client.default_client()
    with TemporaryDirectory(dir=folder.parent, prefix=".fetching-") as scratch_name:
        scratch = Path(scratch_name)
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
        (scratch / "package" / "site-packages" / name / f"{name}-{record.version}").rename(folder)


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
