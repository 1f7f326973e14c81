import pytest

from ontomill import KnowledgeBase
from ontomill.kb.knowledge_base import store_of
from tests.fusion.newsroom import ANN, BANK, BOB, CY, LEEDS, MILL, event, fact, firm, ontology, page, person

FORMULA = '=HYPERLINK("x") <b>& so on</b>'


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    """Two runs. In the second Bob succeeds Ann, an arrest is reported again, and a plan is carried out."""
    path = tmp_path_factory.mktemp("briefing") / "kb"
    first = [
        page("a", "2019-04-02", fact(ANN, "chiefExecutiveOf", BANK, "CEO"), fact(MILL, "basedIn", LEEDS)),
        page("b", "2024-03-05", event("Arrest", affected=CY, place=LEEDS, date="2024-03-04")),
        page("c", "2024-01-16", event("Acquisition", "planned", buyer=BANK, target=MILL, price=240)),
        page("n1", "2024-01-01", fact(person("Pat Lund"), "worksFor", firm("Tarn United"), "striker")),
        page("n2", "2024-01-02", fact(person("Pat Lund"), "worksFor", firm("Wold College"), "professor")),
    ]
    second = [
        page("d", "2024-03-06", event("Arrest", affected=CY, matter="fraud"), site="other.example"),
        page("e", "2024-03-07", fact(BOB, "chiefExecutiveOf", BANK), fact(MILL, "basedIn", LEEDS)),
        page(
            "f", "2024-07-02", event("Acquisition", buyer=BANK, target=MILL), fact(BOB, "livesIn", LEEDS, "", "negated")
        ),
        page(
            "g", "2024-07-03", event("Statement", speaker=BOB, content=FORMULA), event("Layoff", actor=MILL, count=30)
        ),
        page("h", "2024-07-04", event("Layoff", actor=MILL, count=45)),
    ]
    with KnowledgeBase(path) as kb:
        for pages in (first, second):
            store_of(kb).fusing.begin_run()
            store_of(kb).replace(ontology() | {url: triples for one in pages for url, triples in one.items()})
    return path


@pytest.fixture(scope="package")
def kb(folder):
    with KnowledgeBase(folder, read_only=True) as opened:
        yield opened
