"""However a set of pages is arrived at, the store holds what one fresh run gives."""

import random
from datetime import date, timedelta

import pytest

from tests.fusion.newsroom import DERBY, LEEDS, event, fact, firm, newsroom, ontology, page, person, state

PEOPLE = [person("Ann Marsh"), person("Änn Marsh"), person("Bob Tate"), person("Cy Young")]
FIRMS = [
    firm("Wold Water Board", aliases=("WWB",)),
    firm("WWB"),
    firm("West Wool Buyers", aliases=("WWB",)),
    firm("Tarn"),
]
TITLES = ["", "CEO", "chairman", "striker", "professor"]
CORRECTIONS = [
    {},
    {"apart": [["Ann Marsh", "Änn Marsh"]], "merge": [["Bob Tate", "Bob Tate"]]},
    {
        "events": {
            "reject": [{"class": "Death", "document": "*/1"}],
            "separate": [{"class": "Event", "document": "*/2"}],
        }
    },
    {"events": {"merge": [[{"class": "Arrest", "document": "*/3"}, {"class": "Arrest", "document": "*/4"}]]}},
]


def random_page(name, chance):
    pick = chance.choice
    day = date(2020, 1, 1) + timedelta(pick([0, 1, 2, 20, 100, 101, 400, 900]))

    def said():
        who, where, when = pick(PEOPLE), pick(FIRMS), pick([None, str(day - timedelta(1)), "2020-01", "2019"])
        status, plan = pick(["asserted"] * 3 + ["former"]), pick(["asserted"] * 3 + ["planned", "hedged"])
        options = [
            *[fact(who, "worksFor", where, pick(TITLES), status)] * 4,
            fact(who, "chiefExecutiveOf", where, "", status),
            fact(who, "spouseOf", pick(PEOPLE), "", status),
            fact(who, "livesIn", pick([LEEDS, DERBY]), "", status),
            fact(where, "formerName", pick(FIRMS).label),
            event("Appointment", plan, organization=where, person=who, position=pick(TITLES), date=when),
            event("Departure", plan, actor=pick([where, None]), affected=who, matter=pick(TITLES), date=when),
            *[event("Arrest", plan, actor="police", affected=who, place=pick([LEEDS, DERBY, None]), date=when)] * 2,
            event("Death", affected=pick([who, "some", "many"]), count=pick([2, 3]), place=LEEDS, date=when),
            event("Acquisition", plan, buyer=where, target=pick(FIRMS), price=pick([None, 5, 7]), date=when),
        ]
        return pick(options)

    return page(name, pick([str(day)] * 7 + [None]), *(said() for _ in range(chance.randint(1, 3))))


@pytest.mark.parametrize("seed", range(10))
def test_any_order_and_batching_gives_the_graph_of_one_fresh_run(seed):
    chance, held, corrections = random.Random(seed), {}, {}
    store = newsroom()
    for step in range(1, 25):
        batch = {}
        for name in chance.sample(range(14), chance.randint(1, 3)):
            made = random_page(name, chance)
            batch |= made if chance.random() < 0.75 else dict.fromkeys(made, ())
        if chance.random() < 0.1:
            batch |= ontology(**(corrections := chance.choice(CORRECTIONS)))
        store.replace(batch)
        held |= {url: triples for url, triples in batch.items() if url.startswith("http")}
        if step % 12 == 0:
            assert state(store) == state(newsroom(dict(sorted(held.items())), **corrections))
    store.replace(dict.fromkeys(held, ()))
    assert state(store) == state(newsroom(**corrections))
    tables = store.fusing.index.column("SELECT name FROM sqlite_master WHERE type = 'table'")
    assert {table for table in tables if store.fusing.index.one(f"SELECT 1 FROM {table}")} <= {"note", "journal"}
