import json

import pytest

import ontomill
from ontomill.model.errors import InputError
from ontomill.model.project import Site
from ontomill.model.records import Page
from ontomill.wrappers.embedded.site_wrapper import EmbeddedWrapper
from tests.wrappers.embedded.test_items import ld, product

ONTOLOGY = """@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix shop: <https://shop.example/terms#> . @prefix om: <%s> .
shop:Ware a owl:Class .
shop:price a owl:ObjectProperty ; rdfs:range om:Money .
shop:maker a owl:ObjectProperty ; rdfs:range om:Company .
"""
PROJECT = """ontologies: shop.ttl
sites:
  - name: shop
    locale: de_DE
    embedded: Product
    fields: {class: "shop:Ware", name: name, properties: {offers.price: "shop:price", brand: "shop:maker"}}
"""
OFFER = {"@type": "Offer", "price": 1.299, "priceCurrency": "EUR"}
KETTLE = ld(product("Tarn Kettle", brand={"@type": "Brand", "name": "Norvane"}) | {"offers": OFFER})


@pytest.fixture
def shop(tmp_path):
    from ontomill.model.vocabulary import OM

    (tmp_path / "shop.ttl").write_text(ONTOLOGY % OM)
    (tmp_path / "ontomill.yaml").write_text(PROJECT)
    (tmp_path / "kettle.html").write_text(KETTLE)
    return tmp_path


@pytest.mark.slow
def test_a_site_maps_its_items_with_no_examples(shop):
    (shop / "about.html").write_text(ld({"@type": "AboutPage", "name": "Us"}))
    report = ontomill.run([shop / "kettle.html", shop / "about.html"], kb=shop / "kb", project=shop, workers=1)
    assert [problem.message for problem in report.sites["shop"].problems] == [
        "the page's main item is no Product. It has: AboutPage"
    ]
    with ontomill.KnowledgeBase(shop / "kb", read_only=True) as kb:
        rows = kb.query("""SELECT ?name ?value ?unit ?maker { ?ware a shop:Ware ; rdfs:label ?name ;
            shop:price [ om:value ?value ; om:unit ?unit ] ; shop:maker/rdfs:label ?maker }""")
        assert [[term.value for term in row] for row in rows] == [["Tarn Kettle", "1.299", "EUR", "Norvane"]]


def test_embedded_data_needs_a_mapping(shop):
    (shop / "ontomill.yaml").write_text(PROJECT.partition("    fields")[0])
    with pytest.raises(InputError, match="add 'fields' or 'records'"):
        ontomill.run(shop / "kettle.html", kb=shop / "kb", project=shop, workers=1)


def test_records_are_the_items_of_the_type_wherever_they_stand():
    entries = [{"@type": "ListItem", "item": product(name, brand="Norvane")} for name in ("Tarn", "Voss", "Tarn")]
    mapping = {"class": "x", "name": "name", "properties": {"offers.price": "y", "brand.name": "z"}}
    wrapper = EmbeddedWrapper.of(Site.model_validate({"name": "shop", "embedded": "product", "records": mapping}))
    found = wrapper.extract(Page(ld({"@type": "ItemList", "itemListElement": entries})))
    assert found.records == tuple(
        {"name": name, "offers.price": "24", "brand.name": "Norvane"} for name in ("Tarn", "Voss")
    )
    assert not found.warnings


def test_extract_adds_items_only_when_asked(cli, shop):
    assert json.loads(cli("extract", "kettle.html", "--embedded").stdout)["items"][0]["offers"]["price"] == "1.299"
    assert "items" not in json.loads(cli("extract", "kettle.html").stdout)
