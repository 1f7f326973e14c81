"""robots.txt, sitemaps and session tokens, as their specifications and real servers have them."""

import subprocess
import sys
from itertools import count, pairwise

import brotli
import pytest

from ontomill.formats.urls import page_url
from ontomill.mapping.documents import document_iri
from ontomill.model.records import Page
from ontomill.sources.crawl.robots import MAX_ROBOTS_BYTES, leads_inward, read_robots
from ontomill.sources.crawl.sitemaps import newest_sitemaps
from ontomill.sources.reading import read_sources
from tests.sites import article, links

XML, TEXT = {"Content-Type": "application/xml"}, {"Content-Type": "text/plain"}


def sitemap(kind, urls, filler=""):
    tag = "url" if kind == "urlset" else "sitemap"
    return 200, XML, f"<{kind}>{filler}" + "".join(f"<{tag}><loc>{url}</loc></{tag}>" for url in urls) + f"</{kind}>"


def test_robots_may_redirect_to_another_host_where_nothing_else_is_asked(local_site, crawl):
    other = local_site({"/rules.txt": "User-agent: *\nDisallow: /b"})
    routes = {"/robots.txt": (301, {"Location": f"{other.url}/rules.txt"}, ""), "/a": article("a")}
    site = local_site(routes | {"/": links("/a", "/b", f"{other.url}/c")})
    assert crawl(site) == (["/a"], {"/b": "disallowed by robots.txt"})
    assert other.paths == ["/rules.txt"]


def test_only_a_private_site_may_keep_its_robots_file_on_a_private_address():
    # Addresses are only classified here: nothing is looked up or asked.
    assert leads_inward("http://93.184.215.14/robots.txt", "http://127.0.0.1/robots.txt")
    assert not leads_inward("http://127.0.0.1:1/robots.txt", "http://127.0.0.1:2/robots.txt")


@pytest.mark.parametrize(
    ("agent", "is_ours"),
    [("onto", False), ("mill", False), ("o*", False), ("ontomill-news", False), ("OntoMill/0.1", True), ("*", True)],
)
def test_a_group_is_ours_by_its_whole_product_token(agent, is_ours):
    robots = read_robots(f"\ufeffUser-agent: {agent} # note\rDisallow: /\r".encode())
    assert robots.can_fetch("https://a.example/x", "ontomill") != is_ours


def test_a_rule_that_the_size_limit_cuts_is_dropped():
    start = b"User-agent: *\n".ljust(MAX_ROBOTS_BYTES - len("\nDisallow: /"), b"#")
    assert read_robots(start + b"\nDisallow: /private").can_fetch("https://a.example/x", "ontomill")


def test_named_urls_keep_the_crawl_delay(local_site):
    site = local_site({"/robots.txt": "User-agent: *\nCrawl-delay: 0.2"} | dict.fromkeys(["/a", "/b"], article("a")))
    assert len(list(read_sources([f"{site.url}/a", f"{site.url}/b"]))) == 2
    assert site.paths == ["/robots.txt", "/a", "/b"]
    assert all(later.time - earlier.time >= 0.2 for earlier, later in pairwise(site.asked[1:]))


@pytest.mark.slow
def test_a_program_that_stops_reading_half_way_can_end(local_site):
    url = local_site({"/": article("a")}).url
    program = f"from ontomill.sources.reading import read_sources; pages = read_sources(['{url}'] * 2); next(pages)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120).stderr == b""


def test_a_crawl_delay_past_the_limit_is_not_cut_short(local_site, crawl):
    site = local_site({"/robots.txt": "User-agent: *\nCrawl-delay: 3600", "/": links("/a")})
    crawl(site)
    assert site.paths == ["/robots.txt", "/"]


def test_a_server_is_read_whatever_coding_and_types_it_sends(local_site):
    headers = {"Content-Encoding": "br", "Content-Type": "image/png", "content-type": "text/html; charset=koi8-r"}
    site = local_site({"/a": (200, headers, brotli.compress("Пирс".encode("koi8-r")))})
    assert [page.content for page in read_sources([f"{site.url}/a"])] == ["Пирс"]


@pytest.mark.parametrize(
    ("path", "known_as"),
    [
        ("/a?PHPSESSID=k3j&id=7", "/a?id=7"),
        ("/a.do;jsessionid=0A1B.node1?id=7", "/a.do?id=7"),
        ("/(S(lit3py55t21z5v55vlm25s55))/a.aspx", "/a.aspx"),
        (f"/topic?t=5&sid={'a1' * 16}", "/topic?t=5"),
        (f"/story?sid={'a1' * 16}", f"/story?sid={'a1' * 16}"),
        ("/debate?session_id=2024&sid=31", "/debate?session_id=2024&sid=31"),
    ],
)
def test_session_tokens_are_no_part_of_a_documents_identity(path, known_as):
    url = f"https://a.example{path}"
    assert page_url(url) == document_iri(Page("", url=url), url, "") == f"https://a.example{known_as}"


def test_a_feed_with_fresh_tokens_leads_to_the_same_page(local_site, crawl):
    visits = count()
    feed = "<rss><channel><item><link>/a?PHPSESSID={}</link></item></channel></rss>"
    site = local_site({"/": lambda _: (200, XML, feed.format(next(visits))), "/a;jsessionid=X": article("a")})
    site.routes["/a"] = (302, {"Location": "/a;jsessionid=X"}, "")
    assert crawl(site) == crawl(site) == (["/a"], {})


def test_the_newest_articles_of_a_large_wordpress_site_come_first(local_site, crawl):
    site = local_site({"/": "Home"} | {f"/p{number}": article("a") for number in range(600)})
    lists = {f"/wp-sitemap-posts-post-{n + 1}.xml": [f"/p{10 * n + i}" for i in range(10)] for n in range(60)}
    lists |= {"/wp-sitemap-taxonomies-post_tag-1.xml": ["/tag"], "/wp-sitemap-users-1.xml": ["/user"]}
    site.routes |= {path: sitemap("urlset", urls) for path, urls in lists.items()}
    site.routes["/sitemap.xml"] = sitemap("sitemapindex", lists)
    assert crawl(site, max_pages=10)[0] == [f"/p{number}" for number in range(595, 600)]


def test_sitemaps_without_dates_are_ordered_by_their_names():
    names = ["s-1", "s-2", "s-3", "s-10", "tags-9", "news-2023-12", "news-2024-01"]
    found = newest_sitemaps([(f"https://a.example/{name}.xml", "") for name in names])
    in_order = ["news-2024-01", "news-2023-12", "s-10", "s-1", "s-3", "s-2", "tags-9"]
    assert [entry.url for entry in found] == [f"https://a.example/{name}.xml" for name in in_order]


def test_a_sitemap_may_be_larger_than_a_page(local_site, crawl):
    site = local_site({"/": "Home", "/a": article("a")})
    site.routes["/sitemap.xml"] = sitemap("urlset", ["/a"], f"<url>{' ' * (1 << 20)}</url>" * 25)
    assert crawl(site) == (["/a"], {})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_text_sitemap_with_a_byte_order_mark(local_site, crawl, encoding):
    site = local_site({"/": "Home", "/a": article("a"), "/b": article("b")})
    site.routes["/sitemap.xml"] = (200, TEXT, f"{site.url}/a\r\n{site.url}/b".encode(encoding))
    assert crawl(site) == (["/a", "/b"], {})
