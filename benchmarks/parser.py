"""The parser beside plain spaCy with the same model: CPU time, memory, and whether the output is the same.

Usage: python benchmarks/parser.py TEXTS.jsonl [MODEL]

Each line of TEXTS.jsonl has a "text". Each side is timed in a process of its own, import and loading included.
"""

import json
import os
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from ontomill.language.parsing.models import DEFAULT_MODELS, ensure_model

COMPARED = ["ORTH", "LEMMA", "POS", "TAG", "MORPH", "DEP", "HEAD", "SENT_START", "ENT_IOB", "ENT_TYPE"]
SPACY_BATCH = 8


def run_spacy(folder: Path, texts: list[str]) -> tuple[float, int]:
    import spacy

    for _ in spacy.load(folder).pipe(texts, batch_size=SPACY_BATCH):
        pass
    return usage()


def run_parser(folder: Path, texts: list[str]) -> tuple[float, int]:
    from ontomill.language.parsing.parser import Parser

    parser = Parser(folder, json.loads((folder / "meta.json").read_bytes())["lang"])
    for text in texts:
        parser.parse([text])
    return usage()


def usage() -> tuple[float, int]:
    """CPU seconds and peak megabytes of this process, as Linux counts them."""
    return time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10


def count_differences(folder: Path, texts: list[str]) -> tuple[int, int]:
    """The tokens in which the two differ when given the same passages and tokenizer, and all tokens."""
    import spacy

    from ontomill.language.parsing.loading import read_tokenizer
    from ontomill.language.parsing.passages import find_passages
    from ontomill.language.parsing.pipeline import Pipeline

    pipeline, reference = Pipeline(folder), spacy.load(folder)
    reference.tokenizer = read_tokenizer(folder / "tokenizer", reference)  # which knows a few more abbreviations
    different = total = 0
    for text in texts:
        if passages := [passage.text for passage in find_passages(text)]:
            for doc, expected in zip(pipeline(passages), reference.pipe(passages), strict=True):
                different += int((doc.to_array(COMPARED) != expected.to_array(COMPARED)).any(axis=1).sum())
                total += len(doc)
    return different, total


def main(source: str, model: str = DEFAULT_MODELS["en"]) -> None:
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with Path(source).open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    folder = ensure_model(model)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh_process:
        plain_seconds, plain_megabytes = fresh_process.submit(run_spacy, folder, texts).result()
        seconds, megabytes = fresh_process.submit(run_parser, folder, texts).result()
        different, total = fresh_process.submit(count_differences, folder, texts).result()
    print(f"{len(texts)} texts, {total} tokens, {model}")
    print(f"spaCy     {plain_seconds:6.1f} s {plain_megabytes:5} MB")
    print(f"ontomill  {seconds:6.1f} s {megabytes:5} MB   {plain_seconds / seconds:.1f} times as fast")
    print(f"tokens that differ: {different}")


if __name__ == "__main__":
    main(*sys.argv[1:])
