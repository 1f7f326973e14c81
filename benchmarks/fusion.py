"""What fusion costs the writer as the knowledge base grows, and how long the analyst's commands then take.

Usage: python benchmarks/fusion.py FOLDER [SMALL LARGE]

Invented pages go through the real mapper into a new knowledge base in FOLDER, which is left for other benchmarks.
Ten pages appear a day. Every page names the same person and country, and says that she governs it. Times are CPU time.
"""

import random
import resource
import subprocess
import sys
import time
from datetime import date, timedelta
from itertools import islice, product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from ontomill.fusion.engine import Fusion
from ontomill.kb.store.store import Store
from tests.fusion.newsroom import BRITAIN, event, fact, firm, ontology, page, person, place

ADDED, PAGES_PER_COMMIT, PAGES_PER_LOAD, WATCHED = 100, 16, 500, 5000
LEADER = person("Ada Stone")
NAMES = ["".join(parts).title() for parts in product("bdfghklmnprstvwz", "aeiou", "lmnrst", "bdkt", "aeiou", "lmnrs")]


def invented(number):
    """Three pages in a row report one arrest. One in twenty names a new chief executive of an earlier page's firm."""
    chance, day = random.Random(number), date(2020, 1, 1) + timedelta(number // 10)
    who, suspect = person(f"Ida {NAMES[number]}"), person(f"Max {NAMES[number // 3]}")
    employer = firm(f"{NAMES[number if number % 20 else chance.randrange(number + 1)]} Works")
    return page(
        number,
        str(day),
        fact(LEADER, "holdsOfficeIn", BRITAIN, "president"),
        fact(who, "chiefExecutiveOf", employer, "chief executive"),
        event("Arrest", actor="police", affected=suspect, place=place(NAMES[number // 3 % 200], BRITAIN)),
        event("Meeting", party=[LEADER, who], place=BRITAIN, date=str(day)),
        event("Statement", speaker=LEADER, content=f"we shall have more to say about {NAMES[number]}"),
    )


def add(store, numbers, at_once):
    """The CPU seconds of the writer, and those of them that fusion's decisions take."""
    spent, update, remaining = [0.0, 0.0], Fusion.update, iter(numbers)

    def timed_update(*arguments):
        started = time.thread_time()
        outcome = update(*arguments)
        spent[1] += time.thread_time() - started
        return outcome

    Fusion.update = timed_update
    while graphs := {url: triples for n in islice(remaining, at_once) for url, triples in invented(n).items()}:
        started = time.thread_time()
        store.replace(graphs)
        spent[0] += time.thread_time() - started
    Fusion.update = update
    store.checkpoint()
    return spent


def command_seconds(*arguments):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run([Path(sys.executable).with_name("ontomill"), *arguments], capture_output=True, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, done.stdout.count(b"\n")


def time_commands(folder):
    watch = folder / "watch.csv"
    watch.write_text("Company\n" + "".join(f"{name.upper()} WORKS Ltd\n" for name in NAMES[: 2 * WATCHED : 2]))
    for arguments in (
        *([name] for name in ("facts", "events", "statements", "changes")),
        *([name, "--entity", LEADER.label] for name in ("facts", "events", "statements")),
        ["facts", "--class", "Organization", "--as-of", "2020-03-01"],
        *([name, "--format", "csv"] for name in ("facts", "events", "statements")),
        ["changes", "--watch", watch, "--format", "html"],
        ["changes", "--watch", watch, "--since", "2001", "--format", "csv"],
    ):
        seconds, lines = command_seconds(*arguments, "--kb", folder / "kb")
        print(f"{seconds:5.2f} s, {lines:7,} lines: {' '.join(map(str, arguments))}")


def main(folder, small=1000, large=10_000):
    with Store(Path(folder) / "kb") as store:
        store.replace(ontology())
        held, costs = 0, []
        for size in (int(small), int(large)):
            add(store, range(held, size), PAGES_PER_LOAD)
            store.fusing.begin_run()
            costs.append(add(store, range(size, held := size + ADDED), PAGES_PER_COMMIT))
            print(f"adding {ADDED} pages to {size:,}: {costs[-1][0]:.2f} s, of which fusion {costs[-1][1]:.2f} s")
    print(f"ratio: {costs[1][0] / costs[0][0]:.2f}; of fusion alone: {costs[1][1] / costs[0][1]:.2f}")
    time_commands(Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
