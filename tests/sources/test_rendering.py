import json
import shutil
from itertools import pairwise

import pytest

from ontomill.batch.gathering import gather_pages
from ontomill.batch.report import RunReport
from ontomill.formats.html import is_script_shell
from ontomill.model.errors import OntomillError
from ontomill.model.project import Project
from ontomill.model.records import Page
from ontomill.sources.crawl.web import Web
from ontomill.sources.reading import read_sources
from ontomill.sources.rendering import renderer, traffic
from ontomill.wrappers.extracting import extract_pages
from tests.sites import article, links

JSON, SCRIPT = {"Content-Type": "application/json"}, {"Content-Type": "text/javascript"}
DRAW = "fetch('/data' + location.pathname).then(r => r.json()).then(html => app.innerHTML = html)"
SHELL = (
    "<html lang=en><title>App</title><link rel=stylesheet href=/a.css><div id=app></div><script src=/app.js></script>"
)
WORDS = "<p>The harbour board met on Tuesday and talked about the pier.</p>"

needs_browser = pytest.mark.skipif(not shutil.which("chromium"), reason="rendering needs chromium on the PATH")


@pytest.fixture(scope="module")
def browser():
    with Web(delay=0.05, render=True) as web:
        yield web


def app(pages):
    data = {f"/data{path}": (200, JSON, json.dumps(html)) for path, html in pages.items()}
    return dict.fromkeys(pages, SHELL) | data | {"/app.js": (200, SCRIPT, DRAW)}


@needs_browser
def test_scripts_draw_the_page_at_the_crawlers_pace_and_are_fetched_once(browser, local_site):
    site = local_site(app({"/a": article("Zoë") + "<img src=/a.png>", "/b": article("b")}))
    first, second = (browser.page(site.url + path) for path in ("/a", "/b"))
    assert ("<h1>Zoë</h1>" in first.content, "<h1>b</h1>" in second.content, first.warnings) == (True, True, ())
    assert site.paths == ["/robots.txt", "/a", "/app.js", "/data/a", "/b", "/data/b"]
    assert all(later.time - earlier.time >= 0.05 for earlier, later in pairwise(site.asked))
    assert all(request.headers["User-Agent"].startswith("ontomill/") for request in site.asked)


@needs_browser
def test_no_request_of_a_script_escapes_the_rules(browser, local_site):
    other = local_site({})
    attempts = f"""<link rel=prefetch href={other.url}/hint><iframe src={other.url}/frame></iframe>{WORDS}<script>
        for (const url of ['/private', '/away', '{other.url}/data']) fetch(url).catch(() => 0);
        new WebSocket('{other.url.replace("http", "ws")}/socket'); new EventSource('{other.url}/events');
        navigator.sendBeacon('{other.url}/beacon'); open('{other.url}/window');
        new Worker(URL.createObjectURL(new Blob(["fetch('{other.url}/worker')"])));
        setTimeout(() => location = '{other.url}/page', 500)</script>"""
    routes = {"/robots.txt": "User-agent: *\nDisallow: /private", "/away": (302, {"Location": other.url}, "")}
    site = local_site(routes | {"/": attempts})
    page = browser.page(site.url)
    assert (other.asked, sorted(site.paths), WORDS in page.content) == ([], ["/", "/away", "/robots.txt"], True)
    said = " ".join(warning.message for warning in page.warnings)
    assert all(cause in said for cause in ("--host", "disallowed by robots.txt", "redirected off the site"))


@needs_browser
def test_posts_timers_and_navigation(browser, local_site):
    ask = "fetch('/q', {method: 'POST', body: '{}', headers: {'Content-Type': 'application/json', 'X-Key': 'k'}})"
    late = (
        f"{WORDS}<script>setTimeout(() => {ask}.then(r => r.text()).then(t => document.body.append(t)), 900)</script>"
    )
    site = local_site({"/": "<script>location = '/late'</script>", "/late": late})
    site.routes["/q"] = lambda request: f"{request.body} {request.headers['x-key']} {request.headers['content-type']}"
    page = browser.page(site.url)
    assert (page.url, "{} k application/json" in page.content) == (f"{site.url}/late", True)


@needs_browser
def test_greedy_and_endless_scripts_are_stopped(browser, local_site, monkeypatch):
    monkeypatch.setattr(traffic, "MAX_REQUESTS", 3)
    site = local_site({"/greedy": WORDS + "<script>for (let n = 0; n < 9; n++) fetch('/n' + n)</script>"})
    assert any("the limit is 3" in warning.message for warning in browser.page(f"{site.url}/greedy").warnings)
    assert len(site.paths) == 2 + 3
    monkeypatch.setattr(renderer, "MAX_BUSY_SECONDS", 3)
    site.routes["/endless"] = "<script>while (true);</script>"
    assert browser.page(f"{site.url}/endless").failed


@needs_browser
@pytest.mark.slow
def test_a_rendered_site_is_archived_and_read_again_with_no_browser(local_site, tmp_path, monkeypatch):
    def crawl():
        settings = {"name": "s", "start": site.url, "hosts": cdn.url, "delay": 0, "render": True}
        return list(gather_pages([], Project.model_validate({"sites": [settings]}), tmp_path, None, RunReport()))

    cdn = local_site({"/app.js": (200, SCRIPT, DRAW)})
    routes = app({"/": WORDS + links("/a"), "/a": article("a")})
    site = local_site(routes | dict.fromkeys(["/", "/a"], SHELL.replace("/app.js", f"{cdn.url}/app.js")))
    [page] = crawl()
    assert "<h1>a</h1>" in page.content
    monkeypatch.setenv("ONTOMILL_BROWSER", str(tmp_path / "none"))
    assert [again.content for again in (*crawl(), *read_sources([str(tmp_path / "archive")]))] == [page.content] * 2


@pytest.mark.slow
def test_with_no_browser_the_message_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOMILL_BROWSER", str(tmp_path / "none"))
    with pytest.raises(OntomillError, match="playwright install chromium"), Web(render=True) as web:
        web.drawn(Page(SHELL))


@pytest.mark.parametrize(
    ("html", "is_shell"),
    [
        (SHELL, True),
        (f"<nav>{links(*'abcdefghij')}</nav><div id=root>Loading…</div><script src=a.js></script>", True),
        ("<p>Please wait while we prepare all of this for you.</p><app-root></app-root><script></script>", True),
        (f"{WORDS}<script src=counter.js></script>", False),
        (f"{links('/a', '/b')}<script src=counter.js></script>", False),
        (article("a") + "<div id=app></div><script></script>", False),
        ("<p></p><script type=application/ld+json>{}</script>", False),
    ],
    ids=range(7),
)
def test_what_a_shell_is(html, is_shell):
    assert is_script_shell(html) == is_shell


def test_a_shell_is_reported_with_the_remedy(local_site, crawl):
    [(_, extraction)] = extract_pages([Page(SHELL)], None)
    assert "--render" in extraction.warnings[0].message
    assert crawl(local_site({"/": SHELL})) == ([], {"/": "drawn by script"})
