import pytest

from ontomill.model.errors import InputError
from ontomill.wrappers.learning import labelled_pages
from ontomill.wrappers.learning.doubts import rank_by_doubt
from ontomill.wrappers.learning.examples import Example, Label
from ontomill.wrappers.learning.learner import learn_wrapper
from ontomill.wrappers.methods.registry import NoWrapperError
from tests.wrappers.shops import (
    BOOKS,
    TREE_METHODS,
    book_page,
    fields_of,
    learn,
    learn_books,
    learn_field,
    page,
    read_field,
    read_fields,
)


@pytest.mark.parametrize("method", TREE_METHODS)
def test_optional_and_repeated_fields_on_unseen_pages(method):
    wrapper = learn_books(method)
    for book in BOOKS[3:]:
        assert read_fields(wrapper, book_page(book)) == fields_of(book)


def test_one_page_is_enough_and_an_absent_field_leaves_its_neighbours_in_place():
    wrapper = learn([Example(book_page(BOOKS[0]), fields_of(BOOKS[0]))])
    assert read_fields(wrapper, book_page(BOOKS[3])) == fields_of(BOOKS[3])


def test_auto_says_what_it_chose():
    body = '<h1>Lamp</h1><p><b>Price:</b> <i>$5</i></p><p><i>new</i></p><p class="maker">Made by Arlo in Leeds</p>'
    learned = learn_wrapper([Example(page(body), {"price": "$5", "maker": "Arlo"})])
    assert learned.choices == {"price": "tree pattern, by a caption", "maker": "PLR, by a class or id"}


@pytest.mark.parametrize("method", TREE_METHODS)
def test_an_attribute_value(method):
    body = '<img src="/logo.png"><div class="cover"><img src="/covers/{}.jpg"></div>'.format
    wrapper = learn_field((body(1), "/covers/1.jpg"), (body(2), "/covers/2.jpg"), method=method)
    assert read_field(wrapper, body(3)) == ["/covers/3.jpg"]


@pytest.mark.parametrize("method", ["auto", "ttp"])
def test_a_link_copied_from_the_browser_gives_full_links(method):
    body = '<a href="/">Home</a><a class="next" href="../{}">Next</a>'.format
    example = Example(page(body("b"), url="https://shop.example/books/a/"), {"x": "https://shop.example/books/b"})
    found = read_field(learn([example], method), body("d"), url="https://shop.example/maps/c/")
    assert found == ["https://shop.example/maps/d"]


def test_links_on_a_saved_page_start_from_the_url_that_it_declares():
    body = '<link rel="canonical" href="https://shop.example/{}/"><a class="next" href="2">Next</a>'.format
    wrapper = learn_field((body("books"), "https://shop.example/books/2"))
    assert read_field(wrapper, body("maps")) == ["https://shop.example/maps/2"]


@pytest.mark.parametrize(
    ("written", "typed", "printed"),
    [
        ("12&nbsp;kg", "12 kg", "12 kg"),
        ("Salt &amp; Pepper", "Salt & Pepper", "Salt & Pepper"),
        ("Salt &amp; Pepper", "Salt &amp; Pepper", "Salt & Pepper"),
        ("Tom’s   <b>Tea</b>\n house", "tom's tea house", "Tom’s Tea house"),
    ],
)
def test_a_value_matches_as_a_user_types_it(written, typed, printed):
    body = '<p>Welcome</p><p class="it">{}</p>'.format
    wrapper = learn_field((body(written), typed))
    assert read_field(wrapper, body(written)) == [printed]
    assert read_field(wrapper, body("Other")) == ["Other"]


@pytest.mark.parametrize("method", ["auto", "plr"])
def test_a_value_inside_a_sentence(method):
    body = "<h1>Offer</h1><p>Ships from {} within {} days.</p>".format
    wrapper = learn_field((body("Leeds", 2), "Leeds"), (body("New York", 10), "New York"), method=method)
    assert read_field(wrapper, body("Rio de Janeiro", 5)) == ["Rio de Janeiro"]


def test_repeated_values_in_one_text():
    wrapper = learn_field(("<p>Tags: red, small, round</p>", ["red", "small", "round"]))
    assert read_field(wrapper, "<p>Tags: dark blue, flat</p>") == ["dark blue", "flat"]


def test_two_fields_with_the_same_example_value_get_a_node_each():
    body = "<table><tr><th>Width:</th><td>{}</td></tr><tr><th>Height:</th><td>{}</td></tr></table>".format
    wrapper = learn([Example(page(body(40, 40)), {"width": "40", "height": "40"})])
    assert read_fields(wrapper, page(body(10, 25))) == {"width": ["10"], "height": ["25"]}


