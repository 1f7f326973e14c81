import pytest
from lxml import html

from ontomill.wrappers.learning.examples import Example
from ontomill.wrappers.methods.ttp import selection
from ontomill.wrappers.methods.ttp.compilation import from_the_top
from ontomill.wrappers.methods.ttp.traversal import full_pattern
from ontomill.wrappers.page.document import Document, Value
from tests.wrappers.shops import learn, learn_field, page, read_field, read_fields

TTP_METHODS = ["ttp", "ttp-forward", "ttp-backward", "ttp-heuristic"]


def icon_table(**rows):
    row = '<tr><td><center><img alt="{}"></center></td><td>{}</td></tr>'
    return f"<table>{''.join(row.format(*item) for item in rows.items())}</table>"


HOTELS = [
    (icon_table(Lage="Altstadt", Parkmöglichkeiten="Tiefgarage", Küche="Regional"), "Tiefgarage"),
    (icon_table(Parkmöglichkeiten="Im Hof", Lage="Am See"), "Im Hof"),
]


def test_the_icon_table_is_minimised_to_one_predicate():
    rule = learn_field(*HOTELS, method="ttp").fields["x"]
    assert rule.xpath == "descendant::td[preceding-sibling::td[1]/center/img[@alt='Parkmöglichkeiten']]"


@pytest.mark.parametrize("method", TTP_METHODS)
def test_every_search_reads_a_new_icon_table(method):
    unseen = icon_table(Küche="Fisch", Lage="Hafen", Parkmöglichkeiten="Keine")
    assert read_field(learn_field(*HOTELS, method=method), unseen) == ["Keine"]


def test_the_full_pattern_keeps_what_the_examples_share_and_is_brittle():
    body = "<b>This: </b><br><b>{}</b>{}".format
    roots = [Document.of(page(body(*parts))).root for parts in [("one", "<i>more</i>"), ("two", "")]]
    features = full_pattern([Value("", root.xpath("//b[2]")[0]) for root in roots])
    predicates = [feature.predicate for feature in features]
    assert "preceding-sibling::br[1]/preceding-sibling::b[1][normalize-space()='This:']" in predicates
    assert "preceding-sibling::br[1]/preceding-sibling::b[1][not(preceding-sibling::*)]" in predicates
    assert "not(following-sibling::*)" not in predicates
    xpath = from_the_top("b", features) + "/text()"
    assert [root.xpath(xpath) for root in roots] == [["one"], ["two"]]
    assert Document.of(page("<hr>" + body("three", ""))).root.xpath(xpath) == []


def test_the_cursors_pass_over_a_gap():
    plain, padded = "<h2>Price</h2><p>{}</p>", "<h2>Price</h2><hr><p>{}</p>"
    wrapper = learn_field(("<p>a</p>" + plain.format(5), "5"), ("<p>b</p>" + padded.format(6), "6"), method="ttp")
    assert wrapper.fields["x"].xpath == "descendant::p[preceding-sibling::h2]"


@pytest.mark.parametrize(
    ("strategy", "expected"),
    [
        (selection.biased, ["near", "middle"]),
        (selection.forward, ["far"]),
        (selection.backward, ["middle", "near"]),
        (selection.heuristic, ["weak", "near", "middle"]),
    ],
)
def test_each_search_selects_in_its_own_way(strategy, expected):
    negatives_left_by = {"idle": 0b1111, "weak": 0b0111, "near": 0b0011, "middle": 0b1100, "far": 0b0000}
    assert strategy(list(negatives_left_by), negatives_left_by.get, 0b1111) == expected


@pytest.mark.parametrize("method", TTP_METHODS)
@pytest.mark.parametrize(
    "body",
    [
        '<table class="a"><tr><td>{}</td></tr></table><table class="b"><tr><td>other</td></tr></table>',
        "<div><table><tr><td>Price</td></tr></table><p>{}</p></div><div><table><tr><td id=t>Tax</td></tr></table><p>o",
    ],
)
def test_the_xpath_survives_the_tbody_that_a_browser_adds(method, body):
    xpath = learn_field((body.format("one"), "one"), (body.format("two"), "two"), method=method).fields["x"].xpath
    in_browser = body.format("three").replace("<tr>", "<tbody><tr>").replace("</tr>", "</tr></tbody>")
    assert [node.text for node in html.document_fromstring(in_browser).xpath(xpath)] == ["three"]


@pytest.mark.parametrize("method", ["auto", "ttp"])
def test_a_caption_with_both_kinds_of_quote(method):
    body = """<p><b>Tom's 5" size:</b><i>{}</i></p><p><b>Other:</b><i>no</i></p>""".format
    assert read_field(learn_field((body("big"), "big"), method=method), body("small")) == ["small"]


@pytest.mark.parametrize("method", ["plr", "auto"])
def test_plr_cuts_a_time_out_of_a_dateline(method):
    wrapper = learn_field(("<p>[毎日新聞３月１日]（2002-03-01-11:06）</p>", "2002-03-01-11:06"), method=method)
    assert read_field(wrapper, "<p>[毎日新聞４月９日]（2002-04-09-08:30）</p>") == ["2002-04-09-08:30"]


@pytest.mark.parametrize("method", ["plr", "auto"])
def test_plr_cuts_two_fields_out_of_one_text(method):
    labels = {"publisher": "Knopf", "date": "May 25, 2010"}
    wrapper = learn([Example(page("<li>Knopf; First edition (May 25, 2010)</li>"), labels)], method)
    found = read_fields(wrapper, page("<li>Faber and Faber; Reprint (June 1, 1999)</li>"))
    assert found == {"publisher": ["Faber and Faber"], "date": ["June 1, 1999"]}
