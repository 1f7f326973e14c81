import json
from html import escape
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.model.errors import InputError
from ontomill.model.records import Page
from ontomill.wrappers.learning.examples import Example
from ontomill.wrappers.learning.learner import learn_wrapper
from ontomill.wrappers.methods.registry import NoWrapperError
from ontomill.wrappers.repair.relearning import repair_wrapper
from ontomill.wrappers.wrapper import load_wrapper

WARES = [
    ("Brûlée Torch", "31.5"),
    ('Wok 14" & Lid', "48"),
    ("Chef's Åland Knife", "112.25"),
    ("Salt Pig", "9.9"),
    ("Crêpe Pan", "27.75"),
    ("Oak Board", "64"),
]


def script(data, attributes='type="application/json" id="state"'):
    return f"<script {attributes}>{json.dumps(data)}</script>"


def ld(data):
    return script(data, 'type="application/ld+json"')


def ware(at):
    name, price = WARES[at % len(WARES)]
    return {"id": 700 + at % len(WARES), "title": name, "cost": float(price)}


def three(at):
    """The page's ware among two others, at a changing position."""
    wares = [ware(at + 1), ware(at + 2)]
    wares.insert(at % 3, ware(at))
    return wares


def product(at):
    return {"@type": "Product", "name": ware(at)["title"], "offers": {"price": WARES[at % len(WARES)][1]}}


def streamed(at):
    rows = f'1:I[7,[],""]\n{at + 2:x}:' + json.dumps(["$", "div", None, {"ware": ware(at)}]) + "\n"
    return "".join(f"<script>self.__next_f.push({json.dumps([1, part])})</script>" for part in (rows[:50], rows[50:]))


def nuxt(at):
    table = [["ShallowReactive", 1], {"ware": at + 2}, *["padding"] * at, {"title": at + 3, "cost": at + 4}]
    return script([*table, ware(at)["title"], ware(at)["cost"]], 'type="application/json" id="__NUXT_DATA__"')


SHAPES = {
    "graph in any order": lambda at: ld({"@graph": [{"@type": "Store", "name": "Pots"}, product(at)][:: (-1) ** at]}),
    "a script for each teaser": lambda at: (
        f"<title>{escape(ware(at)['title'])} | Pots</title>"
        + "".join(map(ld, [product(at + 1), product(at)][:: (-1) ** at]))
    ),
    "one offer or several": lambda at: ld(product(at) | ({"offers": [product(at)["offers"]]} if at % 2 else {})),
    "own key": lambda at: script({"wares": {f"w{at}x": ware(at)}}),
    "key named elsewhere": lambda at: script({"now": ware(at)["id"], "wares": {one["id"]: one for one in three(at)}}),
    "id named elsewhere": lambda at: script({"route": {"id": ware(at)["id"]}, "wares": three(at)}),
    "flag": lambda at: script([one | {"main": one == ware(at)} for one in three(at)]),
    "captioned entries": lambda at: script([{"k": k, "v": v} for k, v in ware(at).items()][:: (-1) ** at]),
    "normalised cache": lambda at: script(
        {f"Ware:{one['id']}": one for one in three(at)}
        | {"ROOT": {f'ware({{"id":{at}}})': {"__ref": f"Ware:{700 + at}"}}}
    ),
    "variable": lambda at: f"<script>var a = 1; window.__STATE__ = {json.dumps({'ware': ware(at)})}; go()</script>",
    "literal": lambda at: f"<script>show({{on: !0, title: {ware(at)['title']!r}, cost: {ware(at)['cost']},}})</script>",
    "parsed string": lambda at: f"<script>window['S'] = JSON.parse({json.dumps(json.dumps(ware(at)))})</script>",
    "encoded": lambda at: f"<script>state = JSON.parse(decodeURIComponent('{quote(json.dumps(ware(at)))}'))</script>",
    "plain variables": lambda at: "<script>var title = {}, cost = {};</script>".format(*map(json.dumps, WARES[at])),
    "pushed": lambda at: "".join(
        f"<script>dataLayer.push({json.dumps({'event': 'view' if one == ware(at) else 'list', **one})})</script>"
        for one in three(at)
    ),
    "attribute": lambda at: "".join(
        f'<div class="{"main" if one == ware(at) else "card"}" data-ware="{escape(json.dumps(one))}"></div>'
        for one in three(at)
    ),
    "Next.js stream": streamed,
    "Nuxt table": nuxt,
}


def page(body, url=None):
    return Page(f'<html><body><div id="app"></div>{body}</body></html>', url=url)


def fields(at):
    return {"name": (WARES[at][0],), "price": (WARES[at][1],)}


def learn(shape, count=3):
    learned = learn_wrapper([Example(page(shape(at)), fields(at)) for at in range(count)])
    assert not learned.warnings
    return learned.wrapper


@pytest.mark.parametrize("shape", SHAPES)
def test_a_value_in_json_is_learned(shape, tmp_path):
    learn(SHAPES[shape]).save(tmp_path / "w.json")
    wrapper = load_wrapper(tmp_path / "w.json")
    for at in (3, 4, 5):
        found = wrapper.extract(page(SHAPES[shape](at)))
        assert (found.fields, found.warnings) == (fields(at), ())


