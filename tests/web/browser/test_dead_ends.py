"""From every state there is a way on."""

import re
import shutil

from playwright.sync_api import expect

from ontomill.batch.origins import remember_origins
from ontomill.model.project import load_project
from tests.sites import article, links
from tests.web.browser.hands import on_page
from tests.web.showroom import CARS, car_page

RULES = """language: en
rules:
  - name: audits
    fact: ?a om:workFor ?b
    tree: "audit [subject ?a] [object ?b]"
"""


def test_an_empty_folder_takes_files_and_addresses_to_label(tab, local_site, tmp_path):
    site = local_site({"/car/1": car_page(*CARS[1])})
    tab.goto("/")
    files = [
        {"name": name, "mimeType": "text/html", "buffer": car_page(*CARS[0]).encode()} for name in ("a.html", "b.exe")
    ]
    tab.get_by_label("Saved pages or documents").set_input_files(files)
    tab.get_by_label("Folder to keep them in").fill("../cars")
    tab.get_by_role("button", name="Add to label").click()
    expect(tab.locator("#add-files")).to_contain_text("b.exe: is not a kind of file that can be read")
    assert [path.name for path in (tmp_path / "pages/cars").iterdir()] == ["a.html"]
    tab.get_by_label("A site’s address").fill(f"{site.url}/car/1")
    tab.get_by_role("button", name="Save to label").click()
    expect(on_page(tab).get_by_text("Brisk Estate")).to_be_visible()


def test_a_site_is_crawled_and_the_run_button_reads_new_and_outside_pages(open_tab, local_site, tmp_path):
    site = local_site({"/": links("/a"), "/a": article("The bridge opens")})
    project, outside = tmp_path / "project", tmp_path / "outside"
    for folder in (project / "drafts", outside):
        folder.mkdir(parents=True)
    (project / "ontomill.yaml").write_text("version: 1\n")
    (outside / "old.html").write_text(article("The ferry stops"))
    (project / "drafts/own.html").write_text(article("A draft"))
    tab = open_tab(project)
    remember_origins(project / "kb", load_project(project), [str(outside)], None)  # as a run would
    tab.goto("/runs")
    tab.get_by_label("A site’s address").fill(site.url)
    tab.get_by_role("button", name="Read its articles").click()
    expect(tab.locator(".totals")).to_contain_text(re.compile("1 page read.*1 document in all", re.DOTALL))
    assert load_project(project).sites[0].start == (f"{site.url}/",)
    (outside / "new.html").write_text(article("The tunnel closes"))
    tab.get_by_role("button", name="Run the saved pages again").click()
    expect(tab.locator(".totals")).to_contain_text("3 pages read")
    expect(tab.get_by_role("button", name="Read drafts/*")).to_be_visible()
    shutil.rmtree(outside)
    tab.reload()
    expect(tab.locator("main")).to_contain_text("1 file or folder that was read is gone")


def test_one_bad_file_takes_no_page_down_and_can_be_mended(tab, tmp_path):
    for name in ("queries", "rules", "kb/runs"):
        (tmp_path / name).mkdir()
    (tmp_path / "queries/bad.rq").write_bytes(b"\xff\x00\xfe")
    (tmp_path / "queries/good.rq").write_text("# Mine\nASK {}")
    (tmp_path / "rules/bad.yaml").write_text(RULES)
    (tmp_path / "rules/worse.yaml").write_text("rules: [")
    (tmp_path / "kb/runs/1.json").write_text("{")
    (tmp_path / "ontomill.yaml").write_text("rules: rules\n")
    tab.route("**/_/rules/try", lambda request: request.abort())  # which would load a model
    tab.goto("/query")
    expect(tab.locator("aside")).to_contain_text(re.compile("Mine.*Left out: queries/bad.rq", re.DOTALL))
    tab.goto("/rules")
    tab.get_by_role("link", name="Open rules/bad.yaml").click()
    tab.get_by_label("Rule file").fill(RULES.replace("workFor", "worksFor"))
    tab.get_by_role("button", name="Save to the project").click()
    expect(tab.get_by_role("status")).to_contain_text("Saved")
    tab.goto("/rules")
    expect(tab.locator(".notice.warn")).to_have_text([re.compile("rules/worse.yaml")])
    (tmp_path / "ontomill.yaml").write_text("rulez: rules\n")
    for path in ("/rules", "/runs", "/label"):
        assert tab.goto(path).ok
        expect(tab.locator("main")).to_contain_text("Did you mean 'rules'")
