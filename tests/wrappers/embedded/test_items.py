import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.model.records import Page
from ontomill.wrappers.embedded.items import read_embedded
from ontomill.wrappers.page.document import Document

URL = "https://shop.example/p/tarn-kettle"


def ld(data):
    return f'<script type="application/ld+json">{data if isinstance(data, str) else json.dumps(data)}</script>'


def read(body, head="", lang="", url=URL, locale=None):
    html = f'<html lang="{lang}"><head>{head}</head><body>{body}</body></html>'
    return read_embedded(Document.of(Page(html, url=url)), locale)


def product(name, price="24", **more):
    return {"@type": "Product", "name": name, "offers": {"@type": "Offer", "price": price}, **more}


def test_the_four_syntaxes_give_one_shape():
    offer = {"@type": "Offer", "price": "24.5", "priceCurrency": "EUR", "availability": "InStock"}
    expected = {"@type": "Product", "name": "Tarn & Co", "image": "https://shop.example/k.jpg", "offers": offer}
    json_ld = ld(
        {
            "@context": "https://schema.org",
            "@type": "http://schema.org/product",
            "schema:name": "Tarn &amp; Co",
            "image": ["/k.jpg", None],
            "offers": offer | {"price": 24.50, "availability": "https://schema.org/InStock"},
        }
    )
    microdata = """<div itemscope itemtype="https://schema.org/Product"><b itemprop="name">Tarn &amp; Co</b>
        <img itemprop="image" src="/k.jpg"><p itemprop="offers" itemscope itemtype="https://schema.org/Offer"
        itemref="stock"><span itemprop="price"><del>30,00 €</del> 24,50 €</span></p></div>
        <link id="stock" itemprop="availability" href="https://schema.org/InStock">"""
    rdfa = """<div vocab="https://schema.org/" typeof="Product"><b property="name">Tarn &amp; Co</b>
        <img property="image" src="/k.jpg"><p property="offers" typeof="Offer">
        <span property="schema:price" content="24.50">€</span><meta property="priceCurrency" content="EUR">
        <link property="availability" href="https://schema.org/InStock"></p></div>"""
    tags = {"og:type": "product", "og:title": "Tarn &amp; Co", "og:image": "/k.jpg", "og:availability": "in stock"}
    tags |= {"product:price:amount": "24,50", "product:price:currency": "EUR"}
    opengraph = "".join(f'<meta property="{name}" content="{value}">' for name, value in tags.items())
    for body in (json_ld, microdata, rdfa, opengraph, opengraph + microdata + json_ld):
        assert read(body).items == (expected,)


def test_references_are_resolved_and_a_circle_ends():
    graph = [
        {"@type": "WebPage", "@id": "#page", "mainEntity": {"@id": "#kettle"}},
        {"@type": "Product", "@id": "#kettle", "brand": {"@id": "#maker"}, "mainEntityOfPage": {"@id": "#page"}},
    ]
    main = read(ld({"@graph": graph}) + ld({"@type": "Brand", "@id": "#maker", "name": "Norvane"})).items[0]
    assert (main["@type"], main["brand"]["name"]) == ("Product", "Norvane")


def test_items_that_all_name_each_other_stay_small():
    ids = [{"@id": f"#{number}"} for number in range(40)]
    items = read(ld([{"@type": "Person", "knows": ids, **one} for one in ids])).items
    assert len(items) == 40
    assert len(json.dumps(items)) < 5_000_000


@pytest.mark.parametrize(
    ("body", "head"),
    [
        (ld(product("Voss Grinder", "310")) + ld(product("Tarn Kettle")) + "<h1>Tarn Kettle</h1>", ""),
        (ld([product("Voss Grinder", "310", url="/p/voss"), product("Tarn Kettle", url=URL + "?utm_source=x")]), ""),
        (
            ld({"@type": "Organization", "name": "Shop"})
            + ld({"@type": "ItemPage", "mainEntity": product("Tarn Kettle")}),
            "",
        ),
        (
            """<div class="related"><div itemscope itemtype="http://schema.org/Product"><a href="/p/voss"
            itemprop="name">Voss Grinder</a><i itemprop="price">310</i><i itemprop="sku">V-310</i></div></div>""",
            '<meta property="og:title" content="Tarn Kettle"><meta property="og:price:amount" content="24">',
        ),
    ],
)
def test_the_main_item_comes_first_and_takes_nothing_from_a_teaser(body, head):
    main = read(body, head).items[0]
    assert (main["name"], main["offers"]["price"], main.get("sku")) == ("Tarn Kettle", "24", None)


