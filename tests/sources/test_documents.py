import gzip
import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

import ontomill
from ontomill.model.records import Page
from ontomill.sources.documents.layout import Line, flow
from ontomill.sources.files import read_file

PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def lines(*texts, top=650, size=11):
    return " ".join(f"BT /F {size} Tf 72 {top - 14 * n} Td ({text}) Tj ET" for n, text in enumerate(texts))


def pdf(*streams, trailer=""):
    fonts = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(streams)))
    parts = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(streams)}>>"]
    for stream in streams:
        parts.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources{fonts}/Contents {len(parts) + 2} 0 R>>"
        )
        parts.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    objects = "".join(f"{number} 0 obj\n{part}\nendobj\n" for number, part in enumerate(parts, 1))
    return f"%PDF-1.4\n{objects}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF\n".encode()


def with_heads(number, stream):
    return f"{lines(f'Mill Gazette, sheet {number}', top=800)} {stream} {lines(f'- {number} -', top=40)}"


REPORT = pdf(
    with_heads(
        1,
        lines("A year of change", top=700, size=20)
        + " "
        + lines(
            "The firm, a family-owned manu-",
            "facturer, sells to Rolls-",
            "Royce and to other family-",
            "owned firms in the north of",
        ),
    ),
    with_heads(2, lines("the country.", "Ines Varga is the chief executive of Tarrow Mills.")),
)


@pytest.fixture
def read(tmp_path):
    def reading(name, data):
        (tmp_path / name).write_bytes(data)
        (page,) = read_file(tmp_path / name)
        return page

    return reading


def word(*paragraphs):
    document, file = docx.Document(), io.BytesIO()
    document.add_heading("Board notes", 0)
    document.sections[0].header.paragraphs[0].text = "Confidential"
    for markup in paragraphs:
        document.element.body.insert(-1, parse_xml(f"<w:p {nsdecls('w')}>{markup}</w:p>"))
    document.add_table(1, 1).cell(0, 0).text = "A cell."
    document.save(file)
    return file.getvalue()


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def test_a_pdf_flows_without_heads_and_hyphens(read):
    page = read("a.PDF.gz", gzip.compress(REPORT))
    assert page.content.split("\n\n") == [
        "A year of change",
        "The firm, a family-owned manufacturer, sells to Rolls-Royce and to other family-owned firms in the north of "
        "the country.",
        "Ines Varga is the chief executive of Tarrow Mills.",
    ]
    assert (page.title, page.page_starts) == ("A year of change", (0, page.content.index("the country")))


@pytest.mark.slow
def test_a_fact_from_a_pdf_leads_to_its_page(tmp_path):
    (tmp_path / "a.pdf").write_bytes(REPORT)
    with ontomill.KnowledgeBase() as kb:
        ontomill.run(tmp_path / "a.pdf", kb=kb, workers=1)
        for predicate, value in [("om:chiefExecutiveOf", "Tarrow Mills"), ("rdf:type", "om:Person")]:
            assert {source.page for source in kb.explain("Ines Varga", predicate, value)[0].sources} == {2}


def test_a_head_that_changes_is_known_by_its_page_number(read):
    pages = [lines(head, top=800) + " " + lines("Text.") for head in ("Outlook 7", "8 Accounts")]
    assert read("a.pdf", pdf(*pages)).content.split() == ["Text.", "Text."]


def test_a_scanned_page_among_others_is_named(read):
    page = read("a.pdf", pdf(lines("One."), PICTURE, lines("Three.")))
    assert (page.page_starts, page.warnings[0].message) == ((0, 5, 5), "scanned, and so not read: page 2")


LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"


@pytest.mark.parametrize(
    ("name", "make", "reason"),
    [
        ("a.pdf", lambda: pdf(PICTURE), "scanned"),
        ("a.pdf", lambda: pdf(lines("Secret."), trailer=LOCK), "encrypted"),
        ("a.pdf", lambda: REPORT[:60], "damaged"),
        ("a.pdf", lambda: pdf(""), "empty"),
        ("a.docx", lambda: word()[:-500], "damaged"),
        ("a.docx", lambda: zipped("other.txt", "x"), "damaged"),
        ("a.docx", lambda: zipped("word/document.xml", bytes(101 << 20)), "too large"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0" + "EncryptionInfo".encode("utf-16-le"), "encrypted"),
        ("a.xlsx", lambda: b"\xd0\xcf\x11\xe0" + "EncryptionInfo".encode("utf-16-le"), "encrypted"),
        ("a.xlsx", lambda: b"text\nHello", "damaged"),
        ("a.parquet", lambda: b"PAR1 cut", "damaged"),
        ("a.md", lambda: b"---\ntitle: a: b\n---\nText.", "malformed front matter"),
        ("a.md", lambda: b"```\ncode\n```", "empty"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(read, name, make, reason):
    assert read(name, make()).reason == reason


def test_word_is_read_with_its_changes_accepted(read):
    changed = (
        "<w:r><w:t xml:space='preserve'>Ines </w:t></w:r><w:del><w:r><w:delText>left</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t>joined</w:t></w:r></w:ins><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>"
        "<w:hyperlink><w:r><w:tab/><w:t>Tarrow.</w:t></w:r></w:hyperlink>"
    )
    page = read("a.docx", word(changed))
    assert (page.title, page.content) == ("Board notes", "Board notes\n\nInes joined Tarrow.\n\nA cell.")


def test_markdown_is_read_as_prose(read):
    source = (
        "\ufeff---\r\nDate: 5 March 2024\r\nauthor: [Ida Corran]\r\n---\r\n# A *note*\n\n**Ines**[^1] ~~left~~ joined\n"
        "[Tarrow](https://t.example) &amp; [[Lisk Co|Lisk]].![logo](a.png)\n\n    code\n\n- One\n- Two\n"
    )
    page = read("a.md", source.encode())
    assert page.content == "A note\n\nInes joined Tarrow & Lisk.\n\nOne\n\nTwo"
    assert (page.title, page.published, page.authors) == ("A note", "2024-03-05", ("Ida Corran",))
    assert isinstance(read("b.md", b"---\n\nA rule above.\n\n---\n"), Page)


@given(st.lists(st.lists(st.tuples(st.from_regex(r"[a-cA]{1,4}[-.]?", fullmatch=True), st.integers(0, 40)))))
def test_flowing_loses_no_letter_and_knows_where_pages_start(drawn):
    pages = [[Line(text, 0, 90, depth, 10, 700) for text, depth in page] for page in drawn]
    text, starts = flow(pages)
    for page, start, end in zip(pages, starts, [*starts[1:], None], strict=False):
        assert list(filter(str.isalpha, text[start:end])) == [c for line in page for c in line.text if c.isalpha()]
