import json
from datetime import datetime

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

import ontomill
from ontomill.model.errors import InputError
from ontomill.sources.files import read_file
from ontomill.sources.records import Columns, read_records

HEADER = ["Headline", "Published At", "fullText", "Desk"]
ROWS = [["First", datetime(2024, 3, 5), "One; two.\nThree.", "City"], ["Second", None, "Four.", None]]


def save(path, rows):
    if path.suffix == ".xlsx":
        workbook = openpyxl.Workbook()
        workbook.active.append(["Exported notes"])
        sheet = workbook.create_sheet("Notes")
        for row in [["Our notes"], [], *rows]:
            sheet.append(row)
        workbook.save(path)
    elif path.suffix == ".parquet":
        pyarrow.parquet.write_table(
            pyarrow.table({name: list(cells) for name, *cells in zip(*rows, strict=True)}), path
        )
    elif path.suffix == ".jsonl":
        stamped = (
            {k: "2024-03-05" if isinstance(v, datetime) else v for k, v in zip(rows[0], row, strict=True)}
            for row in rows[1:]
        )
        path.write_text("\n".join(map(json.dumps, stamped)))
    else:
        cells = ([f"{cell:%d %B %Y}" if isinstance(cell, datetime) else cell or "" for cell in row] for row in rows)
        path.write_text('"Our notes\n\n' + "\n".join(";".join(f'"{c}"' for c in row) for row in cells), "utf-8-sig")
    return path


@pytest.mark.parametrize("ending", ["csv", "xlsx", "parquet", "jsonl"])
def test_every_kind_of_table_gives_the_same_pages(tmp_path, ending):
    pages = list(read_file(save(tmp_path / f"notes.{ending}", [HEADER, *ROWS])))
    assert [(page.title, page.published, page.content, dict(page.columns)["desk"]) for page in pages] == [
        ("First", "2024-03-05", "One; two.\nThree.", ("City",)),
        ("Second", None, "Four.", ()),
    ]


@pytest.mark.parametrize("ending", ["csv", "xlsx", "parquet"])
def test_columns_can_be_named(tmp_path, ending):
    path = save(tmp_path / f"notes.{ending}", [["Finding", "Title", "Topic"], ["A text.", "Dr", "Mills"]])
    assert [page.reason for page in read_file(path)] == ["no text column"]
    (page,) = read_file(path, Columns({"text": "finding", "title": "TOPIC"}))
    assert (page.content, page.title) == ("A text.", "Mills")
    with pytest.raises(InputError, match="Did you mean 'title'"):
        Columns({"titel": "Topic"})


def test_a_bad_row_costs_only_itself_and_ids_are_the_tables_own(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text(f"id,text\n1,One\n2,Two, and more\n3,\nN/A,Four\nN/A,{'Five ' * 40000}\n")
    pages = [*read_file(tmp_path / "a.csv"), *read_file(tmp_path / "b.csv")]
    assert [getattr(page, "reason", None) for page in pages[:5]] == [None, "malformed row", "empty", None, None]
    assert len({page.file_uri for page in pages if hasattr(page, "content")}) == 6


@pytest.mark.parametrize(
    "written", [1709631000, 1709631000.5, "1709631000123", 1709631000123456789, 20240305093000, 45356.395833]
)
def test_a_date_may_be_a_number(written):
    (page,) = read_records([{"text": "A text.", "date": written}])
    assert page.published.startswith("2024-03-05T09:30:00")


@pytest.mark.slow
def test_other_columns_are_mapped_or_named_as_unused(tmp_path, caplog):
    header = ["Text", "Date", "Firm", "Head Office", "Desk"]
    save(tmp_path / "notes.xlsx", [header, ["It went well.", "03/04/2024", "Tarrow Mills", "Leeds", "City"]])
    columns = "{class: om:Company, name: Firm, properties: {head_office: om:headquarteredIn}}"
    (tmp_path / "ontomill.yaml").write_text(
        f"sites: [{{name: notes, pages: notes.xlsx, locale: en_GB, columns: {columns}}}]"
    )
    with ontomill.KnowledgeBase() as kb:
        report = ontomill.run(tmp_path / "notes.xlsx", kb=kb, project=tmp_path, workers=1)
        assert kb.query("ASK { [] om:published '2024-04-03'^^xsd:date }")
        assert kb.explain("Tarrow Mills", "om:headquarteredIn", "Leeds")[0].sources[0].field == "head_office"
    assert "sheet Notes, row 4: not stored: 'desk'." in caplog.text
    assert not report.sites["notes"].warnings
