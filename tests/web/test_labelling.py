import json
import time
from contextlib import closing

import pytest

from ontomill.kb.store.store import Store
from ontomill.model.project import load_project
from ontomill.model.schema import load_schema
from ontomill.sources.crawl.archive import Archive
from ontomill.sources.crawl.fetcher import Response
from ontomill.wrappers.wrapper import load_wrapper
from tests.web.showroom import CARS, car_page, list_page, texts, tree, write_cars

MARKS = {"model": [{"text": "Arrow Coupé"}], "price": [{"text": "£9,970"}]}
LABELS = {"pattern": "cars/*", "pages": {"cars/0.html": {"fields": MARKS}}}
MEANING = {"item_class": "new:used car", "name": ["model"], "properties": {"price": "new:amount of money"}}


@pytest.fixture
def client(open_client, tmp_path):
    write_cars(tmp_path)
    return open_client()


def save(client, **site):
    return client.post("/_/label/save", json=LABELS | {"site": {"name": "cars", "fields": MEANING} | site})


def test_found_values_name_their_nodes_in_the_frame(client):
    found = client.post("/_/label/find?page=cars/1.html", json=LABELS).json()["fields"]
    frame = tree(client.get("/_/label/frame?page=cars/1.html"))
    assert texts(frame, f"//*[@data-node={found['model'][0]['node']}]") == ["Brisk Estate"]
    assert texts(frame, f"//*[@data-node={found['price'][0]['node']}]") == ["Price: £14,200"]
    assert found["price"][0]["text"] == "£14,200"


def test_a_click_tells_equal_texts_apart_and_can_take_an_address(client, tmp_path):
    page = '<p class="was">{}</p><p class="now">{}</p><a href="/{}">More</a>'
    (tmp_path / "cars/0.html").write_text(page.format("£5", "£5", "a"), encoding="utf-8-sig")
    (tmp_path / "cars/1.html").write_text(page.format("£9", "£7", "b"), encoding="utf-8-sig")
    price, link = tree(client.get("/_/label/frame?page=cars/0.html")).xpath("(//p[2] | //a)/@data-node")
    marks = {"price": [{"text": "£5", "node": price}], "link": [{"text": "/a", "node": link, "attribute": "href"}]}
    labels = LABELS | {"pages": {"cars/0.html": {"fields": marks}}}
    found = client.post("/_/label/find?page=cars/1.html", json=labels).json()["fields"]
    assert (found["price"][0]["text"], found["link"][0]["text"]) == ("£7", "/b")


def test_the_most_doubtful_page_comes_first(client, tmp_path):
    odd = car_page("Dart Saloon", "£1", "York", 1).replace("£1", "Ask the dealer, who will gladly tell you")
    (tmp_path / "cars/3.html").write_text(odd, encoding="utf-8")
    first, *others = client.post("/_/label/survey", json=LABELS).json()
    assert (first["page"], bool(first["doubts"])) == ("cars/3.html", True)
    assert [result["fields"]["price"] for result in others] == [[price] for _, price, _, _ in CARS]


def test_a_value_that_is_not_on_the_page_is_named_with_the_nearest(client):
    labels = LABELS | {"pages": {"cars/0.html": {"fields": {"model": [{"text": "Arrow Cope"}]}}}}
    response = client.post("/_/label/find?page=cars/0.html", json=labels)
    assert response.status_code == 400
    assert all(words in response.text for words in ("'model'", "cars/0.html", "Arrow Coupé"))


def test_a_proposed_list_is_learned_for_other_pages(client, tmp_path):
    (tmp_path / "cars/0.html").write_text(list_page(CARS), encoding="utf-8")
    (tmp_path / "cars/1.html").write_text(list_page(CARS[:0:-1]), encoding="utf-8")
    proposal = client.get("/_/label/lists?page=cars/0.html").json()[0]
    assert proposal["columns"] == ["model", "price", "town"]
    labels = LABELS | {"pages": {"cars/0.html": {"records": proposal["records"]}}}
    records = client.post("/_/label/find?page=cars/1.html", json=labels).json()["records"]
    assert [record["town"][0]["text"] for record in records] == ["Bristol", "Munich"]


