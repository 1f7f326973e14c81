import gzip
import time
from itertools import pairwise

import pytest

from ontomill.batch.gathering import gather_pages
from ontomill.batch.report import RunReport
from ontomill.model.project import Project
from ontomill.sources.crawl import fetcher
from ontomill.sources.reading import read_sources
from tests.sites import article, links

XML = {"Content-Type": "application/xml"}


def stories(*names):
    return {f"/{name}": article(name) for name in names}


def test_articles_are_reached_by_lists_feeds_and_sitemaps_and_fetched_once(local_site, crawl):
    site = local_site(stories("a", "b", "rss-story", "atom-story", "mapped"))
    urlset = (
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>{site.url}/mapped</loc></url></urlset>'
    )
    site.routes |= {
        "/robots.txt": f"Sitemap: {site.url}/maps.xml",
        "/maps.xml": (200, XML, f"<sitemapindex><sitemap><loc>{site.url}/news.xml.gz</loc></sitemap></sitemapindex>"),
        "/news.xml.gz": (200, {"Content-Type": "application/gzip"}, gzip.compress(urlset.encode())),
        "/rss": (
            200,
            XML,
            '<rss version="2.0"><channel><item><link>/rss-story?utm_medium=rss</link></item></channel></rss>',
        ),
        "/atom": (
            200,
            XML,
            '<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="/atom-story"/></entry></feed>',
        ),
        "/": '<link rel="alternate" type="application/rss+xml" href="/rss">'
        + links("/list", "/atom", "/logo.png", "mailto:a@b"),
        "/list": links("/a", "/a#comments", "/a?fbclid=1") + '<a rel="next" href="/list?page=2">2</a>',
        "/list?page=2": links("/b"),
    }
    assert crawl(site, max_depth=2) == (["/a", "/atom-story", "/b", "/mapped", "/rss-story"], {})
    assert len(site.paths) == len(set(site.paths))


def test_robots_rules_follow_rfc_9309_also_after_a_redirect(local_site, crawl):
    robots = "User-agent: *\nDisallow: /\n\nUser-agent: OntoMill\nDisallow: /p\nAllow: /public\nDisallow: /*-draft$\n"
    routes = {
        "/robots.txt": robots,
        "/": links("/private", "/public", "/x-draft", "/go"),
        "/go": (302, {"Location": "/private"}, ""),
    }
    site = local_site(routes | stories("private", "public", "x-draft"))
    assert crawl(site) == (["/public"], dict.fromkeys(["/private", "/x-draft", "/go"], "disallowed by robots.txt"))
    assert not {"/private", "/x-draft"} & set(site.paths)


def test_an_unreachable_robots_file_allows_nothing(local_site, crawl):
    site = local_site({"/robots.txt": (503, {}, ""), "/": links("/a")})
    assert crawl(site) == ([], {"/": "robots.txt is unreachable"})
    assert set(site.paths) == {"/robots.txt"}


def test_only_named_hosts_are_asked(local_site, crawl):
    other = local_site(stories("a"))
    site = local_site(
        {
            "/": links(f"{other.url}/a", "/away", "/loop"),
            "/away": (301, {"Location": f"{other.url}/a"}, ""),
            "/loop": (302, {"Location": "/loop"}, ""),
        }
    )
    assert crawl(site) == ([], {"/away": "redirected off the site", "/loop": "too many redirects"})
    assert other.asked == []
    assert crawl(site, hosts=other.url)[0] == [f"{other.url}/a"]


def test_failures_are_retried_after_the_pause_that_the_server_asks_for(local_site, crawl):
    answers = iter([(429, {"Retry-After": "1"}, ""), (500, {}, ""), article("a")])
    site = local_site(
        {"/": links("/a", "/down", "/later", "/b"), "/a": lambda _: next(answers), "/down": (502, {}, "")}
    )
    site.routes["/later"] = (503, {"Retry-After": "Fri, 31 Dec 2100 23:59:59 GMT"}, "")
    assert crawl(site) == (["/a"], {"/down": "HTTP 502", "/later": "HTTP 503"})
    first, second, _ = (request.time for request in site.asked if request.path == "/a")
    assert second - first >= 1
    assert "/b" not in site.paths


def test_one_host_is_paced_while_hosts_run_side_by_side(local_site, tmp_path):
    sites = [local_site({"/": links("/a", "/b")} | stories("a", "b")) for _ in range(2)]
    assert len(list(gather_pages([site.url for site in sites], Project(), tmp_path, 0.1, RunReport()))) == 4
    for site, other in (sites, sites[::-1]):
        assert all(later.time - earlier.time >= 0.1 for earlier, later in pairwise(site.asked))
        assert site.asked[0].time < other.asked[-1].time


