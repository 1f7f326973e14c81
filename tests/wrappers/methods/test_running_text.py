"""Records that share one text, to which no path leads."""

import pytest

from ontomill.wrappers.learning import field_rules, list_rules
from ontomill.wrappers.learning.examples import Example
from ontomill.wrappers.learning.learner import learn_wrapper
from ontomill.wrappers.methods.registry import NoWrapperError
from tests.wrappers.methods.pages import LR_FAMILY, METHODS, TOKEN_METHODS, page, read_field, read_list


def rows(*texts):
    return [dict(zip(("ship", "berth", "days"), text.split("/"), strict=True)) for text in texts]


KNOWN = rows("Marten/4/4", "Grey Heron/12/4", "Ada/4/2", "Heron/2/12")
OTHER = rows("Polar Star/7/1", "HMS Wren/7/7", "Kittiwake/31/5")
LAYOUTS = {
    "pre": lambda ships: "<h1>Port</h1><pre>\n{}</pre><p>End</p>".format(
        "".join("{ship} | {berth} : {days}\n".format(**ship) for ship in ships)
    ),
    "punctuation": lambda ships: "<h1>Port</h1><p>Today{}.</p>".format(
        "".join("; {ship} (berth {berth}, {days} days)".format(**ship) for ship in ships)
    ),
    "br": lambda ships: "<h1>Port</h1><p>{}</p>".format(
        "".join("* {ship}, at {berth} for {days}<br>".format(**ship) for ship in ships)
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("method", [*LR_FAMILY, *TOKEN_METHODS, "auto"])
def test_records_in_one_text(method, layout):
    learned = learn_wrapper([Example(page(LAYOUTS[layout](KNOWN)), records=KNOWN)], method)
    assert not learned.warnings
    assert read_list(learned.wrapper, LAYOUTS[layout](OTHER)) == OTHER


@pytest.mark.parametrize("method", [*TOKEN_METHODS, "auto"])
def test_a_listing_that_begins_and_ends_at_its_tags(method):
    def listing(ships):
        return "<pre>" + "\n".join("{ship}, {berth}, {days}".format(**ship) for ship in ships) + "</pre>"

    wrapper = learn_wrapper([Example(page(listing(KNOWN)), records=KNOWN)], method).wrapper
    assert read_list(wrapper, listing(OTHER)) == OTHER


@pytest.mark.parametrize("method", ["lr", *TOKEN_METHODS, "auto"])
def test_a_field_with_many_values_in_one_text(method):
    labels = {"x": [ship["ship"] for ship in KNOWN]}
    wrapper = learn_wrapper([Example(page(LAYOUTS["punctuation"](KNOWN)), labels)], method).wrapper
    assert read_field(wrapper, LAYOUTS["punctuation"](OTHER)) == [ship["ship"] for ship in OTHER]


@pytest.mark.parametrize("method", ["ttp", "plr", "kernel"])
def test_tree_methods_say_why_they_cannot(method):
    with pytest.raises(NoWrapperError, match="records share one text"):
        learn_wrapper([Example(page(LAYOUTS["pre"](KNOWN)), records=KNOWN)], method)


@pytest.mark.parametrize("method", [*METHODS, "ttp", "plr"])
def test_a_method_needs_nothing_from_auto(method, monkeypatch):
    def table(ships):
        cells = "".join("<tr><th>{ship}</th><td>{berth}</td><td><i>{days}</i></td></tr>".format(**one) for one in ships)
        return f"<h1>{ships[0]['ship']} Quay</h1><table>{cells}</table>"

    monkeypatch.setattr(field_rules, "learn_side_by_side", lambda *_: {})
    monkeypatch.setattr(list_rules, "_patterns", lambda *_: None)
    wrapper = learn_wrapper([Example(page(table(KNOWN)), {"x": "Marten Quay"}, KNOWN)], method).wrapper
    assert (read_list(wrapper, table(OTHER)), read_field(wrapper, table(OTHER))) == (OTHER, ["Polar Star Quay"])


def test_a_tail_ends_a_listing_whose_delimiters_recur_below_it():
    def port(ships):
        return LAYOUTS["pre"](ships) + "\n<p>Tides | Weather : today</p>\n"

    wrapper = learn_wrapper([Example(page(port(KNOWN)), records=KNOWN)], "hlrt").wrapper
    assert read_list(wrapper, port(OTHER)) == OTHER


def test_a_value_is_not_placed_within_another():
    labelled = [
        (page(f"<h1>{ship} (ferry)</h1><p><b>{ship}</b></p>"), [ship, f"{ship} (ferry)"]) for ship in ("Ada", "Wren")
    ]
    assert not learn_wrapper([Example(shown, {"x": values}) for shown, values in labelled], "ttp").warnings


@pytest.mark.parametrize("layout", LAYOUTS)
def test_auto_needs_only_the_first_records(layout):
    wrapper = learn_wrapper([Example(page(LAYOUTS[layout](KNOWN + OTHER)), records=KNOWN[:3])]).wrapper
    assert read_list(wrapper, LAYOUTS[layout](OTHER + KNOWN)) == OTHER + KNOWN
