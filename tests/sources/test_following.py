import csv
import io
import json

import pytest

from ontomill.cli.fetching import fetched_pages
from ontomill.model.records import Page
from ontomill.wrappers.wrapper import load_wrapper
from tests.sites import article

MENU = '<nav><a href="/">Home</a><a href="/about">About</a></nav>'
FILTERS = "<div>" + "".join(f'<a href="/cars?make={make}">Make {make}</a>' for make in range(8)) + "</div>"
FIELDS = {"name": {"type": "xpath", "xpath": "//h1"}, "price": {"type": "xpath", "xpath": "//b[@class='price']"}}
RECORDS = {"type": "xpath", "each": "//div[@class='car']", "columns": {"name": {"type": "xpath", "xpath": "span"}}}


def cards(numbers, link="More", extra=""):
    card = '<div class="car"><span>Car {0}</span>, a sound runner with one owner {2} <a href="/car/{0}">{1}</a></div>'
    return f"{MENU}{FILTERS}<main>{''.join(card.format(n, link, extra.format(n)) for n in numbers)}</main>"


def cars(count):
    return {
        f"/car/{n}": f"{MENU}<h1>Car {n}</h1><b class=price>{n}00</b><a href=/car/99>Like it</a>" for n in range(count)
    }


@pytest.fixture
def wrapper(tmp_path):
    def save(**rules):
        (tmp_path / "w.json").write_text(json.dumps({"version": 1, **rules}))
        return tmp_path / "w.json"

    return save


def follow(site, start="/cars", wrapper=None, max_pages=100):
    found = fetched_pages([site.url + start], wrapper and load_wrapper(wrapper), False, True, [], 0, max_pages)
    paths = [page.url.removeprefix(site.url) if isinstance(page, Page) else page.reason for page in found]
    assert len(site.paths) == len(set(site.paths))
    return paths


@pytest.mark.parametrize(
    ("pager", "path"),
    [
        ('<a href="/cars?page=1">1</a> <a href="/cars?page=2">2</a> <a href="/cars?page=3">3</a>', "/cars?page={}"),
        ('<nav><a href="/cars/page/{next}/">Next ›</a></nav>', "/cars/page/{}/"),
        ('<li class="next"><a href="/cars?after=x{next}"><svg></svg></a>', "/cars?after=x{}"),
        ('<a href="/cars?offset={next}">Load more</a>', "/cars?offset={}"),
        ('<ul class="pagination"><li><a href="/list-2">2</a><li><a href="/list-3">3</a></ul>', "/list-{}"),
    ],
)
def test_every_item_of_every_page_once_and_in_order(local_site, pager, path):
    lists = {"/cars": cards([0, 1, 2]) + pager.format(next=2), path.format(2): cards([2, 3]) + pager.format(next=3)}
    site = local_site(lists | {path.format(3): cards([4])} | cars(5))
    assert follow(site) == [f"/car/{n}" for n in range(5)]
    assert len(site.paths) == 1 + 3 + 5


def test_a_wrapper_tells_which_links_are_the_items(local_site, wrapper):
    listed = cards(range(3), extra='<h3><a href="/dealer/{0}">The dealer number {0} of the town</a></h3>')
    site = local_site({"/cars": listed} | cars(3) | {f"/dealer/{n}": f"<h1>Dealer {n}</h1>" for n in range(3)})
    assert follow(site, wrapper=wrapper(fields=FIELDS)) == ["/car/0", "/car/1", "/car/2"]


def test_results_have_addresses_of_all_shapes_and_some_are_set_apart(local_site):
    paths = ["/a", "/news/2024/b", "/shop/c?id=3", "/d"]
    result = (
        '<li class="{}"><h3><a href="{}">A result</a></h3>With a line or two of what it says. <a href=/by{}>Ida</a>'
    )
    listed = "".join(result.format("paid" if path == "/d" else "hit", path, n) for n, path in enumerate(paths))
    site = local_site({"/cars": f"{FILTERS}<ol>{listed}</ol>"} | {path: article(path) for path in paths})
    assert follow(site) == paths


def test_a_wrapper_for_records_reads_the_list_itself(local_site, wrapper):
    site = local_site({"/cars": cards([0, 1]) + '<a rel=next href="/cars?p=2">On</a>', "/cars?p=2": cards([2])})
    assert follow(site, wrapper=wrapper(records=RECORDS)) == ["/cars", "/cars?p=2"]


def test_redirects_gaps_robots_and_the_budget(local_site, capsys):
    routes = {"/robots.txt": "User-agent: *\nDisallow: /car/3", "/car/1": (301, {"Location": "/car/0"}, "")}
    site = local_site({"/cars": cards(range(6))} | cars(1) | routes)
    assert follow(site, max_pages=5) == ["/car/0", "HTTP 404", "disallowed by robots.txt"]
    assert "--max-pages" in capsys.readouterr().err


def test_a_feed_is_a_list_too(local_site):
    feed = (200, {"Content-Type": "application/xml"}, "<rss><channel><item><link>/a</link></item></channel></rss>")
    assert follow(local_site({"/feed": feed, "/a": article("a")}), "/feed") == ["/a"]


def test_from_a_start_page_to_a_table(local_site, cli, wrapper):
    site = local_site({"/cars": cards(range(2))} | cars(2))
    done = cli(
        "extract", f"{site.url}/cars", "--follow", "--wrapper", wrapper(fields=FIELDS), "--format=csv", "--delay=0"
    )
    rows = csv.DictReader(io.StringIO(done.stdout))
    assert [(row["name"], row["price"]) for row in rows] == [("Car 0", "000"), ("Car 1", "100")]


@pytest.mark.parametrize("output", ["csv", "html", "xml", "json"])
def test_a_page_cannot_command_the_terminal(cli, tmp_path, output):
    (tmp_path / "a.html").write_text(article("Red \x1b[31m and \x9b2J"), encoding="utf-8")
    printed = cli("extract", "a.html", "--format", output).stdout
    assert "[31m" in printed
    assert not {"\x1b", "\x9b"} & set(printed)
