import csv
import io
import re
from collections import Counter
from datetime import date
from pathlib import Path

import pyoxigraph as ox
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ontomill.web
from ontomill.batch.report import Fill, Problem, RunReport, SiteReport, save_report
from ontomill.kb.analysis.coverage import Period
from ontomill.kb.store.store import Store
from ontomill.web.charts import timeline_of
from tests.web.showroom import follow, texts, tree

pytestmark = pytest.mark.slow

PAGES = ["/", "/events", "/facts", "/search", "/classes", "/query", "/label", "/rules", "/runs"]
TURBINES = "Wexmoor Energy buys a German turbine maker"


def search(client, **parameters):
    return tree(client.get("/search", params=parameters))


def headlines(root):
    return texts(root, "//ol[@class='hits']/li/a")


def entity_page(client, name):
    return follow(client, search(client, words=name), f"//aside//a[.='{name}']")


def load(kb, turtle):
    prefixes = {"": "urn:x:", "rdfs": "http://www.w3.org/2000/01/rdf-schema#", "om": "https://w3id.org/ontomill/core#"}
    declared = "".join(f"@prefix {name}: <{iri}> ." for name, iri in prefixes.items())
    with Store(kb) as store:
        store.replace({"urn:graph": [quad.triple for quad in ox.parse(declared + turtle, ox.RdfFormat.TURTLE)]})


def test_every_link_within_two_steps_leads_to_a_page(reader):
    seen, level = set(PAGES), PAGES
    for _ in range(3):
        roots = [tree(reader.get(path)) for path in level]
        found = {link for root in roots for link in root.xpath("//@href | //@src") if link.startswith("/")}
        level = sorted(link for link in found - seen if not link.startswith("/_/") and "download=" not in link)[::2]
        seen |= found
    assert len(seen) > 200
    assert all(reader.get(path).is_success for path in seen if path.startswith("/_/static") or "download=csv" in path)


def test_the_workbench_loads_nothing_from_elsewhere():
    folder = Path(ontomill.web.__file__).parent
    sources = [
        path.read_text(encoding="utf-8") for name in ("static", "templates") for path in (folder / name).rglob("*.*")
    ]
    assert set(re.findall(r"https?://[\w./]+", "".join(sources))) == {"http://www.w3.org/2000/svg"}


@pytest.mark.parametrize(
    ("path", "advice"),
    [
        ("/", "ontomill run PAGES"),
        ("/search", "ontomill run PAGES"),
        ("/classes", "ontomill run PAGES"),
        ("/runs", "No run yet"),
        ("/label", "Save a few pages"),
    ],
)
def test_an_empty_knowledge_base_says_what_to_do(open_client, path, advice):
    assert advice in tree(open_client().get(path)).text_content()


@pytest.mark.parametrize(
    ("path", "status", "message"),
    [
        ("/nowhere", 404, "no page at this address"),
        ("/entity", 400, "'iri'"),
        ("/entity?iri=not an iri", 404, "Nothing is known"),
        ("/document?iri=urn:none", 404, "no document"),
        ("/search?since=soon", 400, "YYYY-MM-DD"),
        ("/search?entity=Halden Bnak", 400, "Did you mean"),
        ("/search?page=0", 400, "'page'"),
        ("/why?subject=Halden Bank&predicate=om:basedIn&object=Munich", 404, "not a fact here"),
        ("/query?query=SELECT {", 400, "not valid SPARQL"),
        ("/rules?rule=work-for", 400, "works-for"),
        ("/label?pages=none/*", 404, "No saved page matches"),
    ],
)
def test_mistakes_are_explained_in_a_page(reader, path, status, message):
    assert message in texts(tree(reader.get(path), status), "//main")[0]