def test_size_time_and_type_are_bounded(local_site, crawl, monkeypatch):
    monkeypatch.setattr(fetcher, "MAX_REQUEST_SECONDS", 0.5)
    monkeypatch.setattr(fetcher, "MAX_ATTEMPTS", 1)
    monkeypatch.setattr(fetcher, "MAX_PAGE_BYTES", 10_000)
    routes = {
        "/": links("/huge", "/slow", "/film", "/a"),
        "/huge": (200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 100_000)),
        "/slow": lambda _: time.sleep(1) or "",
        "/film": (200, {"Content-Type": "video/mp4"}, "x"),
    }
    assert crawl(local_site(routes | stories("a"))) == (
        ["/a"],
        {"/huge": "too large", "/slow": "timed out", "/film": "not a page"},
    )


def test_depth_is_bounded_and_the_page_budget_goes_to_what_is_new(local_site, crawl):
    site = local_site(
        {"/robots.txt": "", "/": links("/a", "/b", "/c", "/deep"), "/deep": links("/d")} | stories(*"abcd")
    )
    assert crawl(site, max_pages=4, max_depth=1)[0] == ["/a", "/b"]
    site.asked.clear()
    assert crawl(site, max_pages=4, max_depth=1)[0] == ["/a", "/b", "/c"]
    assert not {"/a", "/b", "/d"} & set(site.paths)


def test_a_later_run_asks_conditionally_and_the_archive_replays(local_site, crawl, tmp_path):
    def cached(body):
        return lambda request: (
            (304, {}, "") if request.headers.get("If-None-Match") == '"1"' else (200, {"ETag": '"1"'}, body)
        )

    site = local_site({"/": cached(links("/a", "/b")), "/a": cached(article("a")), "/b": article("b")})
    assert crawl(site) == crawl(site) == (["/a", "/b"], {})
    assert [request.path for request in site.asked if "If-None-Match" in request.headers] == ["/", "/a"]
    assert [page.content for page in read_sources([str(tmp_path / "archive")])] == [article("a"), article("b")]
    for file in (tmp_path / "archive").glob("*.warc.gz"):
        file.unlink()
    assert crawl(site) == (["/a", "/b"], {})


def test_patterns_choose_and_exclude(local_site, crawl):
    site = local_site({"/": links("/2026/a", "/2026/b-live", "/about")} | stories("2026/a", "2026/b-live", "about"))
    assert crawl(site, pages="/2026/*", exclude="*-live")[0] == ["/2026/a"]
    assert "/2026/b-live" not in site.paths


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_search_form_is_filled_in_with_each_term(local_site, crawl, method):
    form = '<form><input name="user"><input type="password"></form>'
    form += f'<form method="{method}" action="/find">'
    form += '<input type="hidden" name="in" value="news"><input name="words"></form>'
    results = {"in=news&words=oil+%26+gas": links("/a"), "in=news&words=%C3%B6l": links("/b")}
    site = local_site({"/form": form + links("/c"), "/find": lambda request: results[request.body]} | stories(*"abc"))
    site.routes |= {f"/find?{query}": page for query, page in results.items()}
    assert crawl(site, start=[], search={"url": f"{site.url}/form", "terms": ["oil & gas", "öl"]}) == (["/a", "/b"], {})


def test_pages_built_like_the_example_are_the_targets(local_site, crawl, tmp_path):
    def car(name, rows):
        return f'<nav>{links("/")}</nav><div class="car"><h1>{name}</h1><table>{"<tr><th>a<td>b" * rows}</table></div>'

    (tmp_path / "example.html").write_text(car("Ibex", 2))
    site = local_site({"/": links("/1", "/2", "/a"), "/1": car("Lynx", 1), "/2": car("<b>Puma</b>", 9)} | stories("a"))
    assert crawl(site, like=tmp_path / "example.html")[0] == ["/1", "/2"]


def test_a_named_article_is_fetched_alone(local_site, crawl):
    site = local_site({"/a": article("a") + links("/b")} | stories("b"))
    assert crawl(site, start=f"{site.url}/a") == (["/a"], {})
    assert [page.content for page in read_sources([f"{site.url}/b"])] == [article("b")]
    assert site.paths == ["/robots.txt", "/a", "/robots.txt", "/b"]


def test_a_page_or_feed_with_too_many_links_is_bounded(local_site, crawl, monkeypatch):
    monkeypatch.setattr("ontomill.sources.crawl.links.MAX_LINKS", 2)
    feed = "<rss><channel>" + "<item><link>/c</link></item>" * 3 + "</channel></rss>"
    routes = {"/": links("/a", "/b", "/c"), "/sitemap.xml": (200, XML, feed)}
    assert crawl(local_site(routes | stories("a", "b", "c"))) == (["/a", "/b"], {"/sitemap.xml": "too large"})
