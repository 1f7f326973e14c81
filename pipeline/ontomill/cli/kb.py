"""Commands that read and change a knowledge base."""

import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from ontomill.cli import briefing, kb_graph, kb_reading
from ontomill.cli.kb_reading import AsJson
from ontomill.cli.options import KbFolder, print_json

commands = typer.Typer()
commands.add_typer(briefing.commands)
commands.add_typer(kb_reading.commands)
commands.add_typer(kb_graph.commands, name="graph")

Stated = Annotated[bool, typer.Option("--stated", help="Leave out what was only inferred.")]


@commands.command()
def query(
    sparql: Annotated[str, typer.Argument(help="A query, a file that holds one, or - for standard input.")],
    kb: KbFolder,
    format_name: Annotated[
        str, typer.Option("--format", help="table, json, csv, tsv or xml; for a graph: turtle, ntriples or jsonld.")
    ] = "table",
    stated: Stated = False,
    w3c: Annotated[bool, typer.Option("--w3c", help="Exact CSV, with no apostrophe before a formula.")] = False,
) -> None:
    """Answer a SPARQL SELECT, ASK, CONSTRUCT or DESCRIBE query."""
    from ontomill.formats.text import decode_text, read_text
    from ontomill.kb.knowledge_base import opened_store
    from ontomill.kb.sparql.misspellings import misspellings
    from ontomill.kb.sparql.results import one_line, write_results
    from ontomill.kb.sparql.sparql import MAX_QUERY_BYTES, run_query
    from ontomill.kb.store.prefixes import known_prefixes

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler would wait for the query to end
    origin = "query"
    if sparql == "-":
        sparql = decode_text(sys.stdin.buffer.read(MAX_QUERY_BYTES + 1), origin)
    elif "{" not in sparql and not sparql.lstrip().lower().startswith(("describe ", "prefix ", "select ", "ask ")):
        origin, sparql = sparql, read_text(Path(sparql), MAX_QUERY_BYTES)
    with opened_store(kb, read_only=True) as store:
        results = run_query(store, sparql, stated, origin)
        write_results(results, format_name, sys.stdout.buffer, known_prefixes(store), guarded=not w3c)
        for sentence in misspellings(store, sparql):
            typer.echo(f"warning: {one_line(sentence)}", err=True)


@commands.command()
def export(
    kb: KbFolder,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Its extension names the format.")],
    stated: Stated = False,
    tables: Annotated[
        str | None, typer.Option(metavar="FORMAT", help="Fill the folder -o with tables: csv, parquet, xlsx or neo4j.")
    ] = None,
) -> None:
    """Write .ttl, .nt or .rdf (the facts), .nq, .trig or .jsonld (with evidence), .graphml or .gexf."""
    from ontomill.kb.exchange.export import export
    from ontomill.kb.exchange.tables import export_tables
    from ontomill.kb.knowledge_base import opened_store

    with opened_store(kb, read_only=True) as store:
        if tables:
            print(*(f"wrote {path}" for path in export_tables(store, output, tables)), sep="\n")
        else:
            export(store, output, stated)


@commands.command()
def stats(kb: KbFolder, as_json: AsJson = False) -> None:
    """Count documents, entities and facts."""
    from dataclasses import asdict

    from ontomill.kb.analysis.statistics import statistics
    from ontomill.kb.knowledge_base import opened_store
    from ontomill.kb.sparql.results import format_table
    from ontomill.kb.store.prefixes import known_prefixes
    from ontomill.model.vocabulary import abbreviate

    with opened_store(kb, read_only=True) as store:
        counted, prefixes = statistics(store), known_prefixes(store)
    if as_json:
        print_json(asdict(counted))
        return
    print(f"{counted.documents:,} documents, {counted.entities:,} entities")
    print(f"{counted.stated:,} facts stated, {counted.inferred:,} inferred")
    for header, counts in ((("class", "members"), counted.classes), (("property", "facts"), counted.properties)):
        rows = ((abbreviate(iri, prefixes), f"{count:,}") for iri, count in counts.items())
        print("\n" + format_table(header, rows), end="")


