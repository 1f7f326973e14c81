"""Wrappers saved by earlier releases must open, and extract what they did then. Never remake these files."""

from pathlib import Path

import pytest

from ontomill.wrappers.wrapper import load_wrapper
from tests.wrappers.methods.pages import METHODS, page, read_list

FOLDER = Path(__file__).parents[2] / "formats" / "classic-wrappers-1"
BODY = """<h1>Lids</h1><a href="/">Home</a><ul>\
<li class="hit"><a href="/p/9">Tea cosy</a> <span class="price">$12.50</span></li>\
<li class="hit"><a href="/p/2">Lid</a> <span class="price">$1</span></li></ul>"""


@pytest.mark.parametrize("method", METHODS)
def test_a_wrapper_of_version_1(method):
    wrapper = load_wrapper(FOLDER / f"{method}.json")
    assert wrapper.extract(page(BODY)).fields == {"heading": ("Lids",)}
    assert read_list(wrapper, BODY) == [
        {"link": "/p/9", "title": "Tea cosy", "price": "$12.50"},
        {"link": "/p/2", "title": "Lid", "price": "$1"},
    ]
