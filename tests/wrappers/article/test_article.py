import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.formats.html import parse_html
from ontomill.model.records import Page
from ontomill.wrappers.article.extraction import canonical_url, extract_article
from ontomill.wrappers.article.language import detect_language
from tests.wrappers.article.pages import BODY, GERMAN, PARAGRAPHS, article, fields, linked, meta


def test_all_fields():
    head = article(headline="Sea wall", author={"name": "Ida Brandt"}, datePublished="2024-03-05T23:30:00-0500")
    assert fields(head) == {
        "title": ("Sea wall",),
        "authors": ("Ida Brandt",),
        "published": ("2024-03-05T23:30:00-05:00",),
        "body": ("\n\n".join(PARAGRAPHS),),
        "language": ("en",),
    }


@pytest.mark.parametrize("rest", [BODY, ""], ids=["long", "short"])
def test_blocks_are_apart_and_inline_tags_add_nothing(rest):
    loose = "Loose words stand here, right beside a block, and they go on for long enough to be read as prose."
    marked = (
        "The <b>har</b>bour<i>master</i> said that the <a href=/wall>wall</a> would hold through the winter storms."
    )
    [body] = fields(body=f"<div>{loose}<p>{marked}</p>And loose words follow the block too.{rest}</div>")["body"]
    assert body.split("\n\n")[:3] == [
        loose,
        "The harbourmaster said that the wall would hold through the winter storms.",
        "And loose words follow the block too.",
    ]


def test_no_passage_twice():
    assert fields(body=f"{BODY}<blockquote><p>{PARAGRAPHS[1]}</p></blockquote>")["body"] == ("\n\n".join(PARAGRAPHS),)


def test_furniture_is_left_out():
    sentence = "This sentence is long enough to pass for prose, but it is no part of what the reporter wrote."
    boxes = (
        f"<figure><img src=a.jpg><figcaption>{sentence}</figcaption></figure>"
        f"<div class=relatedStories><p>{sentence}</div>"
        f"<p hidden>{sentence}</p><p><a href=/other>{sentence[:-1]}</a></p>"
    )
    comments = f"<section id=comments>{f'<p>{sentence}</p>' * 40}</section>"
    assert fields(body=boxes + BODY, after=comments)["body"] == ("\n\n".join(PARAGRAPHS),)


def test_a_body_with_a_misleading_class_is_kept():
    assert fields(body=f'<div class="sidebar-layout">{BODY}</div>')["body"] == ("\n\n".join(PARAGRAPHS),)


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("<title>Sea wall - Harbour Gazette</title>", "Sea wall"),
        (meta("og:title", "Wall holds | Harbour Gazette"), "Wall holds"),
        (meta("og:title", "Wall holds - for now - Gazette"), "Wall holds - for now"),
        (meta("og:title", "Harbour Gazette") + meta("og:site_name", "Harbour Gazette"), "Sea wall"),
        (meta("og:title", "Wall holds") + article(headline="Storm: Wall holds"), "Wall holds"),
        (article(headline=["Cod &amp; chips"]), "Cod & chips"),
        (article(headline={"@value": "Wall holds"}), "Wall holds"),
    ],
)
def test_title(head, title):
    assert fields(head)["title"] == (title,)


@pytest.mark.parametrize("broken", ['{"@type": "NewsArticle", "headline": ', "[" * 100_000, "", "null"], ids=len)
def test_invalid_json_ld_loses_nothing_else(broken):
    found = fields(linked(broken) + meta("author", "Ida Brandt"))
    assert (found["title"], found["authors"]) == (("Sea wall",), ("Ida Brandt",))


JSON_KEYS = st.sampled_from(["@id", "@type", "@graph", "@value", "name", "url", "givenName", "mainEntityOfPage"])
JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(JSON_KEYS, inner, max_size=3),
    max_leaves=6,
)


@given(JSON, JSON, JSON)
def test_json_ld_of_any_shape_costs_at_most_its_field(author, published, other):
    head = article(author=author, datePublished=published, publisher=other, mainEntityOfPage=other) + linked([other])
    found = fields(head)
    assert found["body"] == ("\n\n".join(PARAGRAPHS),)
    assert all(isinstance(value, str) and value for values in found.values() for value in values)


@given(
    st.lists(
        st.sampled_from(
            [*["<p>", "</p>", "<div>", "</div>", "<h1>", "<li>", "<a>", "<br>", "<td>", "<aside>", "word"], *PARAGRAPHS]
        )
    )
)
def test_any_markup_gives_tidy_paragraphs(pieces):
    html = "<body>" + " ".join(pieces)
    for body in extract_article(Page(html), parse_html(html)).fields["body"]:
        assert all(paragraph == " ".join(paragraph.split()) != "" for paragraph in body.split("\n\n"))