def test_search_by_words_entity_class_relation_and_date(reader):
    assert headlines(search(reader, words="gearboxes")) == [TURBINES]
    assert texts(search(reader, words="gearboxes"), "//mark") == ["gearboxes"]
    assert headlines(search(reader, entity="Munich")) == [TURBINES]
    assert headlines(search(reader, **{"class": "om:Acquisition"})) == [TURBINES]
    assert headlines(search(reader, relation="om:basedIn", target="Germany")) == [TURBINES]
    assert headlines(search(reader, since="2026-03-05", until="2026-03-05")) == [TURBINES]
    assert "Nothing matches" in search(reader, words="gearboxes", until="2020").text_content()


def test_a_phrase_is_read_as_filters(reader):
    root = search(reader, words="articles about organizations based in Germany")
    assert headlines(root) == [TURBINES]
    assert texts(root, "//a[@class='chip']") == ["class organization ×", "relation based in ×", "to Germany ×"]


def test_long_lists_go_on(open_client, tmp_path):
    load(tmp_path / "kb", "".join(f":d{n} a om:Document ; om:mentions :e{n} . :e{n} a :Thing ." for n in range(25)))
    client = open_client()
    first = search(client, **{"class": "urn:x:Thing"})
    assert (len(headlines(first)), len(headlines(follow(client, first, "//a[@rel='next']")))) == (20, 5)
    assert len(follow(client, first, "//a[.='More entities']").xpath("//main//li")) == 25


def test_a_page_says_when_it_has_ranked_only_some(open_client, tmp_path, monkeypatch):
    monkeypatch.setattr("ontomill.web.views.search._MOST_RANKED", 30)
    load(
        tmp_path / "kb",
        "".join(f':d{n} a om:Document ; om:title "Figs" ; om:mentions :e{n} . :e{n} a :Thing .' for n in range(150)),
    )
    client = open_client()
    first = search(client, words="figs")
    assert texts(first, "//h2[@id='documents']")[0].startswith("More than 30 documents")
    assert len(headlines(follow(client, first, "//a[@rel='next']"))) == 10
    for whole in (follow(client, first, "//a[.='Count and rank all']"), search(client, words="figs", page=3)):
        assert texts(whole, "//h2[@id='documents']")[0].startswith("150 documents")
    members = tree(client.get("/entities", params={"class": "urn:x:Thing"}))
    second = follow(client, follow(client, members, "//a[.='Rank all']"), "//a[@rel='next']")
    assert len(second.xpath("//main//li")) == 50 and not second.xpath("//a[.='Rank all']")


def test_an_entity_has_its_facts_chart_and_neighbours(reader):
    root = entity_page(reader, "Halden Bank")
    facts = texts(root, "//ul[@class='facts']/li")
    assert {"headquartered in Leeds why?", "based in United Kingdom inferred why?"} <= set(facts)
    bar = root.xpath("//figure[@class='bars']//a")[0]
    assert len(headlines(follow(reader, bar, "."))) == int(bar.get("title").split()[-2])
    assert texts(follow(reader, root, "//svg[@class='neighbourhood']/a[starts-with(title, 'Leeds')]"), "//h1") == [
        "Leeds"
    ]


def test_a_proof_leads_to_both_the_sentence_and_the_field(reader):
    root = follow(reader, entity_page(reader, "Halden Bank"), "//li[.//a='United Kingdom']/a[@class='why']")
    assert "field “office”" in " ".join(texts(root, "//figcaption"))
    [sentence] = texts(root, "//blockquote[contains(., 'headquartered')]")
    article = follow(reader, root, "//figure[contains(blockquote, 'headquartered')]//a")
    assert "".join(article.xpath("//*[@class='cited']//text()")) == sentence


def test_an_article_has_its_mentions_and_its_facts_beside_them(reader):
    root = follow(reader, search(reader, words="gearboxes"), "//ol[@class='hits']/li/a")
    [passage] = root.xpath("//div[@class='passage'][contains(., 'gearboxes')]")
    assert "Munich" in texts(passage, ".//a[@class='mention location']")
    assert "Lindqvist Turbines based in Munich" in texts(passage, ".//*[@class='said']")
    assert "negated" in texts(root, "//div[@class='passage'][contains(., 'denied')]//*[contains(@class, 'tag')]")


