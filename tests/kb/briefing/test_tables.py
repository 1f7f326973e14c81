import csv
import json
from datetime import date

import openpyxl
import pyarrow.parquet
import pytest
from typer.testing import CliRunner

from ontomill import InputError
from ontomill.cli.app import app
from tests.kb.briefing.conftest import FORMULA


def cells(table, *columns):
    return [tuple(row[column] for column in columns) for row in table]


def test_facts_are_those_that_hold_with_their_sources(kb):
    assert cells(kb.facts("WOLD BANK plc"), "subject", "property", "object", "sentence", "url") == [
        (
            "Bob Tate",
            "chief executive of",
            "Wold Bank",
            "chiefExecutiveOf: Bob Tate Wold Bank.",
            "https://news.example/e",
        )
    ]
    assert cells(kb.facts("Tarn Mill"), "published") == [("2024-03-07",), ("2019-04-02",)]
    assert cells(kb.facts("Wold Bank", everything=True), "status", "until")[1] == ("ended", "by 2024-03-07")
    assert cells(kb.facts(["Bob Tate", "Leeds"], everything=True), "status") == [("negated",)]
    assert cells(kb.facts(entity_class="city", until="2019"), "subject") == [("Tarn Mill",)]


@pytest.mark.parametrize(
    ("day", "holders"), [("2018", []), (date(2020, 5, 1), ["Ann Marsh"]), ("7 March 2024", ["Bob Tate"])]
)
def test_facts_as_of_a_day(kb, day, holders):
    assert [row["subject"] for row in kb.facts("Wold Bank", as_of=day)] == holders


def test_each_source_of_an_event_has_a_row_with_its_own_values(kb):
    assert cells(kb.events(event_class="om:LegalEvent"), "affected", "place", "matter", "date", "sources", "site") == [
        ("Cy Young", "Leeds", "fraud", "2024-03-04", "2", site) for site in ("other.example", "news.example")
    ]
    assert cells(kb.events(event_class="layoff"), "count", "published") == [("45", "2024-07-04"), ("30", "2024-07-03")]
    assert cells(kb.events("Wold Bank"), "status", "sum") == [("asserted", "240 USD"), ("planned", "240 USD")]


@pytest.mark.parametrize(
    ("narrowed", "classes"),
    [
        ({}, {"arrest", "acquisition", "layoff"}),
        ({"entity": "Britain"}, {"arrest"}),
        ({"event_class": "Person"}, {"arrest"}),
        ({"site": "www.Other.example"}, {"arrest"}),
        ({"since": "2024-03-05", "until": "2024-07-02"}, {"acquisition"}),
        ({"as_of": "2024-03"}, {"arrest"}),
        ({"limit": 1}, {"layoff"}),
    ],
)
def test_events_are_narrowed(kb, narrowed, classes):
    assert {row["class"] for row in kb.events(**narrowed)} == classes


@pytest.mark.parametrize(
    ("narrowed", "message"),
    [
        ({"entity": "Wold Bnak"}, "Did you mean 'Wold Bank'"),
        ({"entity": "Marsh"}, "Did you mean 'Ann Marsh'"),
        ({"event_class": "om:Arest"}, "Did you mean 'Arrest'"),
        ({"site": "nws.example"}, "Did you mean 'news.example'"),
        ({"since": "03/04/2024"}, "not clearly one date"),
        ({"since": "2024", "until": "2023"}, "is empty"),
    ],
)
def test_what_is_not_understood_is_said(kb, narrowed, message):
    with pytest.raises(InputError, match=message):
        kb.events(**narrowed)


def test_a_name_of_several_people_says_so_and_an_iri_picks_one(kb):
    both = kb.facts("Lund, Pat")
    assert len(both) == 2 and "names 2 entities" in both.notes[0] and "Wold College" in both.notes[0]
    assert cells(kb.facts(both.rows[0]["subject_iri"]), "subject", "object") == [("Pat Lund", "Wold College")]


def test_a_pages_text_stays_text_in_every_format(kb, tmp_path):
    said = kb.statements("Bob Tate")
    for ending in ("csv", "xlsx", "json", "parquet"):
        said.save(tmp_path / f"said.{ending}")
    with (tmp_path / "said.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["content"] == f"'{FORMULA}"
    cell = openpyxl.load_workbook(tmp_path / "said.xlsx").active["C2"]
    assert (cell.value, cell.data_type) == (FORMULA, "s")
    assert json.loads((tmp_path / "said.json").read_text())[0]["content"] == FORMULA
    assert pyarrow.parquet.read_table(tmp_path / "said.parquet")["content"].to_pylist() == [FORMULA]
    assert said.to_pandas()["speaker"].tolist() == ["Bob Tate"]


def test_exported_tables_join_by_iri(kb, tmp_path):
    kb.export_tables(tmp_path, "parquet")
    entities, facts = (pyarrow.parquet.read_table(tmp_path / f"{n}.parquet").to_pydict() for n in ("entities", "facts"))
    assert {*facts["subject_iri"], *facts["object_iri"]} <= set(entities["iri"]) and "ended" in facts["status"]


def test_neo4j_gets_what_holds_and_no_dangling_relationship(kb, tmp_path):
    kb.export_tables(tmp_path, "neo4j")
    nodes, links = (
        list(csv.DictReader((tmp_path / f"{n}.csv").read_text().splitlines())) for n in ("nodes", "relationships")
    )
    names = {node["iri:ID"]: node["name"] for node in nodes}
    ends = [(names[link[":START_ID"]], link[":TYPE"], names[link[":END_ID"]], link["url"]) for link in links]
    assert [end for end in ends if end[1] == "CHIEF_EXECUTIVE_OF"] == [
        ("Bob Tate", "CHIEF_EXECUTIVE_OF", "Wold Bank", "https://news.example/e")
    ]
    assert [(node["count"], node[":LABEL"]) for node in nodes if node["count"]] == [
        ("45", "BusinessEvent;Entity;Event;Layoff")
    ]


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["facts", "--entity", "Wold Bank", "--as-of", "2020"], "Ann Marsh"),
        (["events", "--limit", "1"], "There is more."),
        (["statements", "--format", "JSON"], '"speaker": "Bob Tate"'),
        (["explain", "Ann Marsh"], "ended by 2024-03-07: someone else has the post"),
        (["explain", "Ann Marsh", "works for", "Wold Bank"], '"chiefExecutiveOf: Bob Tate Wold Bank."'),
        (["changes", "--format", "atom"], "<title>Ended: Ann Marsh"),
    ],
)
def test_the_commands(folder, arguments, shown):
    assert shown in CliRunner().invoke(app, [*arguments, "--kb", str(folder)]).output
