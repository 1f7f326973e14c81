import pytest

from ontomill.model.project import Project
from ontomill.model.schema import load_schema
from tests.fusion.newsroom import ANN, BANK, BOB, CY, LEEDS, MILL, event, fact, newsroom, ontology, page, posts, rows
from tests.kb.building import turtle

STAFF = "?x om:worksFor ?y"


def runs(who, day, title="CEO"):
    return page(f"{who.label[:2]}-{day}", day, fact(who, "chiefExecutiveOf", BANK, title))


def works(who, day, title="", status="asserted"):
    return page(f"{who.label[:2]}-{day}-{status}", day, fact(who, "worksFor", BANK, title, status))


def test_a_successor_ends_the_post_and_the_history_stays():
    named = event("Appointment", actor=BANK, affected=BOB, matter="chief executive officer", date="2021-06-01")
    store = newsroom(runs(ANN, "2018-01-05"), page("b", "2021-06-02", named), runs(BOB, "2022-02-02"))
    assert rows(store, STAFF) == ["Bob Tate"]
    assert posts(store) == [
        ("Ann Marsh", "chief executive", None, None, "successor"),
        ("Bob Tate", "chief executive", "2021-06-01", None, None),
    ]
    assert rows(store, "?p om:from [] ; om:firstSeen ?x ; om:lastSeen ?y", "?x ?y") == [("2021-06-02", "2022-02-02")]
    assert store.oxigraph.query(f"ASK {{ GRAPH ?g {{ <{ANN.iri}> ?p <{BANK.iri}> }} }}")


@pytest.mark.parametrize(
    ("pages", "staff"),
    [
        ([runs(ANN, "2020-01-01"), runs(BOB, "2020-01-10"), runs(ANN, "2020-01-20"), runs(BOB, "2020-01-20")], "AB"),
        ([runs(ANN, "2020-01-01", "co-chief executive"), runs(BOB, "2022-01-01", "co-chief executive")], "AB"),
        ([works(ANN, "2020-01-01", "analyst"), works(BOB, "2022-01-01", "analyst")], "AB"),
        ([runs(ANN, None), runs(BOB, None)], "AB"),
        ([runs(ANN, "2010-01-01"), runs(BOB, "2015-01-01"), runs(ANN, "2020-01-01")], "A"),
        ([runs(ANN, "2010-01-01"), runs(BOB, "2015-01-01"), runs(CY, "2020-01-01")], "C"),
        ([works(ANN, "2010-01-01", "chairwoman"), works(BOB, "2015-01-01", "chairman")], "B"),
        ([works(ANN, "2010-01-01", "chairwoman"), works(BOB, "2015-01-01", "vice chairman")], "AB"),
        ([works(ANN, "2010-01-01"), works(ANN, "2015-01-01", status="former")], ""),
        ([works(ANN, "2010-01-01", status="former"), works(ANN, "2015-01-01")], "A"),
        ([works(ANN, "2015-01-01", "analyst", "former"), works(ANN, "2015-01-01", "treasurer")], "A"),
        ([works(ANN, "2010-01-01"), works(ANN, "2015-01-01", status="negated")], "A"),
    ],
)
def test_who_still_works_there(pages, staff):
    assert "".join(name[0] for name in rows(newsroom(*pages), STAFF)) == staff


def test_a_departure_ends_the_job_although_the_old_title_lingers():
    left = page("left", "2022-09-08", event("Departure", affected=ANN, date="2022-09-07"))
    store = newsroom(runs(ANN, "2020-01-15"), left, runs(ANN, "2022-09-12"))
    assert rows(store, STAFF) == []
    assert posts(store) == [("Ann Marsh", "chief executive", None, "2022-09-07", "departure")]
    store.replace(runs(ANN, "2024-01-01"))
    assert (rows(store, STAFF), len(posts(store))) == (["Ann Marsh"], 2)


def test_leaving_one_of_two_posts_keeps_the_other():
    left = page("left", "2022-01-01", event("Departure", actor=BANK, affected=ANN, matter="CEO"))
    store = newsroom(runs(ANN, "2020-01-15"), works(ANN, "2020-02-01", "chairwoman"), left)
    assert (rows(store, STAFF), rows(store, "?x om:chiefExecutiveOf ?y")) == (["Ann Marsh"], [])


def test_leaving_some_post_long_ago_does_not_end_todays():
    said = (fact(ANN, "worksFor", BANK, "treasurer"), event("Departure", affected=ANN, date="2018"))
    assert rows(newsroom(page("a", "2019-05-01", *said)), STAFF) == ["Ann Marsh"]


def test_a_planned_departure_ends_nothing():
    leaving = page("a", "2022-01-01", event("Departure", "planned", actor=BANK, affected=ANN))
    assert rows(newsroom(works(ANN, "2020-01-15"), leaving), STAFF) == ["Ann Marsh"]


def test_death_ends_homes_jobs_and_marriages_for_good():
    alive = (fact(ANN, "livesIn", LEEDS), fact(ANN, "worksFor", MILL), fact(BOB, "spouseOf", ANN))
    died = page("died", "2021-11-03", event("Death", affected=ANN, date="2021-11-02"))
    store = newsroom(page("a", "2017-07-19", *alive, fact(ANN, "bornIn", LEEDS)), died, page("z", "2023-01-01", *alive))
    assert rows(store, "?x om:livesIn|om:worksFor|om:spouseOf|om:hasEmployee ?y") == []
    assert rows(store, "?x om:bornIn ?y") == ["Ann Marsh"]
    store.replace(dict.fromkeys(died, ()))
    assert rows(store, "?y om:livesIn ?x") == ["Britain", "Leeds"]


def test_an_office_passes_on():
    pages = [
        page(who.label[:2], day, fact(who, "holdsOfficeIn", LEEDS, title))
        for who, day, title in [(ANN, "2016-05-12", "mayor"), (CY, "2017-01-01", "MP"), (BOB, "2024-05-20", "Mayor")]
    ]
    assert rows(newsroom(*pages), "?x om:holdsOfficeIn ?y") == ["Bob Tate", "Cy Young"]


def test_a_users_own_property_can_be_declared_to_end_afterwards(tmp_path):
    def schema(annotation):
        (tmp_path / "own.ttl").write_text(
            "@prefix om: <https://w3id.org/ontomill/core#> . "
            f"<urn:my:audits> a <http://www.w3.org/2002/07/owl#ObjectProperty> {annotation} ."
        )
        return load_schema(Project(ontologies=[tmp_path / "own.ttl"]))

    plain = schema("")
    pages = [
        page(day, day, fact(who, "urn:my:audits", MILL), schema=plain) for who, day in [(ANN, "2019"), (BOB, "2022")]
    ]
    store = newsroom(*pages, schema=plain)
    for annotation, auditors in [("; om:oneHolder true", ["Bob Tate"]), ("", ["Ann Marsh", "Bob Tate"])]:
        store.replace(ontology(schema(annotation)))
        assert rows(store, "?x <urn:my:audits> ?y") == auditors


def test_a_loaded_file_is_not_overruled():

    store = newsroom(works(ANN, "2010-01-01"), works(ANN, "2015-01-01", status="former"))
    store.replace({"urn:staff": turtle(f"<{ANN.iri}> om:worksFor <{BANK.iri}> .")})
    assert rows(store, STAFF) == ["Ann Marsh"]
    store.replace({"urn:staff": []})
    assert rows(store, STAFF) == []
