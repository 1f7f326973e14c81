"""Keeps what was fetched as WARC, with an index for conditional requests."""

import io
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from warcio.archiveiterator import ArchiveIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from ontomill.formats.databases import close_database, open_database
from ontomill.formats.dates import in_utc
from ontomill.sources.crawl.fetcher import Response
from ontomill.sources.warc import ROLE_HEADER

RENDERED_HEADER = "ontomill-rendered"  # on a page as its scripts drew it

_KEPT_HEADERS = ("content-type", "content-language", "date", "etag", "last-modified", RENDERED_HEADER)  # never cookies


@dataclass(frozen=True)
class Archived:
    file: str
    offset: int
    digest: str
    is_target: bool
    etag: str | None
    modified: str | None

    @property
    def validators(self) -> dict[str, str]:
        headers = {"If-None-Match": self.etag, "If-Modified-Since": self.modified}
        return {name: value for name, value in headers.items() if value}


class Archive:
    """One WARC file per run. A response that is the same as last time is not written again."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._folder = folder
        self._file = f"{datetime.now(UTC):%Y%m%dT%H%M%S.%f}.warc.gz"
        # Hidden, so that the folder can be given to `run` as a source.
        self._index_path = folder / ".index-1.sqlite"
        self._index = open_database(self._index_path, "Pages are fetched in full once more.")
        self._index.isolation_level = None
        self._index.execute(
            "CREATE TABLE IF NOT EXISTS page (url PRIMARY KEY, file, offset, digest, is_target, etag, modified)"
        )

    def find(self, url: str) -> Archived | None:
        row = self._index.execute("SELECT * FROM page WHERE url = ?", (url,)).fetchone()
        return Archived(*row[1:]) if row else None

    def read(self, archived: Archived) -> Response | None:
        """None if its file has been removed or damaged since."""
        try:
            with (self._folder / archived.file).open("rb") as file:
                file.seek(archived.offset)
                record = next(ArchiveIterator(file))
                body = record.content_stream().read()
        except (OSError, StopIteration, ArchiveLoadFailed):
            return None
        url, fetched = (record.rec_headers.get_header(name) for name in ("WARC-Target-URI", "WARC-Date"))
        if _digest(url, body) != archived.digest:
            return None
        return Response(
            url, 200, {name.lower(): value for name, value in record.http_headers.headers}, body, in_utc(fetched)
        )

    def keep(self, requested: str, response: Response, is_target: bool) -> None:
        known, digest = self.find(requested), _digest(response.url, response.body)
        if known and (known.digest, known.is_target) == (digest, is_target) and self.read(known):
            place = known.file, known.offset
        else:
            place = self._file, self._append(response, is_target)
        validators = response.headers.get("etag"), response.headers.get("last-modified")
        self._index.execute(
            "INSERT OR REPLACE INTO page VALUES (?, ?, ?, ?, ?, ?, ?)",
            (requested, *place, digest, is_target, *validators),
        )

    def close(self) -> None:
        close_database(self._index, self._index_path)

    def _append(self, response: Response, is_target: bool) -> int:
        buffer = io.BytesIO()
        writer = WARCWriter(buffer, gzip=True, warc_version="1.1")
        headers = [(name, response.headers[name]) for name in _KEPT_HEADERS if name in response.headers]
        record = writer.create_warc_record(
            response.url,
            "response",
            io.BytesIO(response.body),
            len(response.body),
            warc_headers_dict={
                "WARC-Date": response.fetched.replace("+00:00", "Z"),
                ROLE_HEADER: "target" if is_target else "index",
            },
            http_headers=StatusAndHeaders("200 OK", headers, protocol="HTTP/1.1"),
        )
        writer.write_record(record)
        with (self._folder / self._file).open("ab") as file:
            offset = file.tell()
            file.write(buffer.getvalue())  # in one piece, so that a kill leaves whole records
        return offset


def _digest(url: str, body: bytes) -> str:
    return sha256(url.encode() + b"\n" + body).hexdigest()
