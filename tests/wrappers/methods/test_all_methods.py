"""What every classic method must do."""

import json
import subprocess
import sys

import pytest

from ontomill.model.errors import InputError
from ontomill.wrappers.learning.examples import Example
from ontomill.wrappers.learning.learner import learn_wrapper
from ontomill.wrappers.methods.registry import NoWrapperError
from ontomill.wrappers.wrapper import load_wrapper
from tests.wrappers.methods.pages import (
    KERNELS,
    LR_FAMILY,
    METHODS,
    TOKEN_METHODS,
    as_printed,
    learn_field,
    learn_list,
    page,
    read_field,
    read_list,
)


def product(name, price=None, colours=()):
    rows = f"<tr><th>Price:</th><td>{price}</td></tr>" if price else ""
    items = "".join(f'<li class="colour">{colour}</li>' for colour in colours)
    return (
        f"<ul><li>Home</li></ul><h1>{name}</h1><table>{rows}<tr><th>Stock:</th><td>5</td></tr></table><ul>{items}</ul>"
    )


@pytest.mark.parametrize("method", METHODS)
def test_an_optional_field(method):
    wrapper = learn_field(method, (product("Mug", "$4"), "$4"), (product("Pan"), []), (product("Pot", "$19"), "$19"))
    assert read_field(wrapper, product("Tea cosy", "$7.50")) == ["$7.50"]
    assert read_field(wrapper, product("Lid")) == []


@pytest.mark.parametrize("method", METHODS)
def test_a_repeated_field(method):
    labelled = [(product("Mug", colours=colours), colours) for colours in (["Red", "Blue", "Pink"], ["Green"])]
    colours = ["Teal", "Dark grey", "White", "Tan"]
    assert read_field(learn_field(method, *labelled), product("Pan", colours=colours)) == colours


@pytest.mark.parametrize("method", LR_FAMILY + TOKEN_METHODS)
def test_a_value_inside_a_sentence(method):
    sentence = "<p>Knopf; First edition ({}) in&nbsp;stock</p>".format
    wrapper = learn_field(method, (sentence("May&nbsp;25, 2010"), "May 25, 2010"), (sentence("June 2009"), "June 2009"))
    assert read_field(wrapper, sentence("1 April 1999")) == ["1 April 1999"]


def results(records):
    item = '<li class="hit"><a href="{link}">{title}</a> <span class="price">{price}</span></li>'
    return f'<a href="/">Home</a><ul>{"".join(item.format(**record) for record in records)}</ul>'


HITS = [{"link": f"/p/{title}", "title": title, "price": "$5"} for title in ("Mug", "Pan", "Pot")]
OTHER_HITS = [{"link": "/p/9", "title": "Tea cosy", "price": "$12.50"}, {"link": "/x", "title": "Lid", "price": "$1"}]


@pytest.mark.parametrize("method", METHODS)
def test_records_with_links_and_equal_values_survive_saving(method, tmp_path):
    wrapper = learn_list(method, results, HITS)
    wrapper.save(tmp_path / "wrapper.json")
    loaded = load_wrapper(tmp_path / "wrapper.json")
    assert loaded == wrapper
    assert read_list(loaded, results(OTHER_HITS)) == OTHER_HITS
    assert all(name in loaded.records.describe() for name in HITS[0])


@pytest.mark.parametrize("method", METHODS)
def test_links_given_in_full_are_extracted_in_full(method):
    def manual(name):
        return page(f'<a href="/">Home</a><p><a class="pdf" href="../{name}.pdf">Manual</a>', "https://shop.test/p/1")

    examples = [Example(manual(name), {"x": f"https://shop.test/{name}.pdf"}) for name in ("mug", "pan")]
    assert learn_wrapper(examples, method).wrapper.extract(manual("pot")).fields["x"] == ("https://shop.test/pot.pdf",)