@pytest.mark.parametrize(("xpath", "expected"), [("//h1", "top"), ("//p", "bottom")])
def test_an_xpath_says_which_occurrence_is_meant(xpath, expected):
    wrapper = learn_field(("<h1>Lamp</h1><p>Lamp</p>", Label("Lamp", xpath)))
    assert read_field(wrapper, "<h1>top</h1><p>bottom</p>") == [expected]


@pytest.mark.parametrize("method", ["auto", "ttp", "plr"])
def test_two_layouts_make_a_disjunction(method):
    usual = '<h1>Lamp</h1><span class="price">{}</span><p><b>Save</b></p>'.format
    sale = '<h1>Lamp</h1><div class="sale"><strong>{}</strong></div>'.format
    wrapper = learn_field((usual("$5"), "$5"), (sale("$3"), "$3"), method=method)
    assert [read_field(wrapper, layout("$9")) for layout in (usual, sale)] == [["$9"], ["$9"]]


def test_a_field_that_no_example_has_is_a_warning():
    learned = learn_wrapper([Example(page("<h1>Lamp</h1>"), {"name": "Lamp", "price": []})])
    assert learned.wrapper.field_names == ("name",)
    assert [(warning.field, warning.message[:12]) for warning in learned.warnings] == [("price", "has no value")]


def test_a_value_that_is_not_on_its_page_names_the_field_the_page_and_the_nearest_text():
    example = Example(page("<h1>Lamp</h1><p>$19.99</p>", id="lamp.html"), {"price": "$19.90"})
    with pytest.raises(InputError, match=r"'price' of page lamp\.html: '\$19\.90' is not.*nearest text is '\$19\.99'"):
        learn_wrapper([example])


def test_one_page_with_two_answers_is_refused():
    examples = [Example(page("<b>red</b><i>blue</i>"), {"x": value}) for value in ("red", "blue")]
    with pytest.raises(InputError, match="given twice, with different values for 'x'"):
        learn_wrapper(examples)


def test_where_no_wrapper_of_the_class_exists_the_answer_says_why():
    with pytest.raises(NoWrapperError, match=r"the value is part of a text\. Use plr or auto"):
        learn_wrapper([Example(page("<p>Ships from Leeds today</p>"), {"x": "Leeds"})], "ttp")


def test_labels_that_follow_no_rule_are_reported():
    def example(number):
        cells = [f"{number}{letter}" for letter in "abcdefghijkl"]
        return Example(page("".join(f"<p>{cell}</p>" for cell in cells), id=f"page {number}"), {"x": cells[number]})

    with pytest.raises(NoWrapperError, match=r"the best rule (misses|also finds) '\w+' on page \d+"):
        learn_wrapper(map(example, range(12)))


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ([], "there are no examples"),
        ([Example(page("<p>a</p>"), {"x": []})], "the examples have no values"),
        ([Example(page("<p>a</p>"), {"x": "a"})] * 101, "101 example pages, and the limit is 100"),
        ([Example(page("<p>a</p>"), dict.fromkeys(map(str, range(201)), "a"))], "201 fields"),
        ([Example(page("<p>a</p>"), {"x": ["a"] * 2001})], "2,001 values of one field"),
        ([Example(page("<p>a</p>"), records=[{"x": "a"}] * 2001)], "2,001 records"),
        ([Example(page("<br>" * labelled_pages.MAX_EXAMPLE_TAGS), {"x": "a"})], "tags on the example pages"),
    ],
)
def test_too_little_or_too_much_is_refused(examples, message):
    with pytest.raises(InputError, match=message):
        learn_wrapper(examples)


def offer(price, kind):
    return page(f'<h1>Lamp</h1><p class="note">Ask us</p><p><b class="{kind}">{price}</b></p>', id=kind)


def test_unlabelled_pages_choose_between_rules_that_fit():
    examples = [Example(offer("$5", "red"), {"x": "$5"})]
    assert read_fields(learn(examples), offer("$9", "grey")) == {"x": []}
    informed = learn(examples, unlabelled=[offer("$6", "blue"), offer("$7", "green")])
    assert read_fields(informed, offer("$9", "grey")) == {"x": ["$9"]}


def test_the_page_to_label_next_is_the_doubtful_one_of_the_same_site():
    odd, foreign = book_page({**BOOKS[4], "price": "Sold out"}), page("<h1>Weather</h1>")
    ranked = rank_by_doubt(learn_books(), [book_page(BOOKS[4]), foreign, odd])
    assert ranked[0].page is odd
    assert "price: 'Sold out' has no number" in ranked[0].reasons[0]
