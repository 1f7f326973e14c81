import pytest

import ontomill

PAGE = "<html><body><h1>{}</h1><p>Seats: <b>{}</b></p></body></html>".format


def test_a_wrapper_is_learned_saved_and_loaded(tmp_path):
    (tmp_path / "b.html").write_text(PAGE("Van", 3))
    examples = [
        {"html": PAGE("Bus", 52), "fields": {"seats": 52}},
        {"path": tmp_path / "b.html", "fields": {"seats": "3"}},
    ]
    ontomill.learn(examples).save(tmp_path / "w.json")
    wrapper = ontomill.Wrapper.load(tmp_path / "w.json")
    assert (
        wrapper.extract(PAGE("Car", 5)).fields == wrapper.extract(PAGE("Car", 5).encode()).fields == {"seats": ("5",)}
    )
    assert wrapper.extract("").warnings[0].message == "skipped: empty"


def test_a_value_off_its_page_names_the_example():
    with pytest.raises(ontomill.InputError, match=r"line 1.*'99' is not on the page"):
        ontomill.learn([{"html": PAGE("Bus", 52), "fields": {"seats": ["99"]}}])
