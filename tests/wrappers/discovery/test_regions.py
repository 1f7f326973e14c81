from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml.html import tostring

from ontomill.formats.html import parse_html
from ontomill.model.errors import PageError
from ontomill.wrappers.discovery import outline
from ontomill.wrappers.discovery.alignment import align
from ontomill.wrappers.discovery.lists.iepad import maximal_repeats
from ontomill.wrappers.discovery.regions import discover_regions

PARTS = [("Oak table", "$120"), ("Pine shelf", "$45"), ("Steel lamp", "$45"), ("Wool rug", "$80"), ("Bench", "$99")]
MENU = "<nav><ul>" + "".join(f"<li><a href=/{n}>Department number {n}</a>" for n in range(30)) + "</ul></nav>"

both_methods = pytest.mark.parametrize("method", ["mdr", "iepad"])


def main_region(body, method="mdr"):
    return discover_regions(parse_html(f"<body>{MENU}<h1>Furniture</h1>{body}<footer>Contact us</footer>"), method)[0]


def rows(region):
    return [tuple(value.text for value in record.cells.values()) for record in region.records]


def each(template, parts=PARTS):
    return "".join(template.format(*part) for part in parts)


CARD = "<div class=card><h3>{}</h3><span class=price>{}</span></div>"
LAYOUTS = {
    "cards": f"<div>{each(CARD)}</div>",
    "table": f"<table><tr><th>Name<th>Price{each('<tr><td>{}<td>{}')}</table>",
    "siblings": f"<dl>{each('<dt>{}<dd>{}')}</dl>",
    "loose text": f"<div>{each('<span>{}</span> {}<br>')}</div>",
    "advert": f"<div>{each(CARD, PARTS[:3])}<p>Sale!</p>{each(CARD, PARTS[3:])}</div>",
    "grid": "".join(f"<div class=row>{each(CARD, PARTS[start : start + 2])}</div>" for start in (0, 2, 4)),
}


@both_methods
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_main_list_comes_first(layout, method):
    region = main_region(LAYOUTS[layout], method)
    assert rows(region) == PARTS
    assert [record.text for record in region.records] == [" ".join(part) for part in PARTS]


def test_a_row_of_names_above_a_row_of_prices():
    bands = (f"<tr>{each('<td>{0}', band)}<tr>{each('<td>{1}', band)}" for band in (PARTS[:3], PARTS[3:]))
    assert rows(main_region(f"<table>{''.join(bands)}</table>")) == PARTS


@both_methods
def test_a_record_of_siblings_may_lack_one(method):
    notes = ["<p>Back soon</p>" if name != "Wool rug" else "" for name, _ in PARTS]
    body = "".join(f"<h3>{name}</h3><div>{price}</div>{note}" for (name, price), note in zip(PARTS, notes, strict=True))
    assert [row[:2] for row in rows(main_region(f"<section>{body}</section>", method))] == PARTS


def test_an_empty_table_cell_leaves_its_neighbours_in_place():
    table = "<table><tr><th>Name<th>Wood<th>Finish<tr><td>Table<td>oak<td>wax"
    table += "<tr><td>Lamp<td><td>paint<tr><td>Bed<td>ash<td>oil"
    cells = main_region(table).records[1].cells
    assert {name: value.text for name, value in cells.items()} == {"name": "Lamp", "finish": "paint"}


def test_labels_name_and_align_their_values():
    items = [
        "<b>Width:</b> 80 cm <b>Height:</b> 75 cm",
        "<b>Height:</b> 40 cm",
        "<b>Width:</b> 30 cm <b>Height:</b> 1 m",
    ]
    region = main_region("<ul>" + each("<li><h3>{}</h3><p>{}</p>", zip(dict(PARTS), items, strict=False)) + "</ul>")
    assert [column.name for column in region.columns] == ["title", "width", "height"]
    assert region.records[1].cells["height"].text == "40 cm"


def test_marked_search_terms_do_not_split_a_value():
    hits = [("An <b>oak</b> table", 1), ("<b>Oak</b> and <b>oak</b> veneer", 2), ("Pine shelf", 3)]
    region = main_region("<ol>" + each("<li><h3><a href=/item/{1}>{0}</a></h3><i>In stock</i></li>", hits) + "</ol>")
    assert [row[:2] for row in rows(region)][:2] == [("An oak table", "/item/1"), ("Oak and oak veneer", "/item/2")]


def test_records_and_cells_have_their_nodes():
    record = main_region(LAYOUTS["siblings"]).records[0]
    assert [node.tag for node in record.nodes] == ["dt", "dd"]
    assert tuple(value.node for value in record.cells.values()) == record.nodes


@both_methods
@given(present=st.lists(st.tuples(st.booleans(), st.booleans()), min_size=4, max_size=10))
def test_optional_values_keep_their_columns(method, present):
    wanted = [
        {"title": f"Item number {n}", "maker": f"Maker {n}"}
        | ({"colour": f"Shade {n}"} if has_colour else {})
        | {"price": f"${n}"}
        | ({"note": f"Only {n} left"} if has_note else {})
        for n, (has_colour, has_note) in enumerate(present)
    ]
    body = "".join("<li class=item>" + each("<p class={}>{}</p>", record.items()) for record in wanted)
    region = main_region(f"<ul>{body}</ul>", method)
    assert [{name: value.text for name, value in record.cells.items()} for record in region.records] == wanted


MARKUP = [
    "<div>",
    "</div>",
    "<li>",
    "<tr>",
    "<td>",
    "<b>",
    "</b>",
    "<br>",
    "<img src=a>",
    "<a href=b>",
    "</a>",
    "x ",
    "7 ",
]


@both_methods
@given(pieces=st.lists(st.lists(st.sampled_from(MARKUP), max_size=8), max_size=5), times=st.integers(1, 4))
def test_any_markup_gives_separate_records_and_is_left_unchanged(method, pieces, times):
    root = parse_html("<body>" + "".join("".join(piece) * times for piece in pieces))
    before = tostring(root)
    for region in discover_regions(root, method):
        nodes = [node for record in region.records for node in record.nodes]
        assert len(region.records) > 1
        assert len(set(nodes)) == len(nodes)
        assert len({column.name for column in region.columns}) == len(region.columns)
    assert tostring(root) == before


@given(st.text("abc", max_size=20))
def test_maximal_repeats_are_those_of_the_definition(text):
    expected = set()
    for piece in {text[start:end] for start in range(len(text)) for end in range(start + 2, len(text) + 1)}:
        starts = tuple(start for start in range(len(text)) if text.startswith(piece, start))
        before = {text[start - 1 : start] for start in starts}
        after = {text[start + len(piece) :][:1] for start in starts}
        if len(before) > 1 and len(after) > 1:
            expected.add((len(piece), starts))
    assert {(length, tuple(sorted(starts))) for length, starts in maximal_repeats(text)} == expected


@given(st.lists(st.text("abcd", max_size=8), max_size=6))
def test_every_sequence_can_be_read_back_from_its_alignment(texts):
    slots = align([tuple(text) for text in texts])
    for index, text in enumerate(texts):
        own = [slot for slot in slots if index in slot.items]
        assert "".join(slot.symbol for slot in own) == text
        assert all(first.items[index] + 1 == second.items[index] for first, second in pairwise(own))


@both_methods
def test_a_deep_page(method):
    assert rows(main_region("<div>" * 990 + LAYOUTS["cards"] + "</div>" * 990, method)) == PARTS


def test_a_page_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(outline, "MAX_NODES", 20)
    with pytest.raises(PageError, match="too large"):
        main_region("")