@pytest.mark.parametrize("method", METHODS)
def test_an_empty_cell_leaves_its_neighbours_in_place(method):
    def table(records):
        rows = ("".join(f"<td>{record.get(name, '')}</td>" for name in "abc") for record in records)
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"

    labelled = [
        {"a": "Ann", "b": "Oslo", "c": "Cook"},
        {"a": "Bob", "c": "Pilot"},
        {"a": "Cy", "b": "Rome", "c": "Vet"},
    ]
    unseen = [{"a": "Dee", "c": "Nurse"}, {"a": "Eve", "b": "Bern"}, {"a": "Fay", "b": "Lima", "c": "Judge"}]
    assert read_list(learn_list(method, table, labelled), table(unseen)) == unseen


@pytest.mark.parametrize("method", ["n-lr", "n-hlrt", *TOKEN_METHODS, *KERNELS])
def test_optional_and_repeated_columns_in_records_of_several_siblings(method):
    def glossary(records):
        def entry(record):
            note = f'<dd class="note">{record["note"]}</dd>' if "note" in record else ""
            return f"<dt>{record['term']}</dt>{note}" + "".join(f'<dd class="use">{use}</dd>' for use in record["use"])

        return f"<dl>{''.join(map(entry, records))}</dl><p>End</p>"

    labelled = [
        {"term": "Awl", "note": "Old", "use": ["Leather", "Wood"]},
        {"term": "Saw", "use": ["Timber"]},
        {"term": "File", "note": "Rare", "use": ["Steel"]},
    ]
    unseen = [{"term": "Adze", "use": ["Beams", "Boats", "Bowls"]}, {"term": "Rasp", "note": "New", "use": ["Horn"]}]
    assert read_list(learn_list(method, glossary, labelled), glossary(unseen)) == as_printed(unseen)


@pytest.mark.parametrize("method", LR_FAMILY + TOKEN_METHODS)
def test_examples_that_contradict_each_other_are_refused(method):
    labelled = enumerate(["red", "blue", [], [], []])
    body = "<p>red</p><p>blue</p>" + "<br>" * 30
    examples = [Example(page(f"{body}<p>Page {number}</p>"), {"x": value}) for number, value in labelled]
    with pytest.raises(NoWrapperError, match="cannot be learned"):
        learn_wrapper(examples, method)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"type": "hlrt", "left": "", "right": "<"}, "at fields.x.left"),
        ({"type": "stalker", "start": [["past <b>"]], "end": [["until </b>"]]}, "'past <b>' is not a step"),
        ({"type": "stalker", "start": [["to Price:"]], "end": [["until </b>"]]}, "'Price:' is not one token"),
        ({"type": "stalker", "start": [["to <b>"]]}, 'either "end", for text, or "attribute"'),
        ({"type": "softmealy", "enter": [{"left": "{numbr}"}], "attribute": "href"}, "{number}"),
        ({"type": "softmealy", "enter": [{}], "attribute": "href"}, "a context has no tokens"),
        (
            {"type": "kernel", "nodes": ["b"], "bias": 0, "support": [{"weight": 1, "tree": "(b *"}]},
            "balanced brackets",
        ),
    ],
)
def test_a_faulty_rule_is_refused_with_its_place(rule, message, tmp_path):
    (tmp_path / "w.json").write_text(json.dumps({"version": 1, "fields": {"x": rule}}))
    with pytest.raises(InputError) as refusal:
        load_wrapper(tmp_path / "w.json")
    assert message in str(refusal.value)


def test_a_kernel_wrapper_is_learned_by_the_command_and_applied_without_the_solver(cli, tmp_path):
    (tmp_path / "examples.jsonl").write_text(json.dumps({"html": results(HITS), "records": HITS}))
    cli("learn", "examples.jsonl", "-o", "w.json", "--method", "kernel")
    script = f"""
import sys
from ontomill.model.records import Page
from ontomill.wrappers.wrapper import load_wrapper
print(load_wrapper("w.json").extract(Page({results(OTHER_HITS)!r})).records[0]["title"], "sklearn" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "Tea cosy False"