@pytest.mark.parametrize(
    ("shape", "path"),
    [
        ("graph in any order", "^[?@['@type'] == 'Product'].offers.price"),
        ("key named elsewhere", "$.wares[$.now].cost"),
        ("id named elsewhere", "$.wares[?@.id == $.route.id].cost"),
        ("own key", "$.wares[*].cost"),
    ],
)
def test_one_example_gives_a_path_that_needs_no_position_or_id(shape, path):
    assert learn(SHAPES[shape], 1).fields["price"].path == path


def test_a_part_of_a_string_and_a_full_link():
    def shop(at):
        return page(script({"line": f"Made in {1990 + at}, by hand", "link": f"/w/{at}"}), "https://pots.example/")

    wrapper = learn_wrapper([Example(shop(1), {"year": "1991", "link": "https://pots.example/w/1"})]).wrapper
    assert wrapper.extract(shop(5)).fields == {"year": ("1995",), "link": ("https://pots.example/w/5",)}


def test_data_is_preferred_to_a_class_and_survives_restyling():
    def shop(at, style="a"):
        boxes = "".join(f'<p class="{style}-{box}">Opening hours</p>' for box in ("top", "menu", "foot", "note"))
        shown = f'<b class="{style}-n">{escape(WARES[at][0])}</b><i class="{style}-c">{WARES[at][1]}</i>'
        return boxes + shown + ld(product(at))

    wrapper = learn(shop)
    found = wrapper.extract(page(shop(4, "b")))
    assert (found.fields, found.warnings) == (fields(4), ())
    without_data = wrapper.extract(page(shop(4).partition("<script")[0]))
    assert without_data.fields == fields(4)
    assert without_data.warnings


def test_moved_json_is_warned_of_and_repaired_from_the_main_item():
    wrapper = learn(lambda at: script({"props": {"ware": ware(at)}}))

    def moved(at):
        return page(f"<script>state = {json.dumps({'related': [ware(at + 1)], 'view': {'item': ware(at)}})}</script>")

    assert wrapper.extract(moved(3)).warnings
    repaired = repair_wrapper(wrapper, map(moved, (3, 4)))
    found = repaired.wrapper.extract(moved(5))
    assert (found.fields, found.warnings, repaired.lost) == (fields(5), (), ())


def test_repair_does_not_take_every_item_for_the_main_one():
    wrapper = learn(SHAPES["id named elsewhere"])
    renamed = [page(SHAPES["id named elsewhere"](at).replace('"state"', '"data"')) for at in (3, 4, 5)]
    assert repair_wrapper(wrapper, renamed[:2]).wrapper.extract(renamed[2]).fields == fields(5)
    with pytest.raises(NoWrapperError, match="none of the wrapper's values"):
        repair_wrapper(wrapper, [page(script({"all": [ware(3), ware(4), ware(5)][::step]})) for step in (1, -1)])


def test_records_whose_json_has_moved_are_repaired():
    rows = [{"name": name, "price": price} for name, price in WARES]
    wrapper = learn_wrapper([Example(page(script({"hits": [ware(0), ware(1), ware(2)]})), records=rows[:3])]).wrapper
    moved = page(script({"list": [{"label": name, "eur": price} for name, price in WARES]}))
    assert wrapper.extract(moved).warnings
    assert repair_wrapper(wrapper, [moved]).wrapper.extract(moved).records == tuple(rows)


@pytest.mark.parametrize(
    "shape",
    [
        lambda wares: script({"menu": [{"title": "Pans"}], "hits": [{"node": one} for one in wares]}),
        lambda wares: script({"Query": {"n": 1}} | {f"Ware:{one['id']}": one for one in wares}),
        lambda wares: "".join(f'<div data-ware="{escape(json.dumps(one))}"></div>' for one in wares),
    ],
)
def test_records_in_json(shape):
    rows = [{"name": name, "price": price} for name, price in WARES]
    learned = learn_wrapper([Example(page(shape([ware(0), ware(1), ware(2)])), records=rows[:2])])
    found = learned.wrapper.extract(page(shape([ware(5), {"id": 12, "title": "Gift Card"}, ware(4), ware(3)])))
    assert found.records == (rows[5], {"name": "Gift Card"}, rows[4], rows[3])
    assert learned.wrapper.records.type == "json"
    assert not learned.warnings + found.warnings


def test_a_wrong_path_is_refused_with_its_place(tmp_path):
    (tmp_path / "w.json").write_text('{"version": 1, "fields": {"a": {"type": "json", "path": "$.a[?"}}}')
    with pytest.raises(InputError, match=r"fields\.a.*not a JSONPath"):
        load_wrapper(tmp_path / "w.json")


@given(st.lists(st.text(max_size=5) | st.integers(0, 2), min_size=1, max_size=4))
def test_any_keys_give_a_path_that_finds_the_value(steps):
    def shop(value):
        for step in steps:
            value = {step: value} if isinstance(step, str) else [*[None] * step, value]
        return page(script({"all": value}).replace('"<', '"\\u003c'))

    wrapper = learn_wrapper([Example(shop("Brûlée Torch"), {"name": "Brûlée Torch"})]).wrapper
    assert wrapper.extract(shop("Crêpe Pan")).fields == {"name": ("Crêpe Pan",)}
