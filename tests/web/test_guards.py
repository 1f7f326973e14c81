"""No test here opens a socket: the headers are given to the application directly."""

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontomill.formats.html import parse_html
from ontomill.model.errors import InputError
from ontomill.web.labelling.snapshot import snapshot
from ontomill.web.settings import origin_of
from tests.web.showroom import tree, write_cars

REJECTION = {"add": [{"kind": "reject", "entry": {"subject": "Ann Lee", "property": "om:worksFor", "object": "Acme"}}]}
ASK = {"query": "ASK {}"}


@pytest.mark.parametrize(
    ("settings", "host", "status"),
    [
        ({}, "localhost:8000", 200),
        ({}, "[::1]:8000", 200),
        ({}, "rebound.example:8000", 403),
        ({}, "127.0.0.1.rebound.example", 403),
        ({}, "192.0.2.7", 403),
        ({}, "[", 403),
        ({"host": "0.0.0.0"}, "192.0.2.7:8000", 200),
        ({"host": "0.0.0.0"}, "rebound.example", 403),
        ({"host": "0.0.0.0", "allowed_hosts": ("KB.example",)}, "kb.example:8000", 200),
    ],
)
def test_host_is_checked(open_client, settings, host, status):
    assert open_client(**settings).get("/runs", headers={"host": host}).status_code == status


@pytest.mark.parametrize("origin", ["https://other.example", "http://127.0.0.1:9999", "null"])
def test_another_origin_changes_nothing(open_client, tmp_path, origin):
    client = open_client()
    assert client.post("/_/correct", json=REJECTION, headers={"origin": origin}).status_code == 403
    assert not (tmp_path / "ontomill.yaml").exists()
    assert client.post("/_/correct", json=REJECTION, headers={"origin": "http://127.0.0.1:8000"}).status_code == 200


def test_only_local_and_named_origins_may_read_the_endpoint(open_client):
    client = open_client(allowed_origins=(origin_of("HTTPS://Editor.example:443/yasgui/"),))
    for origin in ("https://editor.example", "http://localhost:3000"):
        for method in ("OPTIONS", "GET"):
            response = client.request(method, "/sparql", params=ASK, headers={"origin": origin})
            assert response.is_success
            assert response.headers["access-control-allow-origin"] == origin
    refused = client.get("/sparql", params=ASK, headers={"origin": "https://other.example"})
    assert (refused.status_code, "--allow-origin https://other.example" in refused.text) == (403, True)
    with pytest.raises(InputError, match="https://"):
        origin_of("*")


@pytest.mark.parametrize(("destination", "status"), [("document", 200), ("image", 403), ("iframe", 403)])
def test_another_site_may_link_but_not_embed(open_client, destination, status):
    headers = {"sec-fetch-site": "cross-site", "sec-fetch-dest": destination}
    assert open_client().get("/runs", headers=headers).status_code == status


@pytest.mark.parametrize("settings", [{"host": "0.0.0.0"}, {"allowed_hosts": ("kb.example",)}])
def test_a_server_that_others_can_reach_writes_nothing(open_client, news, tmp_path, settings):
    write_cars(tmp_path)
    client = open_client(news / "kb", **settings)
    posts = [path for path, methods in client.app.openapi()["paths"].items() if "post" in methods]
    writing = set(posts) - {"/_/rules/try"}
    assert {"/_/correct", "/_/run", "/_/label/save", "/_/rules/save"} <= writing
    assert {client.post(f"{path}?name=a", json={}).status_code for path in writing} == {403}
    assert client.get("/label").status_code == client.get("/_/label/frame?page=cars/0.html").status_code == 403
    article = tree(client.get("/document", params={"iri": (news / "pages/news/bank-results.html").as_uri()}))
    assert article.xpath("//a[@class='why']")
    assert not article.xpath("//*[@data-reject or @data-correct]")
    assert not tree(client.get("/rules?rule=works-for")).xpath("//textarea")


def test_nothing_outside_the_project_is_read_or_written(open_client, tmp_path):
    project, outside = tmp_path / "project", tmp_path / "outside"
    for folder in (project, outside):
        folder.mkdir()
    (outside / "private.html").write_text("<p>private</p>")
    (project / "linked.html").symlink_to(outside / "private.html")
    (project / "rules").symlink_to(outside)
    client = open_client(project_folder=project)
    for name in ("../outside/private.html", str(outside / "private.html"), "linked.html", "rules/private.html"):
        assert client.get("/_/label/frame", params={"page": name}).status_code == 404
    for name in ("../outside/new.yaml", str(outside / "new.yaml"), "rules/en.yaml", "ontomill.yaml", "new.py", "a\0"):
        assert client.post("/_/rules/save", json={"file": name, "text": "version: 1"}).status_code == 400
    assert client.get("/_/static/%2e%2e/app.py").status_code == 404
    assert [path.name for path in outside.iterdir()] == ["private.html"]


MARKUP = [
    *(f"<{tag}>" for tag in ("p", "table", "td", "svg", "math", "style", "noscript", "textarea", "title", "xmp")),
    *("</style>", "</p>", "</svg>", "</noscript>", "<!--", "-->", '"', "&lt;script&gt;", "text"),
    "<script>run()</script>",
    '<img src="/a" srcset="/b" onerror="run()" title=\'"><script>\'>',
    '<a href="javascript:run()" ping="/c">',
    '<meta http-equiv="refresh" content="0; url=/d"><link rel="preconnect" href="/e"><base href="/f">',
    '<iframe src="/g"></iframe><object data="/h"></object><form action="/i"><input autofocus onfocus="run()">',
]


@given(st.lists(st.sampled_from(MARKUP), max_size=12))
def test_a_snapshot_has_no_script_and_no_address(pieces):
    copy = lxml.html.fromstring(snapshot(parse_html("<p>start" + "".join(pieces)), styled=True))
    assert not copy.xpath("//script | //link | //base | //iframe | //object | //form | //svg | //body//meta")
    assert not copy.xpath("//@*[starts-with(name(), 'on')] | //@href | //@srcset | //@ping | //@http-equiv")
    assert all(source.startswith("data:image/") for source in copy.xpath("//@src"))
