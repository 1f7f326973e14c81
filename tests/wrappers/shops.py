"""Pages of invented shops, and short ways to learn from them."""

from html import escape
from pathlib import Path

from ontomill.model.records import Page
from ontomill.wrappers.learning.examples import Example
from ontomill.wrappers.learning.learner import learn_wrapper

CARS = Path(__file__).parents[2] / "examples" / "cars"
TREE_METHODS = ["auto", "ttp", "ttp-forward", "ttp-backward", "ttp-heuristic", "plr"]

BOOKS = [
    {"title": "Salt Roads", "authors": ["Ida Brandt"], "price": "$12.50", "pages": "320"},
    {"title": "The Long Thaw", "authors": ["Omar Reyes", "Li Wen"], "price": "$8.00"},
    {"title": "Harbour Lights", "authors": ["Tove Aas"], "price": "$21.95", "pages": "96"},
    {"title": "Nine Bridges", "authors": ["Ana Ruiz", "Ben Cole", "Eva Nagy"], "price": "$5.25"},
    {"title": "A Dry Year", "authors": ["Sam Okoro"], "price": "$30.00", "pages": "512"},
]


def page(body, **settings):
    return Page(f"<html><body>{body}</body></html>", **settings)


def listed(value):
    return [value] if isinstance(value, str) else list(value)


def fields_of(book):
    return {name: listed(book.get(name, [])) for name in BOOKS[0]}


def printed(record):
    return {name: "; ".join(listed(value)) for name, value in record.items()}


def _facts(book, row):
    return "".join(row.format(name.title(), escape(book[name])) for name in ("pages", "price") if name in book)


def _authors(book, item):
    return "".join(item.format(escape(author)) for author in book["authors"])


def shop_page(body):
    menu = "".join(
        f'<li class="entry"><a href="/">{text}</a></li>' for text in ("Home page", "New books", "Gift cards")
    )
    footer = '<div id="footer"><p class="legal">Terms of sale</p><p class="offer">Free delivery</p><b>$40.00</b></div>'
    return page(f'<div id="top"><ul class="menu">{menu}</ul></div><div id="main">{body}</div>{footer}')


def book_page(book):
    authors = _authors(book, "<li>{}</li>")
    facts = _facts(book, "<tr><th>{}:</th><td>{}</td></tr>")
    return shop_page(
        f'<div class="book"><h1 class="name">{escape(book["title"])}</h1><ul class="authors">{authors}</ul>'
        f'<table class="facts"><tr><th>Format:</th><td>Paperback</td></tr>{facts}</table></div>'
    )


def redesigned(body):
    menu = '<nav class="n"><a href="/">Home page</a> <a href="/">New books</a> <a href="/">Gift cards</a></nav>'
    return page(f'{menu}<main class="m">{body}</main><footer class="f"><p>Terms of sale</p></footer>')


def redesigned_book_page(book):
    facts = _facts(book, "<dt>{}</dt><dd>{}</dd>")
    authors = _authors(book, "<li>{}</li>")
    return redesigned(f'<h1>{book["title"]}</h1><dl class="d">{facts}</dl><ol class="authors">{authors}</ol>')


def list_page(books):
    def item(book):
        pages = f'<span class="pages">{book["pages"]}</span>' if "pages" in book else ""
        authors = _authors(book, '<i class="by">{}</i>')
        price = f'<span class="price">{escape(book["price"])}</span>'
        return f'<div class="hit"><h3>{escape(book["title"])}</h3>{authors}{pages}{price}</div>'

    return shop_page(f'<div class="results">{"".join(map(item, books))}</div>')


def learn(examples, method="auto", unlabelled=()):
    learned = learn_wrapper(examples, method, unlabelled)
    assert not learned.warnings
    return learned.wrapper


def learn_books(method="auto"):
    return learn([Example(book_page(book), fields_of(book)) for book in BOOKS[:3]], method)


def learn_field(*labelled, method="auto"):
    """A wrapper for the field `x`, from pairs of a page's body and its values."""
    return learn([Example(page(body), {"x": values}) for body, values in labelled], method)


def unverified(wrapper):
    """So that no backup stands in for the rule under test."""
    return wrapper.model_copy(update={"verification": None})


def read_fields(wrapper, source):
    return {name: list(texts) for name, texts in unverified(wrapper).extract(source).fields.items()}


def read_field(wrapper, body, **settings):
    return read_fields(wrapper, page(body, **settings))["x"]


def read_records(wrapper, source):
    return list(unverified(wrapper).extract(source).records)
