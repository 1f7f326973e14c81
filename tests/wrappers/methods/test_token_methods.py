import pytest

from ontomill.wrappers.methods.registry import NoWrapperError
from ontomill.wrappers.wrapper import Wrapper
from tests.wrappers.methods.pages import TOKEN_METHODS, learn_field, learn_list, read_field, read_list


def staff(records):
    tags = {"name": "b", "title": "i", "room": "u"}
    items = (", ".join(f"<{tags[name]}>{text}</{tags[name]}>" for name, text in row.items()) for row in records)
    return f"<h1>Staff</h1><ul>{''.join(f'<li>{item}</li>' for item in items)}</ul><p><b>Contact us</b></p>"


STAFF = [
    {"name": "Ann Lee", "title": "Professor", "room": "12"},
    {"name": "Bob Ng", "room": "7", "title": "Reader"},
    {"title": "Dean", "name": "Cy Ford"},
    {"name": "Di Roy", "room": "30"},
]


@pytest.mark.parametrize("method", TOKEN_METHODS)
def test_missing_and_permuted_attributes(method):
    unseen = [
        {"title": "Vice Dean", "name": "Ed Wu"},
        {"name": "Flo", "room": "4b", "title": "Lecturer"},
        {"name": "Gus May", "title": "Tutor", "room": "9"},
    ]
    assert read_list(learn_list(method, staff, STAFF), staff(unseen)) == unseen


def test_only_stalker_reads_an_order_that_it_has_not_seen():
    labelled = [{"name": name, "title": "Tutor", "room": room} for name, room in (("Ann", "1"), ("Bob", "2"))]
    unseen = [{"room": "3", "title": "Dean", "name": "Cy"}, {"name": "Di", "title": "Reader", "room": "4"}]
    assert read_list(learn_list("stalker", staff, labelled), staff(unseen)) == unseen
    assert read_list(learn_list("softmealy", staff, labelled), staff(unseen))[0] == {"room": "3"}


@pytest.mark.parametrize("method", TOKEN_METHODS)
def test_tokens_are_generalised_to_their_class(method):
    labelled = [("<p>Lot 12 Oak chair</p>", "Oak chair"), ("<p>Old lot 407 tin box</p>", "tin box")]
    wrapper = learn_field(method, *labelled)
    assert "{number}" in wrapper.fields["x"].describe()
    assert read_field(wrapper, "<p>Last odd item 9 Brass lamp</p>") == ["Brass lamp"]


@pytest.mark.parametrize("method", TOKEN_METHODS)
def test_two_layouts_give_a_disjunction(method):
    first, second = "<p>Call <b>{}</b> or <i>write</i></p>".format, "<p><i>Open</i> <b>late</b> Tel: {}</p>".format
    labelled = [(layout(number), number) for layout in (first, second) for number in ("555 0101", "(020) 7946")]
    wrapper = learn_field(method, *labelled)
    assert [read_field(wrapper, layout("12 34")) for layout in (first, second)] == [["12 34"]] * 2


@pytest.mark.parametrize("method", TOKEN_METHODS)
def test_lines_of_preformatted_text(method):
    layout = "<pre>From: {}\nTo: all of us\n</pre>".format
    wrapper = learn_field(method, (layout("Ann Lee"), "Ann Lee"), (layout("the 2nd desk."), "the 2nd desk."))
    assert read_field(wrapper, layout("Bo To Wu")) == ["Bo To Wu"]


@pytest.mark.parametrize("method", TOKEN_METHODS)
def test_a_piece_of_an_attribute_is_refused(method):
    with pytest.raises(NoWrapperError, match="only part of an attribute"):
        learn_field(method, ('<a href="/item?id=17">Mug</a>', "17"), ('<a href="/item?id=230">Pan</a>', "230"))


def transducer(**enters):
    columns = {name: {"enter": [enter], "leave": [{"right": "</b>"}]} for name, enter in enters.items()}
    rule = {"type": "softmealy", "record": [{"right": "<p>"}], "first": list(enters), "columns": columns}
    return Wrapper.model_validate({"records": rule})


def test_of_ambiguous_edges_the_most_specific_fires_and_then_the_first():
    body = "<p><b>Ann</b></p><p><b>12</b></p>"
    wrapper = transducer(name={"left": "<b>"}, room={"left": "<b>", "right": "{number}"})
    assert read_list(wrapper, body) == [{"name": "Ann"}, {"room": "12"}]
    assert read_list(transducer(room={"left": "<b>"}, name={"left": "<b>"}), body) == [{"room": "Ann"}, {"room": "12"}]


def test_stalker_tries_its_disjuncts_in_order():
    rule = {"type": "stalker", "start": [["to Tel", "to <b>"], ["to <i>"]], "end": [["until {tag}"]]}
    wrapper = Wrapper.model_validate({"fields": {"x": rule}})
    assert read_field(wrapper, "<i>1</i><b>2</b> Tel and fax <b>3</b>") == ["3"]
    assert read_field(wrapper, "<i>1</i><b>2</b>") == ["1"]


def test_stalker_finds_a_list_inside_its_parent():
    def film(directors):
        links = ", ".join(f"<a>{name}</a>" for name in directors)
        return f"<p><b>Cast:</b> <a>Al</a>, <a>Jo</a></p><p><b>Directors:</b> {links}</p><p><a>Up</a>, <a>Top</a></p>"

    wrapper = learn_field("stalker", *((film(names), names) for names in (["Ann", "Bob"], ["Cy"])))
    assert wrapper.fields["x"].within
    assert read_field(wrapper, film(["Di", "Ed", "Flo"])) == ["Di", "Ed", "Flo"]
