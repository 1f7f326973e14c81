"""Random templates and records: a method learns each site of its class, and reads that site's other pages."""

from html import escape

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from ontomill.wrappers.methods.lr.scanning import Attribute, Frame, scan
from ontomill.wrappers.methods.tokens.stream import Tokens
from ontomill.wrappers.page.document import Document, text_of
from tests.wrappers.methods.pages import KERNELS, METHODS, TOKEN_METHODS, as_printed, learn_list, page, read_list

COLUMNS = ["name", "city", "job"]
WORDS = ["Ann", "oak", "R&D", "42", "3.5", "Žofie", "東京", "a<b", "(new)", "O'Neil"]
texts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)


@st.composite
def templates(draw):
    outer, inner = draw(st.sampled_from([("ul", "li"), ("div", "div"), ("section", "p")]))
    tags = {name: draw(st.sampled_from(["b", "span", "em"])) for name in COLUMNS}
    gap = draw(st.sampled_from(["", " ", "\n  ", " | "]))

    def cells(record):
        for name, values in record.items():
            yield from (f'<{tags[name]} class="{name}">{escape(value)}</{tags[name]}>' for value in values)

    def render(records):
        items = "".join(f'<{inner} class="item">{gap.join(cells(record))}</{inner}>' for record in records)
        return f"<h1>People</h1><{outer}>{items}</{outer}><p>Page <b>one</b></p>"

    return render


@st.composite
def lists(draw, nested, page_number):
    """Every value differs from all others. Nested lists begin with records that show what may vary."""
    counts = st.tuples(st.just(1), st.integers(0, 1), st.integers(1, 2)) if nested else st.just((1, 1, 1))
    shapes = [(1, 1, 2), (1, 0, 1), (1, 1, 1)] * nested + draw(st.lists(counts, min_size=2, max_size=3))
    return [
        {
            name: [f"{draw(texts)} {page_number}{row}{column}{repeat}" for repeat in range(count)]
            for column, (name, count) in enumerate(zip(COLUMNS, shape, strict=True))
            if count
        }
        for row, shape in enumerate(shapes)
    ]


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=5, phases=[Phase.generate])  # to shrink a failure takes thousands of learnings
@given(templates(), st.data())
def test_a_site_is_learned_the_same_from_its_pages_in_any_order(method, render, data):
    nested = method in ["n-lr", "n-hlrt", *TOKEN_METHODS, *KERNELS]
    first, second, unseen = (data.draw(lists(nested, number)) for number in range(3))
    wrapper = learn_list(method, render, first, second)
    assert learn_list(method, render, second, first).records == wrapper.records
    if method not in KERNELS:  # a classifier fits its examples, but promises nothing beyond them
        assert read_list(wrapper, render(unseen)) == as_printed(unseen)


delimiters = st.text("abc", min_size=1, max_size=2)


@given(st.text("abcx", max_size=40), st.lists(st.tuples(delimiters, delimiters), min_size=1, max_size=3))
def test_a_scan_with_no_frame_is_the_papers_procedure(source, pairs):
    def by_the_paper(rest):
        while True:
            texts = []
            for left, right in pairs:
                _, has_left, rest = rest.partition(left)
                text, has_right, rest = rest.partition(right)
                if not (has_left and has_right):
                    return
                texts.append(text)
                rest = right + rest
            yield texts

    tuples = scan(source, [Attribute(*pair) for pair in pairs], Frame())
    assert [[text for _, text in cells] for cells in tuples] == list(by_the_paper(source))


@given(
    st.lists(st.sampled_from(["<p>", "</p>", "<b>", "</b>", "<br>", "<pre>", "</pre>", " ", "\n", "&nbsp;", *WORDS]))
)
def test_the_tokens_of_a_page_read_as_its_text(pieces):
    document = Document.of(page("".join(pieces)))
    tokens = Tokens([document])
    value = tokens.read(0, len(tokens))
    assert (value.text if value else "") == text_of(document.root)