@pytest.mark.parametrize(
    ("written", "currency", "lang", "price"),
    [
        ("1.299,00 €", "", "", "1299"),
        ("1 299,90", "PLN", "pl", "1299.9"),
        ("$1,299.50", "", "en", "1299.5"),
        ("CHF 1'299.–", "", "de", "1299"),
        ("₹1,29,900", "", "en", "129900"),
        ("1.299", "EUR", "de", "1299"),
        ("1.299", "USD", "en", "1.299"),
        ("1,299", "MXN", "es", "1299"),
        ("19.990", "CLP", "en", "19990"),
        ("12.500", "KWD", "", "12.5"),
        ("1,234.567", "KWD", "", "1234.567"),
        ("1.299", "", "", "1299"),
        (1.299, "EUR", "de", "1.299"),
        ("0.299", "EUR", "de", "0.299"),
        ("67.8400", "EUR", "pt", "67.84"),
        ({"value": 12}, "", "", "12"),
        ("Free", "", "en", "0"),
    ],
)
def test_prices_are_read_as_their_locale_writes_them(written, currency, lang, price):
    offer = {"@type": "Offer", "price": written, "priceCurrency": currency}
    assert read(ld({"@type": "Product", "offers": offer}), lang=lang).items[0]["offers"]["price"] == price


@pytest.mark.parametrize("written", ["1 Season", "Call us", "-5"])
def test_what_is_no_price_is_left_out_and_reported(written):
    found = read(ld(product("Tarn Kettle", written)))
    assert found.items[0]["offers"] == {"@type": "Offer"}
    assert written in found.warnings[0].message


def test_a_price_is_moved_to_where_it_belongs():
    specifications = [{"price": 30, "priceType": "https://schema.org/ListPrice"}, {"price": 24}]
    for body in (
        ld({"@type": "Product", "price": "24"}),
        ld({"@type": "Product", "offers": {"@type": "Offer", "priceSpecification": specifications}}),
        ld({"@type": "ProductGroup", "hasVariant": [product("Tarn Kettle, red")]}),
        ld({"@type": "Offer", "price": 24, "itemOffered": {"@type": "Product", "name": "Tarn Kettle"}}),
        ld({"@type": "Product", "name": "Tarn Kettle"}) + '<b itemprop="price">24</b>',
        ld(product("Tarn Kettle", "0.00")) + '<meta property="og:price:amount" content="24">',
    ):
        assert read(body).items[0]["offers"]["price"] == "24", body
    assert read(ld(product("Tarn", "10 - 20"))).items[0]["offers"] == {
        "@type": "Offer",
        "lowPrice": "10",
        "highPrice": "20",
    }


@pytest.mark.parametrize(
    "broken",
    [
        '{"@type": "Product", "name": "Tarn", "offers": {"price": "24",},};',
        '//<![CDATA[\n{"@type": "Product", "name": "Tarn", /* net */ "offers": {"price": 24}}\n//]]>',
        '{"@type": "Product", "description": "A 5" spout,\nand \\d", "name": "Tarn" "offers": {"price": 24,00, "a": }',
        "{'@type': 'Product', name: 'Tarn', offers: {price: 24}}",
        '{"@type": "WebSite"}{"@type": "Product", "name": "Tarn", "offers": {"price": 24}}',
        "{&quot;@type&quot;:&quot;Product&quot;,&quot;name&quot;:&quot;Tarn&quot;,&quot;price&quot;:24}",
    ],
)
def test_broken_json_is_mended(broken):
    main = read(ld(broken)).items[0]
    assert (main["name"], main["offers"]["price"]) == ("Tarn", "24")


def test_json_beyond_mending_costs_only_itself():
    found = read(ld("[" * 5000) + ld(product("Tarn Kettle")))
    assert [item["name"] for item in found.items] == ["Tarn Kettle"]
    assert "JSON-LD" in found.warnings[0].message


@pytest.mark.parametrize(
    ("body", "codes"),
    [
        ("<p>Product code: TK-204</p>", {"sku": "TK-204"}),
        ("<dl><dt>Art.-Nr.</dt><dd>00417</dd></dl>", {"sku": "00417"}),
        ('<script>track({"sku": "TK-204"})</script>', {"sku": "TK-204"}),
        ('<script>track([{"sku": "TK-204"}, {"sku": "VG-310"}])</script>', {}),
        ('<div class="similar"><a href="/p/voss">Voss Grinder</a> <p>SKU: VG-310</p></div>', {}),
        ("<p>Advert: 7203311</p>", {"productID": "7203311"}),
    ],
)
def test_a_missing_code_is_taken_from_the_page_if_it_has_no_rival(body, codes):
    main = read(ld(product("Tarn Kettle")) + body, url=URL + "/7203311").items[0]
    assert {name: main[name] for name in ("sku", "productID") if name in main} == codes


KEYS = "@type @id @graph @value name url price offers sku mainEntity itemOffered hasVariant priceSpecification"
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=6) | st.sampled_from(["Product", "Offer", "#a", "1,5"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5),
    max_leaves=20,
)


@given(st.dictionaries(st.sampled_from(KEYS.split()), ANY_JSON), st.sampled_from(["Product", "Offer"]))
def test_any_json_gives_items_that_can_be_printed(data, kind):
    found = read(ld(data) + ld(data | {"@type": kind}) + '<meta property="og:price:amount" content="2">')
    assert json.dumps(found.items, allow_nan=False, ensure_ascii=False).encode()