def test_the_class_tree_counts_members_and_survives_cycles(open_client, tmp_path):
    classes = ":Owl rdfs:subClassOf :Bird, :Hunter . :Bird rdfs:subClassOf :Fowl . :Fowl rdfs:subClassOf :Bird ."
    load(tmp_path / "kb", f"{classes} :a a :Owl . :b a :Bird .")
    root = tree(open_client().get("/classes"))
    rows = ["urn:x:Bird 2", "urn:x:Fowl 2", "urn:x:Hunter 1", "urn:x:Owl 1"]
    assert sorted(texts(root, "//div[@class='class']")) == rows
    assert texts(root, "//li//li//a") == ["urn:x:Owl"]


def test_a_pages_text_stays_text(open_client, tmp_path):
    name = '=1+1 <script>run()</script> "><img src=x>'
    load(tmp_path / "kb", f":a a om:Person ; rdfs:label {ox.Literal(name)} ; :knows :b ; :size -2 .")
    client, query = open_client(), "SELECT ?name ?size { ?a rdfs:label ?name ; <urn:x:size> ?size }"
    pages = ["/", "/search?words=script", "/entity?iri=urn:x:a", "/entity?iri=urn:x:b", f"/query?query={query}"]
    for path in [*pages, "/why?subject=urn:x:a&predicate=urn:x:knows&object=urn:x:b"]:
        root = tree(client.get(path))
        assert name in root.text_content()
        assert not root.xpath("//main//script | //main//img")
    download = client.get(f"/_/download?format=csv&query={query}")
    assert list(csv.reader(io.StringIO(download.content.decode("utf-8-sig")))) == [["name", "size"], [f"'{name}", "-2"]]


def test_every_example_query_has_results_and_downloads(reader):
    examples = tree(reader.get("/query")).xpath("//ul[@class='examples']//a")
    assert "Who works for which organisation, and which sentence says so?" in [link.text for link in examples]
    for example in examples:
        root = follow(reader, example, ".")
        rows = len(root.xpath("//tbody/tr"))
        assert rows == len(reader.get(root.xpath("//a[.='JSON']/@href")[0]).json()["results"]["bindings"]) > 0


def test_query_results_link_to_entities_and_can_leave_out_inference(reader):
    query = 'SELECT ?place { [] rdfs:label "Halden Bank" ; om:basedIn ?place . ?place a om:Country }'
    assert texts(follow(reader, tree(reader.get("/query", params={"query": query})), "//td/a"), "//h1") == [
        "United Kingdom"
    ]
    assert "nothing matches" in reader.get("/query", params={"query": query, "stated": True}).text


def test_the_report_puts_a_site_that_may_have_changed_first(open_client, tmp_path):
    client = open_client()
    changed = SiteReport(read=4, new=4, warnings=Counter(price=3), fields={"price": Fill(1, 4)})
    changed.problems.append(Problem("cars/2.html", "warning", "the value is no price", "price"))
    (tmp_path / "kb" / "runs").mkdir()
    sites = {"news": SiteReport(read=9, new=9), "old": SiteReport(read=5, unchanged=5), "cars": changed}
    save_report(RunReport(sites=sites), tmp_path / "kb")
    root = tree(client.get("/runs"))
    assert texts(root, "//tbody/tr[1]/*[position() < 3]") == [
        *("cars", "May have changed", "news", "Healthy", "old", "Nothing new")
    ]
    assert all(words in texts(root, "//tbody")[0] for words in ("price 1/4", "cars/2.html", "the value is no price"))


@given(
    st.dictionaries(
        st.dates(date(1, 1, 1), date(2030, 1, 1)) | st.dates(date(2024, 1, 1), date(2024, 4, 1)), st.integers(1, 9)
    )
)
def test_a_timeline_counts_every_document_once(counts):
    timeline = timeline_of([Period("", 2, 2), *(Period(day.isoformat(), n, n) for day, n in counts.items())])
    assert timeline.total == sum(counts.values()) + 2