@commands.command()
def load(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Ontologies or data, in any RDF syntax.")],
    kb: KbFolder,
    graph: Annotated[
        str | None, typer.Option(metavar="IRI", help="The graph to replace. Default: one per file.")
    ] = None,
    imports: Annotated[
        list[str] | None,
        typer.Option("--import", metavar="IRI=FILE", help="The file for an owl:imports. May be repeated."),
    ] = None,
) -> None:
    """Load RDF files, replacing what they held before, and infer."""
    from ontomill.kb.checks.profile import outside_profile
    from ontomill.kb.exchange.loading import load_files
    from ontomill.kb.knowledge_base import opened_store
    from ontomill.kb.sparql.results import one_line

    with opened_store(kb) as store:
        graphs = load_files(store, files, graph, dict(map(_import_mapping, imports or ())))
        for axiom in outside_profile(store, graphs):
            print(one_line(f"warning: {axiom}"), file=sys.stderr)
    print(*(f"loaded {name}" for name in graphs), sep="\n")


def _import_mapping(text: str) -> tuple[str, Path]:
    iri, equals, file = text.rpartition("=")
    if not equals:
        raise typer.BadParameter(f"'{text}' is not IRI=FILE.", param_hint="--import")
    return iri, Path(file)


@commands.command()
def forget(
    kb: KbFolder,
    documents: Annotated[
        list[str] | None, typer.Argument(metavar="[DOCUMENT]...", help="URLs, ids, paths or graph IRIs.")
    ] = None,
    site: Annotated[str | None, typer.Option(metavar="NAME", help="The documents of this site.")] = None,
    before: Annotated[str | None, typer.Option(metavar="DATE", help="Those published before this date.")] = None,
    older_than: Annotated[
        int | None, typer.Option(min=0, max=100_000, metavar="DAYS", help="Those published longer ago.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list them.")] = False,
) -> None:
    """Withdraw documents or loaded files, and what followed from them alone."""
    from datetime import date, timedelta

    from ontomill.kb.exchange import forgetting
    from ontomill.kb.folder.manifest import read_manifest
    from ontomill.kb.knowledge_base import opened_store
    from ontomill.model.errors import InputError

    if bool(documents) == any(part is not None for part in (site, before, older_than)):
        raise InputError("Either name documents, or choose them with --site, --before or --older-than.")
    if older_than is not None:
        if before is not None:
            raise InputError("Give --before or --older-than, not both.")
        before = (date.today() - timedelta(older_than)).isoformat()
    read_manifest(kb)  # a mistyped folder must not become a new knowledge base
    with opened_store(kb, read_only=dry_run) as store:
        graphs = (
            forgetting.named_graphs(store, documents) if documents else forgetting.documents_of(store, site, before)
        )
        if not dry_run:
            forgetting.forget(store, graphs)
    verb = "would forget" if dry_run else "forgot"
    print(*(f"{verb} {name}" for name in graphs or ["nothing"]), sep="\n")


@commands.command()
def pack(kb: KbFolder) -> None:
    """Keep pages' graphs compressed: less disk and quicker runs. New knowledge bases do."""
    from ontomill.kb.exchange.packing import pack_pages
    from ontomill.kb.folder.manifest import read_manifest
    from ontomill.kb.knowledge_base import opened_store

    read_manifest(kb)
    with opened_store(kb) as store:
        print(f"pages packed: {pack_pages(store):,}")


@commands.command()
def unpack(kb: KbFolder) -> None:
    """Keep pages' graphs fully indexed: quicker SPARQL over the evidence of many pages."""
    from ontomill.kb.exchange.packing import unpack_pages
    from ontomill.kb.folder.manifest import read_manifest
    from ontomill.kb.knowledge_base import opened_store

    read_manifest(kb)
    with opened_store(kb) as store:
        print(f"pages unpacked: {unpack_pages(store):,}")


@commands.command()
def backup(target: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new folder.")], kb: KbFolder) -> None:
    """Make a consistent copy, also while a run is writing."""
    from ontomill.kb.knowledge_base import opened_store

    with opened_store(kb, read_only=True) as store:
        store.backup(target)
    print(f"copied to {target}")


@commands.command()
def push(
    url: Annotated[str, typer.Argument(help="A SPARQL 1.1 Graph Store, such as http://localhost:7878/store.")],
    kb: KbFolder,
    everything: Annotated[bool, typer.Option("--all", help="Send unchanged graphs too.")] = False,
    token: Annotated[str | None, typer.Option(envvar="ONTOMILL_PUSH_TOKEN", help="A bearer token.")] = None,
) -> None:
    """Send new, changed and withdrawn graphs, and the fused graph, to another store."""
    from ontomill.kb.exchange.push import push

    pushed = push(kb, url, token, everything)
    print(
        f"{pushed.new:,} new, {pushed.changed:,} changed, "
        f"{pushed.withdrawn:,} withdrawn, {pushed.unchanged:,} unchanged"
    )
    print(f"the fused graph is {pushed.fused} there, in {pushed.fused_in}")
