import gzip
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from ontomill import InputError
from ontomill.formats.html import MAX_PAGE_BYTES, parse_html
from ontomill.model.errors import PageError
from ontomill.model.records import Page
from ontomill.sources.reading import read_sources


@pytest.fixture
def read(tmp_path):
    def from_file(name, data):
        (tmp_path / name).write_bytes(data)
        return list(read_sources([str(tmp_path / name)]))

    return from_file


def outcomes(pages):
    return [page.content if isinstance(page, Page) else page.reason for page in pages]


def warc(*responses, compress=False):
    writer = WARCWriter(buffer := io.BytesIO(), gzip=compress)
    for number, (status, content_type, body) in enumerate(responses):
        http = StatusAndHeaders(status, [("Content-Type", content_type)], protocol="HTTP/1.1")
        dated = {"WARC-Date": "2026-01-02T03:04:05Z"}
        url = f"https://a.example/{number}"
        writer.write_record(
            writer.create_warc_record(url, "response", io.BytesIO(body), warc_headers_dict=dated, http_headers=http)
        )
    return buffer.getvalue()


@pytest.mark.parametrize(("charset", "word"), [("iso-8859-1", "Müller"), ("shift_jis", "毎日新聞"), ("gbk", "新华社")])
def test_declared_encodings_hold_however_late_the_first_non_ascii_byte(read, charset, word):
    body = f"<p>{'plain ' * 5000}{word}</p>"
    assert word in read("a.html", f'<meta charset="{charset}">{body}'.encode(charset))[0].content
    assert word in read("a.warc", warc(("200 OK", f"text/html; charset={charset}", body.encode(charset))))[0].content


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"), [("a.HTML", "Zoë"), ("a.txt", "Zoë"), ("a.jsonl", '\r\n{"Text": "Zoë"}\r\n\r\n')]
)
def test_byte_order_marks_and_gzip_change_nothing(read, encoding, name, text):
    assert outcomes(read(name, text.encode(encoding))) == ["Zoë"]
    assert outcomes(read(name + ".gz", gzip.compress(text.encode(encoding)))) == ["Zoë"]


def test_bad_files_in_a_folder_are_reported_and_passed_over(tmp_path):
    files = {
        "a.html": b"",
        "b.html": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        "c.html.gz": gzip.compress(b"x" * (MAX_PAGE_BYTES + 1)),
        "d.html.gz": b"not gzip",
        "e.png": b"%PDF",
        "f.txt": "café".encode("cp1252"),
        "g.warc": b"a shopping list\n",
        "h.html": b"<p>Fine",
        ".hidden.html": b"<p>No",
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "h_files").mkdir()
    (tmp_path / "h_files/frame.html").write_text("<p>No")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert outcomes(read_sources([str(tmp_path)])) == [
        *("empty", "binary", "too large", "damaged archive", "unsupported file type"),
        *("not UTF-8", "damaged archive", "<p>Fine"),
    ]


def test_a_missing_path_is_an_error_before_any_page(tmp_path):
    (tmp_path / "pages").mkdir()
    with pytest.raises(InputError, match=r"Did you mean .*pages"):
        read_sources([str(tmp_path / "pages"), str(tmp_path / "pagse")])


def test_each_jsonl_line_gives_one_page(read):
    lines = [
        b'{"id": 7, "text": "One"}',
        b"{broken",
        b"[1]",
        b'{"id": "x"}',
        b'{"text": "caf\xe9"}',
        b"[" * 100_000,
        b'{"html": "Two"}',
    ]
    pages = read("a.jsonl", b"\n".join(lines))
    assert outcomes(pages) == ["One", "invalid JSON", "invalid JSON", "no content", "not UTF-8", "invalid JSON", "Two"]
    assert (pages[0].id, pages[3].id) == (7, "x")
    assert pages[1].origin.endswith("a.jsonl, line 2")


@pytest.mark.parametrize(
    "written", ["2026-03-25", "25 March 2026", "March 25, 2026", "25/03/2026", "3/25/2026", "2026/03/25"]
)
def test_a_date_is_read_in_any_clear_spelling(read, written):
    assert read("a.jsonl", json.dumps({"text": "x", "published": written}).encode())[0].published == "2026-03-25"


def test_an_ambiguous_date_is_not_guessed(read):
    [page] = read("a.jsonl", b'{"text": "x", "published": "01/02/2024"}')
    assert page.published is None
    assert "2024-01-02 or 2024-02-01" in page.warnings[0].message


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text(st.characters(exclude_characters="\0")).map("a".__add__), max_size=5))
def test_jsonl_text_comes_back_unchanged(read, texts):
    data = "".join(json.dumps({"text": text}) + "\n" for text in texts).encode()
    assert outcomes(read("a.jsonl", data)) == texts


def test_warc_gives_its_pages_with_their_fetch_time(read):
    responses = [
        ("200 OK", "text/html", b"One"),
        ("200 OK", "image/png", b"x"),
        ("301 Moved", "text/html", b""),
        ("404 No", "text/html", b""),
    ]
    pages = read("a.warc.gz", warc(*responses, compress=True))
    assert outcomes(pages) == ["One", "HTTP 404"]
    assert (pages[0].url, pages[0].fetched) == ("https://a.example/0", "2026-01-02T03:04:05.000000+00:00")


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
def test_a_warc_cut_anywhere_keeps_its_whole_pages_and_says_so(read, name):
    first, second = (("200 OK", "text/html", word * 30) for word in (b"One ", b"Two "))
    whole = warc(first, second, compress=name.endswith("gz"))
    for size in range(len(whole) // 2 + 20, len(whole) - 20):
        assert outcomes(read(name, whole[:size])) == ["One " * 30, "damaged archive"], size


def test_conllu_is_split_into_documents(read):
    word = "1\tAno\tano\tPART\t_\t_\t0\troot\t_\t_\n\n"
    pages = read("cs_news.conllu", f"# newdoc id = a\n{word}# newdoc id = b\n# lang = sk\n{word}{word}".encode())
    assert [(page.id, page.lang, page.content.count("Ano")) for page in pages] == [("a", None, 1), ("b", "sk", 2)]
    assert pages[0].file_uri != pages[1].file_uri


@pytest.mark.parametrize(
    ("html", "reason"),
    [("<div>" * 3000, "nested too deeply"), ("<b>" * 1_000_001, "too large"), ("<!-- -->", "empty")],
    ids=range(3),
)
def test_pages_past_the_limits_are_refused(html, reason):
    with pytest.raises(PageError, match=reason):
        parse_html(html)


def test_the_body_holds_what_a_browser_puts_there():
    root = parse_html("<title>T</title><article>one </article>two <p>three </p></body></html><p>four</p>")
    assert root.body.text_content().split() == ["one", "two", "three", "four"]
