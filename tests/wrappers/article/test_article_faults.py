"""Kinds of fault in titles, bodies, bylines and dates."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.formats.dates import find_written_date, read_timestamp
from ontomill.formats.html import parse_html
from ontomill.wrappers.article.bylines import names_in
from ontomill.wrappers.article.extraction import declared_organizations
from tests.wrappers.article.pages import BODY, PARAGRAPHS, article, fields, linked, meta

SHOWN = "Storm breaks the old sea wall"
WINDOW = f"<title>{SHOWN} | Gazette</title>"
FOR_SEARCH = "Sea wall storm damage: latest news"
P = [f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS]
OTHER = "".join(
    f"<p>The {crop} harvest began three weeks early this year, and growers are short of hands to bring it in.</p>"
    for crop in ("apple", "pear", "plum", "grape", "hop", "barley", "wheat", "rye", "oat", "bean", "pea", "beet")
)


@pytest.mark.parametrize(
    "head",
    [
        article(headline=f"{SHOWN} - Coast - Our Paper"),
        WINDOW + article(headline="damage done to a coastal defence", name=SHOWN),
        WINDOW + meta("og:title", "News and weather for the islands"),
        f"<title>{FOR_SEARCH}</title>" + meta("og:title", FOR_SEARCH),
        f"<title>{FOR_SEARCH}</title>" + article(headline=FOR_SEARCH) + meta("og:title", SHOWN),
        WINDOW + meta("og:site_name", SHOWN),
    ],
)
def test_the_visible_headline_beats_other_titles(head):
    assert fields(head, h1=SHOWN)["title"] == (SHOWN,)


def test_a_heading_that_nothing_confirms_is_no_headline():
    assert fields(WINDOW + meta("og:title", SHOWN), h1="Get our letter every morning")["title"] == (SHOWN,)


def test_references_that_were_escaped_twice():
    assert fields(article(headline="Cod &amp;amp; chips"))["title"] == ("Cod & chips",)


@pytest.mark.parametrize(
    "body",
    [
        f"<p><span aria-hidden=true>O</span><span class=x1>O</span>{PARAGRAPHS[0][1:]}</p>" + "".join(P[1:]),
        f"<p><span class=sr-only>O</span><img alt=''>{PARAGRAPHS[0][1:]}</p>" + "".join(P[1:]),
        BODY.replace("argued", "<a href=/x>argued</a><span class=sr-only> (opens a new tab)</span>"),
        "".join(P[:4]) + f"<p><a href=/x>{PARAGRAPHS[4]}</a></p>",
        f"<div>{P[0]}<div aria-hidden=true>{''.join(P[1:])}</div></div>",
        f"<div>{P[0]}{P[1]}</div><div class=locked>{''.join(P[2:])}</div>",
        f"{P[0]}<div><b>Do not miss</b><ul><li><a href=/a>Fares rise</a><li><a href=/b>Cod is back</a></ul></div>"
        + "".join(P[1:]),
        f"{P[0]}<h3>Elsewhere</h3><ul><li><a href=/a>Fares rise</a></ul>" + "".join(P[1:]),
        BODY + "<div><p>To continue reading this story and everything else that we print, choose one of our plans.</p>"
        "<p>They start at two pounds a month, and you may leave at any time without giving us a reason.</p></div>",
        BODY + "<p>Already a member? Then sign in with your address and password, and the story will unfold.</p>",
    ],
    ids=range(10),
)
def test_the_body_is_the_story_and_no_more(body):
    assert fields(body=body)["body"] == ("\n\n".join(PARAGRAPHS),)


def test_a_section_is_not_judged_by_an_id_made_from_its_heading():
    body = f"{''.join(P[:4])}<section id=h-social-care><h2>Social care</h2>{P[4]}</section>"
    after = f"<section id=related-stories><h2>Related stories</h2>{OTHER[:330]}</section>"
    assert fields(body=body + after)["body"] == ("\n\n".join([*PARAGRAPHS[:4], "Social care", PARAGRAPHS[4]]),)


@pytest.mark.parametrize(
    "after",
    [
        f"<article><h1>An early harvest catches the valley's growers short of hands</h1>{OTHER}</article>",
        f"<article><h2>Early harvest</h2>{OTHER}</article>",
        f"<div>{OTHER}<button>Accept all</button></div>",
        f"<div id=cookie-wall>{OTHER}</div>",
    ],
    ids=range(4),
)
@pytest.mark.parametrize("count", [1, 5])
def test_what_follows_the_story_stays_out(after, count):
    found = fields(WINDOW, body="".join(P[:count]), after=after, h1=SHOWN)
    assert (found["title"], found["body"]) == ((SHOWN,), ("\n\n".join(PARAGRAPHS[:count]),))


def test_streamed_parts_take_their_places():
    after = (
        f'<div hidden id="S:0">{P[1]}<template id="P:1"></template>{P[3]}</div><div hidden id="S:1">{P[2]}</div>'
        '<script>$RS("S:1","P:1");$RC("B:0","S:0")</script>'
    )
    found = fields(body=f'{P[0]}<template id="B:0"></template>{P[4]}', after=after)
    assert found["body"] == ("\n\n".join(PARAGRAPHS),)


@pytest.mark.parametrize(
    ("byline", "names"),
    [
        ("Ida Brandt | Updated: Oct 9, 2023, 08:45 IST", ["Ida Brandt"]),
        ("By Ida Brandt on Monday, October 9th, 2023 at 8:45 am", ["Ida Brandt"]),
        ("Ida Brandt 3 hours ago", ["Ida Brandt"]),
        ("9.10.2023 by Ida Brandt", ["Ida Brandt"]),
        ("By Theresa May 9 October 2023", ["Theresa May"]),
        ("Story by Ida Brandt. Photographs by Ola Nyman and Per Ek", ["Ida Brandt"]),
        ("By Ida Brandt and photos by Ola Nyman", ["Ida Brandt"]),
        ("Fotos: Ola Nyman, Text: Ida Brandt", ["Ida Brandt"]),
        ("Words and pictures by Ida Brandt", ["Ida Brandt"]),
        ("Keller, Maria", ["Maria Keller"]),
        ("Brandt, Ida; van der Berg, J. P.", ["Ida Brandt", "J. P. van der Berg"]),
        ("García López, Carlos and Reyes, Tom", ["Carlos García López", "Tom Reyes"]),
        ("Reuters, Bloomberg", ["Reuters", "Bloomberg"]),
        ("dpa, Tom Reyes", ["dpa", "Tom Reyes"]),
    ],
)
def test_names_in_a_byline(byline, names):
    assert list(names_in(byline, "en")) == names


def test_an_organization_is_one_author_and_known_as_such():
    head = article(author=[{"@type": "Organization", "name": "Port and Ferry Watch"}, {"name": "Ida Brandt"}])
    assert fields(head)["authors"] == ("Port and Ferry Watch", "Ida Brandt")
    assert declared_organizations(parse_html(head)) == {"Port and Ferry Watch"}


@pytest.mark.parametrize("kind", ["Review", "ClaimReview", "Recipe"])
def test_a_review_gives_way_to_the_article(kind):
    head = linked({"@type": kind, "author": "Ola Nyman", "datePublished": "2019-01-02"})
    found = fields(head + article(datePublished="2024-03-05"), "<p class=byline>By Ida Brandt</p>")
    assert (found["authors"], found["published"]) == (("Ida Brandt",), ("2024-03-05",))
    assert fields(head)["authors"] == ("Ola Nyman",)


@pytest.mark.parametrize(
    ("stamp", "read"),
    [
        ("2024-03-05T13:10:00GMT+0100", "2024-03-05T13:10:00+01:00"),
        ("2024-03-05 13:10 UTC-5", "2024-03-05T13:10:00-05:00"),
        ("2024-03-05 13:10:00 +05:30", "2024-03-05T13:10:00+05:30"),
        ("2024-03-05 01:10 PM CET", "2024-03-05T13:10:00+01:00"),
        ("Tue, 05 Mar 2024 13:10:00 GMT+0100", "2024-03-05T13:10:00+01:00"),
        ("Tue Mar 05 2024 13:10:00 GMT+0100 (Central European Time)", "2024-03-05T13:10:00+01:00"),
        ("Tue Mar 05 13:10:00 EST 2024", "2024-03-05T13:10:00-05:00"),
        ("1969-12-31T16:00:00-08:00", None),
        ("Thu, 01 Jan 1970 01:00:00 +0100", None),
    ],
)
def test_timestamps(stamp, read):
    assert read_timestamp(stamp) == read


@pytest.mark.parametrize(
    ("top", "published"),
    [
        ("<p>Last updated: <time datetime=2024-04-01></time> Posted <time datetime=2024-03-05></time>", "2024-03-05"),
        ("<b>Updated</b> <time>1 April 2024</time> <time>5 March 2024</time>", "2024-03-05"),
        ("<time datetime=2024-04-01>Updated 1 April</time><time datetime=2024-03-05></time>", "2024-03-05"),
        ("<time itemprop=dateModified datetime=2024-04-01></time><time datetime=2024-03-05></time>", "2024-03-05"),
        ("<p class=date>Updated 1 April 2024, first published 5 March 2024</p>", "2024-03-05"),
        ("<time class='published updated' datetime=2024-03-05></time>", "2024-03-05"),
        ("<p class=date>5 March 2024, updated 14:30</p>", "2024-03-05"),
        ("<p class=date>March 5, 2024 at 12:05 a.m. ET</p>", "2024-03-05T00:05:00-05:00"),
        ("<p class=date>1:18 PM CST, Tue March 5, 2024</p>", "2024-03-05T13:18:00"),
        ("<p class=date>05.03.2024 um 9.30 Uhr</p>", "2024-03-05T09:30:00"),
    ],
)
def test_datelines(top, published):
    assert fields(top=top)["published"] == (published,)


@given(st.lists(st.sampled_from([*"0129:-+., /", "2024", "March ", "GMT", "pm", "By ", "Ida", "and ", "photo: "])))
def test_any_line_can_be_read(pieces):
    line = "".join(pieces)
    assert all(name == name.strip() != "" for name in names_in(line, "de"))
    assert all(day[:4].isdigit() for day in (read_timestamp(line), find_written_date(line, "de")) if day)
