"""Commands that read and change a knowledge base."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ontomill.cli.options import KbFolder, print_json

commands = typer.Typer()

Stated = Annotated[bool, typer.Option("--stated", help="Leave out what was only inferred.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@commands.command()
def query(
    sparql: Annotated[str, typer.Argument(help="A query, a file that holds one, or - for standard input.")],
    kb: KbFolder,
    format_name: Annotated[
        str, typer.Option("--format", help="table, json, csv, tsv or xml; for a graph: turtle, ntriples or jsonld.")
    ] = "table",
    stated: Stated = False,
) -> None:
    """Answer a SPARQL SELECT, ASK, CONSTRUCT or DESCRIBE query."""
    from ontomill.kb.results import write_results
    from ontomill.kb.sparql import MAX_QUERY_BYTES, run_query
    from ontomill.kb.store import Store
    from ontomill.text_files import decode_text, read_text

    origin = "query"
    if sparql == "-":
        sparql = decode_text(sys.stdin.buffer.read(MAX_QUERY_BYTES + 1), origin)
    elif "{" not in sparql and not sparql.lstrip().lower().startswith(("describe ", "prefix ", "select ", "ask ")):
        origin, sparql = sparql, read_text(Path(sparql), MAX_QUERY_BYTES)
    with Store(kb, read_only=True) as store:
        write_results(run_query(store, sparql, stated, origin), format_name, sys.stdout.buffer)


@commands.command()
def export(
    kb: KbFolder,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Its extension names the format.")],
    stated: Stated = False,
) -> None:
    """Write .ttl, .nt or .rdf (the default graph), or .nq, .trig or .jsonld (with evidence)."""
    from ontomill.kb.export import export
    from ontomill.kb.store import Store

    with Store(kb, read_only=True) as store:
        export(store, output, stated)


@commands.command()
def stats(kb: KbFolder, as_json: AsJson = False) -> None:
    """Count documents, entities and facts."""
    from dataclasses import asdict

    from ontomill.kb.results import format_table
    from ontomill.kb.statistics import statistics
    from ontomill.kb.store import Store
    from ontomill.vocabulary import abbreviate

    with Store(kb, read_only=True) as store:
        counted = statistics(store)
    if as_json:
        print_json(asdict(counted))
        return
    print(f"{counted.documents:,} documents, {counted.entities:,} entities")
    print(f"{counted.stated:,} facts stated, {counted.inferred:,} inferred")
    for header, counts in ((("class", "members"), counted.classes), (("property", "facts"), counted.properties)):
        print("\n" + format_table(header, ((abbreviate(iri), f"{count:,}") for iri, count in counts.items())), end="")


@commands.command()
def load(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Ontologies or data, in any RDF syntax.")],
    kb: KbFolder,
    graph: Annotated[
        str | None, typer.Option(metavar="IRI", help="The graph to replace. Default: one per file.")
    ] = None,
) -> None:
    """Load RDF files, replacing what they held before, and infer."""
    from ontomill.kb.loading import load_files
    from ontomill.kb.store import Store

    with Store(kb) as store:
        graphs = load_files(store, files, graph, {})
    print(*(f"loaded {name}" for name in graphs), sep="\n")


@commands.command()
def forget(
    documents: Annotated[list[str], typer.Argument(metavar="DOCUMENT...", help="URLs, ids, paths or graph IRIs.")],
    kb: KbFolder,
) -> None:
    """Withdraw documents or loaded files, and what followed from them alone."""
    from ontomill.kb import loading
    from ontomill.kb.store import Store

    Store(kb, read_only=True).close()  # a mistyped folder must not become a new knowledge base
    with Store(kb) as store:
        graphs = loading.forget(store, documents)
    print(*(f"forgot {name}" for name in graphs), sep="\n")
