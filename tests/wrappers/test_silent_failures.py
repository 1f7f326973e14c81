import pytest

from ontomill.model.records import Page
from ontomill.wrappers.learning.examples import Example
from ontomill.wrappers.learning.learner import learn_wrapper
from ontomill.wrappers.repair.relearning import repair_wrapper
from ontomill.wrappers.wrapper import Wrapper

CARS = [
    ("Arden Comet", "£8,450", "41,200"),
    ("Calder Sprite", "£4,295", "77,900"),
    ("Borley Vista", "£12,990", "28,750"),
    ("Borley Metro", "£3,150", "62,400"),
    ("Arden Meteor", "£9,800", "15,300"),
]
FRAME = (
    '<div class="top"><b class="logo">Motor Mart</b><p class="hours">Open daily</p><p class="tel">Call us</p></div>{}'
)
TEASERS = {
    "aside": '<aside><a href="/car/{0}">{0}</a> {1}</aside>',
    "named": '<div class="similar-cars"><div>{1} <a href="/car/{0}">View</a></div></div>',
    "headed": '<h2>You may also like</h2><ul><li><a href="/car/{0}">{0}</a> {1}</li></ul>',
    "card": '<div class="card"><h3><a href="/car/{0}">{0}</a></h3>{1}</div>',
}


def facts(car):
    return f'<span class="price">{car[1]}</span> <span class="miles">{car[2]}</span>'


def old(car):
    return Page(FRAME.format(f"<main><h1>{car[0]}</h1><p>{facts(car)}</p></main>"))


def labels(car):
    return dict(zip(("model", "price", "mileage"), car, strict=True))


@pytest.fixture(scope="module")
def wrapper():
    return learn_wrapper([Example(old(car), labels(car)) for car in CARS[:2]]).wrapper


@pytest.mark.parametrize("teaser", TEASERS)
@pytest.mark.parametrize("shows_values", [True, False])
def test_repair_takes_nothing_from_a_teaser(wrapper, teaser, shows_values):
    def redesigned(at):
        """The teaser keeps the old classes, and shows the cars that the wrapper remembers."""
        car, other = CARS[at], CARS[at % 2]
        own = f"<dl><dd><b>{car[1]}</b></dd><dd><i>{car[2]}</i></dd></dl>" * shows_values
        return Page(
            FRAME.format(f"<main><h1>{car[0]}</h1>{own}</main>{TEASERS[teaser].format(other[0], facts(other))}")
        )

    assert wrapper.extract(redesigned(2)).warnings
    repaired = repair_wrapper(wrapper, map(redesigned, (2, 3)))
    found = repaired.wrapper.extract(redesigned(4))
    assert repaired.lost == (() if shows_values else ("price", "mileage"))
    if shows_values:
        assert found.fields == {name: (text,) for name, text in labels(CARS[4]).items()}
    else:
        assert found.warnings


def test_a_teaser_that_was_labelled_is_no_fault():
    def shown(at, box=""):
        return Page(f"<h1>{CARS[at][0]}</h1>{box}" + TEASERS["card"].format(CARS[at - 1][0], facts(CARS[at - 1])))

    wrapper = learn_wrapper([Example(shown(at), {"other": CARS[at - 1][1]}) for at in (1, 2)]).wrapper
    found = wrapper.extract(shown(4, "<section>"))
    assert (found.fields, found.warnings) == ({"other": ("£3,150",)}, ())


def test_a_count_where_prices_stood_is_warned_of(wrapper):
    assert "is no price" in wrapper.extract(old(("Arden Comet", "1 Season", "100"))).warnings[0].message


def test_a_written_wrapper_that_finds_nothing_says_so_and_gives_full_links_on_request():
    wrapper = Wrapper.model_validate({"fields": {"link": {"type": "xpath", "xpath": "//a/@href | //i"}}})
    assert [warning.field for warning in wrapper.extract(Page("<p>Moved</p>")).warnings] == [None]
    page = Page('<base href="/stock/"><a href="7">Comet</a><i>/km.h</i>', url="https://cars.example/")
    assert wrapper.extract(page).fields["link"] == ("7", "/km.h")
    assert wrapper.extract(page, full_links=True).fields["link"] == ("https://cars.example/stock/7", "/km.h")
