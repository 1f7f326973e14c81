import gzip
import io
import zlib

import brotli
import pytest
from hypothesis import given
from hypothesis import strategies as st
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

import ontomill
from ontomill.formats.html import MAX_PAGE_BYTES
from ontomill.model.errors import PageError
from ontomill.model.records import Page
from ontomill.sources.http import decode_body, media_type
from ontomill.sources.reading import read_sources
from tests.sites import article

try:
    from compression import zstd
except ImportError:
    from backports import zstd

TEXT = "".join(f"<p>Zoë counted {number**3} boats." for number in range(300))
BODY = TEXT.encode()
HTML = ("Content-Type", "text/html; charset=utf-8")


def record(body, *headers, kind="response", **warc_headers):
    writer = WARCWriter(buffer := io.BytesIO(), gzip=False)
    http = StatusAndHeaders("200 OK", list(headers), protocol="HTTP/1.1") if kind == "response" else None
    named = {f"WARC-{name}": value for name, value in warc_headers.items()}
    made = writer.create_warc_record(
        "https://a.example/x", kind, io.BytesIO(body), len(body), "" if http else "text/plain", named, None, http
    )
    writer.write_record(made)
    return buffer.getvalue()


@pytest.fixture
def read(tmp_path):
    def only_page(data, name="a.warc"):
        (tmp_path / name).write_bytes(data)
        [page] = read_sources([str(tmp_path / name)])
        return page

    return only_page


@pytest.mark.parametrize(
    ("coding", "body"),
    [
        ("br", brotli.compress(BODY)),
        ("ZSTD", zstd.compress(BODY[:500]) + zstd.compress(BODY[500:])),
        ("deflate", zlib.compress(BODY)[2:-4]),
        ("gzip, br", brotli.compress(gzip.compress(BODY))),
        ("br", BODY),
        ("identity", BODY),
    ],
    ids=range(6),
)
def test_codings_are_undone_with_and_without_chunks(read, coding, body):
    chunks = b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body)
    assert read(record(body, HTML, ("Content-Encoding", coding))).content == TEXT
    assert read(record(chunks, HTML, ("Content-Encoding", coding), ("Transfer-Encoding", "Chunked"))).content == TEXT


@pytest.mark.parametrize(
    ("coding", "body", "reason"),
    [
        ("compress", b"\x1f\x9d\x90abc", "unknown coding"),
        ("zstd", b"\x01\x02 no frame", "damaged"),
        ("zstd", zstd.compress(BODY)[:-20], "damaged"),
        ("br", brotli.compress(BODY)[:-20], "damaged"),
        ("gzip", gzip.compress(BODY)[:-200], "damaged"),
        ("zstd", zstd.compress(b" " * 3 * MAX_PAGE_BYTES), "too large"),
    ],
    ids=range(6),
)
def test_a_body_that_cannot_be_decoded_is_reported(read, coding, body, reason):
    assert read(record(body, HTML, ("Content-Encoding", coding))).reason == reason


@given(st.binary(max_size=60), st.sampled_from(["gzip", "br", "zstd", "deflate", "br,gzip"]))
def test_any_body_is_decoded_within_the_limit_or_reported(body, coding):
    try:
        assert len(decode_body(body, coding, 100)) <= 101
    except PageError as error:
        assert error.reason == "damaged"


@pytest.mark.parametrize(
    ("header", "read_as"),
    [
        ("text/plain; charset=gbk, text/html", "text/html"),
        ("text/html; charset=gbk, text/html", "text/html; charset=gbk"),
        ('text/html; charset=gbk, Text/HTML; x=",image/png"; charset="koi8-r"', "text/html; charset=koi8-r"),
        ("text/html, */*, nonsense,", "text/html"),
        ("", None),
    ],
)
def test_the_last_valid_content_type_counts(header, read_as):
    assert media_type(header) == read_as


def test_two_content_type_headers(read):
    headers = ("Content-Type", "application/octet-stream"), ("Content-Type", "text/html; charset=koi8-r")
    assert read(record("<p>Пирс".encode("koi8-r"), *headers)).content == "<p>Пирс"


def test_wet_records_are_texts_and_an_archive_without_pages_says_so(read):
    page = read(gzip.compress(record("Zoë\nBoats".encode(), kind="conversion")), "a.warc.wet.gz")
    assert (page.content, page.format, page.url) == ("Zoë\nBoats", "text", "https://a.example/x")
    assert read(record(b"{}", kind="metadata")).reason == "no pages"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (record(BODY[:900], HTML, Truncated="length"), "length"),
        (record(gzip.compress(BODY)[:900], HTML, ("Content-Encoding", "gzip"), Truncated="time"), "time"),
        (record(BODY[:900], HTML, ("Content-Length", str(len(BODY)))), "disconnect"),
    ],
    ids=range(3),
)
def test_a_part_of_a_page_is_marked(read, data, cause):
    page = read(data)
    assert isinstance(page, Page)
    assert (page.truncated, page.content[:200]) == (cause, TEXT[:200])
    assert "truncated" in page.warnings[0].message


@pytest.mark.slow
def test_a_part_never_replaces_a_whole(tmp_path):
    def copy(title, year, **marks):
        body = article(title).replace('lang="en"', "").encode()
        return record(body, HTML, Date=f"{year}-01-01T00:00:00Z", **marks)

    def titles_after(*records):
        (tmp_path / "a.warc").write_bytes(b"".join(records))
        ontomill.run(tmp_path / "a.warc", kb=tmp_path / "kb", project=tmp_path, workers=1)
        with ontomill.KnowledgeBase(tmp_path / "kb", read_only=True) as kb:
            return [row[0].value for row in kb.query("SELECT ?title { [] om:title ?title }")]

    (tmp_path / "ontomill.yaml").write_text("languages: cy\nbuiltin: []")
    part, whole = copy("Part", 2025, Truncated="length"), copy("Whole", 2024)
    assert titles_after(part) == ["Part"]
    assert titles_after(whole, part) == ["Whole"]
    assert titles_after(part) == ["Whole"]
