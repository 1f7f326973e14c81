import pytest

from ontomill.wrappers.learning.examples import Example
from ontomill.wrappers.learning.learner import learn_wrapper
from tests.wrappers.shops import BOOKS, TREE_METHODS, learn, list_page, page, printed, read_records

PARTS = [{"part": "CPU", "size": "2.8GHz"}, {"part": "メモリ", "size": "512MB"}, {"part": "Disk", "size": "80GB"}]
OTHERS = [{"part": "Fan", "size": "12cm"}, {"part": "Case", "size": "40cm"}]


def each(item, around="{}"):
    return lambda records: page(around.format("".join(item.format(**record) for record in records)))


def side_by_side(records):
    rows = ("".join(f"<td>{record[name]}</td>" for record in records) for name in ("part", "size"))
    return page('<table><tr class="parts">{}</tr><tr class="sizes">{}</tr></table>'.format(*rows))


@pytest.mark.parametrize("method", TREE_METHODS)
def test_optional_and_repeated_columns(method):
    wrapper = learn([Example(list_page(BOOKS[:3]), records=BOOKS[:3])], method)
    assert read_records(wrapper, list_page(BOOKS[::-1])) == list(map(printed, BOOKS[::-1]))


@pytest.mark.parametrize("method", TREE_METHODS)
@pytest.mark.parametrize(
    "render",
    [
        each("<tr><td>{part}</td><td>{size}</td></tr>", "<table><tr><th>Part</th><th>Size</th></tr>{}</table>"),
        each("<dt>{part}</dt><dd>{size}</dd>", "<dl>{}</dl>"),
        each('<li><a href="{size}">{part}</a></li>', '<a href="/">Home</a><ul>{}</ul>'),
    ],
    ids=["table", "siblings", "links"],
)
def test_layouts(method, render):
    assert read_records(learn([Example(render(PARTS), records=PARTS)], method), render(OTHERS)) == OTHERS


@pytest.mark.parametrize("render", [side_by_side, each("<li>{part} ({size})</li>", "<ul>{}</ul>")])
def test_layouts_with_no_node_for_each_record_or_value(render):
    assert read_records(learn([Example(render(PARTS), records=PARTS)]), render(OTHERS)) == OTHERS


def test_auto_needs_only_the_first_records():
    learned = learn_wrapper([Example(list_page(BOOKS), records=BOOKS[:2])])
    assert read_records(learned.wrapper, list_page(BOOKS)) == list(map(printed, BOOKS))
    assert learned.column_choices["price"] == "tree pattern, by a class or id"


def test_other_methods_warn_of_unlabelled_records():
    learned = learn_wrapper([Example(list_page(BOOKS), records=BOOKS[:2])], "ttp")
    assert "seems to have more records than the 2 labelled" in learned.warnings[0].message


def test_equal_values_are_all_kept_and_aligned():
    render = each("<tr><td>{name}</td><td>{old}</td><td>{new}</td></tr>", "<table>{}</table>")
    same = [{"name": name, "old": "$5", "new": "$5"} for name in ("Lamp", "Lamp", "Rug")]
    wrapper = learn([Example(render(same), records=same)])
    assert read_records(wrapper, render(same)) == same
    changed = [{"name": "Mat", "old": "$7", "new": "$6"}, {"name": "Pot", "old": "$3", "new": "$2"}]
    assert read_records(wrapper, render(changed)) == changed


def test_a_column_that_the_method_cannot_learn_is_named():
    render = each("<li><b>{part}</b> <i>about {size} net</i></li>", "<ul>{}</ul>")
    learned = learn_wrapper([Example(render(PARTS), records=PARTS)], "ttp")
    assert learned.wrapper.record_field_names == ("part",)
    assert (learned.warnings[-1].field, learned.warnings[-1].message[:17]) == ("size", "cannot be learned")


def test_fields_and_records_of_one_page():
    render = each("<li><b>{part}</b> <i>{size}</i></li>", "<h1>Parts</h1><ul>{}</ul>")
    found = learn([Example(render(PARTS), {"heading": "Parts"}, PARTS)]).extract(render(OTHERS))
    assert (found.fields, list(found.records)) == ({"heading": ("Parts",)}, OTHERS)


def test_unlabelled_pages_choose_a_column_s_rule():
    def render(kind, records):
        return each(f'<li><a>{{part}}</a> <p><span class="{kind}">{{size}}</span></p></li>', "<ul>{}</ul>")(records)

    examples = [Example(render("size", PARTS), records=PARTS)]
    assert read_records(learn(examples), render("grey", OTHERS)) != OTHERS
    assert read_records(learn(examples, unlabelled=[render("blue", OTHERS)]), render("grey", OTHERS)) == OTHERS
