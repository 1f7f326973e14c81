"""Two nights of a small newspaper, read by the real pipeline."""

import json

import ontomill

FIRST_NIGHT = [
    ("daily", "2025-05-02", "Nora Quill is the chief executive of Marlow Bank. Marlow Bank is based in Leeds."),
    ("daily", "2026-01-12", "Tarn Foods acquired Wold Dairies for £40 million on Monday."),
    ("daily", "2026-01-20", "Peter Vance is the chairman of Sea Link Ferries."),
    ("daily", "2026-01-21", "A tanker spilled 800 litres of diesel into a stream."),
]
SECOND_NIGHT = [
    (
        "daily",
        "2026-03-03",
        "Nora Quill resigned from Marlow Bank on Monday. “My work is done,” Quill said.",
    ),
    ("daily", "2026-03-04", "Police arrested Victor Salk in Glasgow on Tuesday."),
    ("post", "2026-03-05", "Marlow Bank acquired Orrin Insurance for £12 million on Wednesday."),
    ("daily", "2026-03-06", "Marlow Bank has acquired Orrin Insurance for £14 million."),
    ("post", "2026-03-06", "Ida Corran works for SeaLink Ferries."),
]


def build(folder):
    (folder / "ontomill.yaml").write_text("version: 1\n")
    for name, stories in (("first", FIRST_NIGHT), ("second", SECOND_NIGHT)):
        pages = (
            {"url": address(site, day), "published": day, "text": text, "lang": "en"} for site, day, text in stories
        )
        (folder / f"{name}.jsonl").write_text("".join(f"{json.dumps(page)}\n" for page in pages))
        ontomill.run(folder / f"{name}.jsonl", kb=folder / "kb", project=folder, workers=1)


def address(site, day):
    return f"https://{site}.example/{day}"
