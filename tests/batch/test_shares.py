import gzip
import io
import json
from concurrent.futures import Future, ThreadPoolExecutor

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

import ontomill
from ontomill.batch import shares
from ontomill.batch.shares import PlacedPage, read_shared, with_content
from ontomill.sources.files import read_file
from ontomill.sources.records import USUAL_COLUMNS

LINES = "".join(json.dumps({"url": f"https://a.example/{n}", "text": f"Story {n} é."}) + "\n" for n in range(7))


def warc(is_compressed):
    writer = WARCWriter(output := io.BytesIO(), gzip=is_compressed)
    writer.write_record(writer.create_warcinfo_record("a.warc", {"software": "test"}))
    for number in range(7):
        headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
        body, url = f"<p>Story {number}".encode(), f"https://a.example/{number}"
        writer.write_record(
            writer.create_warc_record(url, "response", io.BytesIO(body), len(body), http_headers=headers)
        )
    return output.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "placed"),
    [
        ("a.jsonl", f"\ufeff{LINES}\n{{broken\r\n{LINES}".strip().encode(), 14),
        ("a.warc", warc(False), 7),
        ("a.warc.gz", warc(True), 7),
        ("cut.warc", warc(False)[:-30], 5),
        ("cut.warc.gz", warc(True)[:-30], 5),
        ("whole.warc.gz", gzip.compress(warc(False)), 0),
        ("a.jsonl.gz", gzip.compress(LINES.encode()), 0),
        ("wide.jsonl", LINES.encode("utf-16"), 0),
        ("empty.warc", b"", 0),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_workers_read_what_the_writer_would(tmp_path, monkeypatch, name, content, placed):
    monkeypatch.setattr(shares, "RECORDS_PER_SURVEY", 3)
    (path := tmp_path / name).write_bytes(content)
    with ThreadPoolExecutor(1) as worker:
        pages = list(read_shared(worker.submit, Future.result, path, USUAL_COLUMNS))
    assert [page.content for page in pages if isinstance(page, PlacedPage)] == [""] * placed
    assert [with_content(page) if isinstance(page, PlacedPage) else page for page in pages] == list(read_file(path))


def test_a_file_that_changes_meanwhile_gives_no_wrong_page(tmp_path):
    (path := tmp_path / "a.jsonl").write_text(LINES)
    with ThreadPoolExecutor(1) as worker:
        first, *_ = read_shared(worker.submit, Future.result, path, USUAL_COLUMNS)
    path.write_text(LINES.replace("Story", "Other"))
    assert with_content(first).failed


@pytest.mark.slow
def test_local_workers_read_a_large_file(tmp_path, monkeypatch):
    monkeypatch.setattr(shares, "LARGE_BYTES", 100)
    monkeypatch.setattr(shares, "read_file", None)  # by which the writer would
    (path := tmp_path / "a.jsonl").write_text(LINES.replace('"text"', '"lang": "cy", "text"'))
    assert ontomill.run(path, kb=tmp_path / "kb", workers=2).documents == 7