def test_no_day_is_invented():
    head = '<script>var offer = {"expires": "2031-12-31T00:00:00Z"}</script>' + article(datePublished="0001-01-01")
    top = "<p>The wall was first breached on 4 March 1953, in a storm that the town has not forgotten.</p>"
    after = '<aside><time datetime="2024-01-01">New Year</time></aside>'
    assert fields(head, top, after=after, url="https://gazette.example/story/20240305")["published"] == ()


@pytest.mark.parametrize(
    ("head", "top", "published"),
    [
        (meta("article:published_time", "2024-03-04T23:10:00+01:00"), "", "2024-03-04T23:10:00+01:00"),
        (article(datePublished="2024-03-04") + meta("pubdate", "2024-03-04 08:00Z"), "", "2024-03-04T08:00:00+00:00"),
        (article(datePublished="Mon, 04 Mar 2024 08:00:00 +0900"), "", "2024-03-04T08:00:00+09:00"),
        (article(datePublished="March 4, 2024"), "", "2024-03-04"),
        ("", '<time class=updated datetime="2024-04-01"></time><time datetime="2024-03-04"></time>', "2024-03-04"),
        ("", "<div>Updated 9 March 2024</div><div>4th March 2024</div>", "2024-03-04"),
        ("", "<div class=date>04/03/2024</div>", "2024-03-05"),  # either order: only the address tells
        ("", "", "2024-03-05"),
    ],
)
def test_published(head, top, published):
    assert fields(head, top, url="https://gazette.example/2024/03/05/sea-wall")["published"] == (published,)


def test_dateline_in_the_language_of_the_page():
    assert fields(top="<div>4. März 2024</div>", body=f"<p>{GERMAN}</p>", lang="de")["published"] == ("2024-03-04",)


@pytest.mark.parametrize(
    ("head", "top"),
    [
        (article(author="By Ida Brandt and Tom Reyes"), ""),
        (article(author=["Ida Brandt (ida@gazette.example)", {"name": ["Tom Reyes"]}, "IDA BRANDT"]), ""),
        (meta("author", "Ida Brandt und Tom Reyes, Oslo"), ""),
        (meta("author", "Ida Brandt, Tom Reyes, Transport Correspondent"), ""),
        (meta("article:author", "https://social.example/gazette"), "<p>By Ida Brandt &amp; Tom Reyes</p>"),
        ("", "<div class=byline>By Ida Brandt and Tom Reyes | tom@gazette.example | Share</div>"),
        ("", "<div class=byline><a rel=author>Ida Brandt</a> <a rel=author>Tom Reyes</a> <a href=#>Share</a></div>"),
        (article(author="Gazette", publisher={"name": "Gazette"}), "<p class=author>Ida Brandt, Tom Reyes</p>"),
        (
            linked(
                {
                    "@graph": [
                        {"@type": "Article", "author": [{"@id": "#ida"}, {"givenName": "Tom", "familyName": "Reyes"}]},
                        {"@type": "Person", "@id": "#ida", "name": "Ida Brandt"},
                    ]
                }
            ),
            "",
        ),
    ],
)
def test_authors_one_each(head, top):
    assert fields(head, top)["authors"] == ("Ida Brandt", "Tom Reyes")


def test_bylines_of_teasers_are_not_authors():
    teaser = "<h3><a href=/other>Ferry fares rise</a></h3><span class=byline>By Ola Nyman</span>"
    head = linked({"@type": "ItemList", "itemListElement": [{"@type": "NewsArticle", "author": "Ola Nyman"}]})
    after = f"<article>{teaser}</article><aside>{teaser}</aside><ul><li>{teaser}</ul>"
    assert fields(head, after=after)["authors"] == ()


def test_language_is_that_of_the_body():
    assert fields(body=f"<p>{GERMAN}</p><p>Noch einmal: {GERMAN}</p>", lang="en")["language"] == ("de",)
    assert fields(lang="''")["language"] == ("en",)


def test_a_declared_language_stands_for_a_short_text():
    assert detect_language("Ida Brandt", [None, "pt_BR"]) == "pt"
    assert detect_language("12 34") is None


@given(st.text(st.characters()))
def test_language_of_any_text_is_a_code(text):
    assert len(detect_language(text, ["en"])) == 2


@pytest.mark.parametrize(
    ("head", "address"),
    [
        ('<link rel="Canonical" href=" /wall ">', "https://gazette.example/wall"),
        (meta("og:url", "https://gazette.example/wall"), "https://gazette.example/wall"),
        ('<link rel=canonical href="http://[">', None),
        ('<link rel=canonical href="">', None),
    ],
)
def test_canonical_url(head, address):
    assert canonical_url(Page(head, url="https://gazette.example/news/1"), parse_html(head)) == address