def test_saving_makes_the_project_with_its_new_terms_and_can_be_repeated(client, tmp_path):
    assert save(client, locale="en_GB").json()["wrapper"] == "wrappers/cars.json"
    files = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    assert save(client, locale="en_GB").json()["wrapper"] == "wrappers/cars.json"
    assert files == {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    project = load_project(tmp_path)
    [site], schema = project.sites, load_schema(project)
    assert (site.pages, site.locale, site.fields.item_class) == (("cars/*",), "en_GB", "my:UsedCar")
    assert schema.ranges(schema.resolve_property(site.fields.properties["price"])) == [schema.resolve_class("om:Money")]
    assert load_wrapper(site.wrapper).field_names == ("model", "price")
    setup = json.loads(tree(client.get("/label?pages=cars/*")).get_element_by_id("setup").text)
    assert setup["meanings"]["fields"]["properties"] == {"price": "my:price"}


def test_a_new_site_goes_before_a_catch_all_and_spares_a_hand_written_wrapper(client, tmp_path):
    (tmp_path / "wrappers").mkdir()
    (tmp_path / "wrappers/cars.json").write_text("mine")
    (tmp_path / "ontomill.yaml").write_text("sites:\n  - name: all  # whatever is left\n")
    assert save(client).json()["wrapper"] == "wrappers/cars-2.json"
    assert [site.name for site in load_project(tmp_path).sites] == ["cars", "all"]
    assert "# whatever is left" in (tmp_path / "ontomill.yaml").read_text()
    assert (tmp_path / "wrappers/cars.json").read_text() == "mine"


@pytest.mark.parametrize(
    ("site", "cause"),
    [
        ({"locale": "British"}, "en_GB"),
        ({"fields": {"item_class": "om:Company", "properties": {"price": "om:bornIn"}}}, "om:Person"),
        ({"fields": MEANING | {"item_class": "new:?"}}, "Use letters"),
        ({"name": "elsewhere"}, "would not belong"),
    ],
)
def test_a_mapping_that_a_run_would_refuse_leaves_no_file(client, tmp_path, site, cause):
    written = "sites:\n  - {name: elsewhere, hosts: other.example}\n"
    (tmp_path / "ontomill.yaml").write_text(written)
    response = save(client, **site)
    assert (response.status_code, cause in response.text) == (400, True), response.text
    assert [*tmp_path.glob("*.*"), *tmp_path.glob("wrappers/*")] == [tmp_path / "ontomill.yaml"]
    assert (tmp_path / "ontomill.yaml").read_text() == written


def test_archived_pages_are_offered_in_their_latest_version(client, tmp_path):
    url, headers = "https://cars.example/used/2026/1", {"content-type": "text/html; charset=utf-8"}
    for car in CARS[:2]:
        with closing(Archive(tmp_path / "kb" / "archive")) as archive:
            archive.keep(url, Response(url, 200, headers, car_page(*car).encode(), "2026-01-01T00:00:00+00:00"), True)
    assert texts(tree(client.get("/label")), "//main//li/a/b") == ["cars/*", "https://cars.example/used/*"]
    assert "Brisk Estate" in client.get("/_/label/frame", params={"page": url}).text


def test_a_run_says_so_when_another_holds_the_knowledge_base(client, tmp_path):
    with Store(tmp_path / "kb"):
        assert client.post("/_/run", json={"pattern": "cars/*"}).status_code == 204
        assert "A run is under way" in client.post("/_/run", json={"pattern": "cars/*"}).text
        while client.get("/_/run").json()["is_running"]:
            time.sleep(0.1)
    assert "being written by another process" in texts(tree(client.get("/runs")), "//*[@role='alert']")[0]


def test_a_run_is_refused_with_no_saved_pages_or_with_another_project(open_client, news):
    assert "nothing to read" in open_client().post("/_/run", json={}).text
    assert "--project" in open_client(news / "kb").post("/_/run", json={"pattern": "cars/*"}).text
