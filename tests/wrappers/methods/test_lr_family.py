import pytest

from ontomill.wrappers.methods.registry import NoWrapperError
from ontomill.wrappers.wrapper import Wrapper
from tests.wrappers.methods.pages import LR_FAMILY, as_printed, learn_field, learn_list, read_field, read_list

CODES = [{"country": "Congo", "code": "242"}, {"country": "Egypt", "code": "20"}, {"country": "Belize", "code": "501"}]
OTHER_CODES = [{"country": "Spain", "code": "34"}, {"country": "New Zealand", "code": "64"}]


def table(records):
    rows = "\n".join(f"<tr><td>{record['part']}</td><td>{record['size']}</td></tr>" for record in records)
    return f"<table>\n{rows}\n</table>"


@pytest.mark.parametrize("method", LR_FAMILY)
def test_a_table_of_parts(method):
    wrapper = learn_list(method, table, [{"part": "CPU", "size": "2.8GHz"}, {"part": "メモリ", "size": "512MB"}])
    others = [{"part": "Disk", "size": "80GB"}, {"part": "画面", "size": "15 in"}, {"part": "Fan", "size": "9cm"}]
    assert read_list(wrapper, table(others)) == others


def line(record):
    return f"<p><b>{record['country']}</b> <i>{record['code']}</i></p>"


def heading_and_footer(rows):
    """They look just like records, down to the markup before them, and only the rules set the list apart."""
    decoy = line({"country": "Country", "code": "Code"})
    return f"<div>{decoy}{decoy}</div><hr><div>{rows}</div><hr><div>{decoy}{decoy}</div>"


def with_head_and_tail(records):
    return heading_and_footer("".join(map(line, records)))


def with_notes(records):
    """Before each record stands a note in the same markup. What follows the bullet differs, so it is no delimiter."""
    note = line({"country": "Note", "code": "n/a"})
    return "".join(f"{note}<br>{record['code'][::-1]}x{len(record['country'])}{line(record)}" for record in records)


def with_both(records):
    decoys = with_notes([{"country": "Country", "code": "Code"}] * 2)
    return f"<div>{decoys}</div><hr><div>{with_notes(records)}</div><hr><div>{decoys}</div>"


PEOPLE = [
    {"name": "Ann", "street": "Oak Road", "phone": ["111", "222"]},
    {"name": "Bob"},
    {"name": "Cyd", "street": "Elm Lane", "phone": ["333"]},
]
OTHER_PEOPLE = [{"name": "Dee", "phone": ["4", "5", "6"]}, {"name": "Eve", "street": "Ash Way"}, {"name": "Fay"}]


def nested(records):
    def person(record):
        street = f"<i>{record['street']}</i>" if "street" in record else ""
        return f"<p><b>{record['name']}</b>{street}{''.join(f'<u>{n}</u>' for n in record.get('phone', []))}</p>"

    return "".join(map(person, records))


def nested_with_head_and_tail(records):
    return heading_and_footer(nested(records))


@pytest.mark.parametrize(
    ("method", "simpler", "render", "labelled", "unseen"),
    [
        ("hlrt", ["lr", "oclr"], with_head_and_tail, CODES, OTHER_CODES),
        ("oclr", ["lr", "hlrt"], with_notes, CODES, OTHER_CODES),
        ("hoclrt", ["hlrt", "oclr"], with_both, CODES, OTHER_CODES),
        ("n-lr", ["lr", "hoclrt"], nested, PEOPLE, OTHER_PEOPLE),
        ("n-hlrt", ["n-lr", "hlrt"], nested_with_head_and_tail, PEOPLE, OTHER_PEOPLE),
    ],
)
def test_each_class_wraps_a_page_that_simpler_ones_cannot(method, simpler, render, labelled, unseen):
    assert read_list(learn_list(method, render, labelled), render(unseen)) == as_printed(unseen)
    for other in simpler:
        with pytest.raises(NoWrapperError):
            learn_list(other, render, labelled)


def test_a_refusal_names_the_column_the_place_and_a_method_that_may_do():
    with pytest.raises(NoWrapperError, match=r"before 'country'.*no value is labelled \(the page, line 1\).*method"):
        learn_list("lr", with_head_and_tail, CODES)
    with pytest.raises(NoWrapperError, match=r"record 1 of the page has name, street, phone, phone.*n-lr"):
        learn_list("lr", nested, PEOPLE)


@pytest.mark.parametrize("method", LR_FAMILY)
def test_no_class_lets_attributes_change_order(method):
    def render(records):
        tags = {"a": "b", "b": "i", "c": "u"}
        cells = ("".join(f"<{tags[name]}>{text}</{tags[name]}>" for name, text in row.items()) for row in records)
        return "".join(f"<p>{row}</p>" for row in cells)

    with pytest.raises(NoWrapperError, match=r"record \d of the page has a, ., ., and this class"):
        learn_list(method, render, [{"a": "A1", "b": "B1", "c": "C1"}, {"a": "A2", "c": "C2", "b": "B2"}])


def test_a_right_delimiter_occurs_in_no_value():
    wrapper = learn_field("lr", ("<p>By: Smith, Jo, 2001</p>", "Smith, Jo"), ("<p>By: Lee, Al, 2014</p>", "Lee, Al"))
    assert wrapper.fields["x"].right not in "Smith, Jo"
    wrapper = learn_field("lr", ("<p>By: Smith, Jo, in May</p>", "Smith, Jo"), ("<p>By: Al, in June</p>", "Al"))
    assert read_field(wrapper, "<p>By: Ng, Bo, in July</p>") == ["Ng, Bo"]


def test_a_delimiter_may_stand_before_markup_that_varies():
    def item(number, title):
        return f'<a href="/">Home</a><h2 class="title"><a href="/item/{number}">{title}</a></h2><a href="/x">More</a>'

    wrapper = learn_field("lr", (item(17, "Kettle"), "Kettle"), (item(230, "Red <b>mug</b>"), "Red mug"))
    assert read_field(wrapper, item(9, "<b>Tea</b> &amp; cake<script>x()</script>")) == ["Tea & cake"]


def by_hand(**rule):
    return Wrapper.model_validate({"fields": {"x": {"left": "<b>", "right": "</b>", **rule}}})


def test_a_page_without_its_head_or_tail_gives_nothing():
    wrapper = by_hand(type="hlrt", head="<hr>", tail="<br>")
    assert read_field(wrapper, "<b>no</b><hr><b>yes</b><br><b>no</b>") == ["yes"]
    assert read_field(wrapper, "<b>no</b><br>") == []
    assert read_field(wrapper, "<hr><b>no</b>") == []


def test_nothing_between_a_closing_and_the_next_opening_counts():
    wrapper = by_hand(type="oclr", open="[", close="]")
    assert read_field(wrapper, "[<b>one</b> [<b>no</b>] <b>no</b> [<b>two</b>]") == ["one", "two"]
