"""Commands that explain, check and search a knowledge base."""

import shlex
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from ontomill.cli.options import KbFolder, print_json

if TYPE_CHECKING:
    from ontomill.kb.query.search import DocumentHits, Search
    from ontomill.kb.store.store import Store

commands = typer.Typer()

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Limit = Annotated[int, typer.Option(min=1, metavar="N", help="How many to list.")]
EntityClass = Annotated[str | None, typer.Option("--class", metavar="CLASS", help="Entities of this class.")]
Name = Annotated[str, typer.Argument(help="A label, a prefixed name or an IRI.")]
MaxSources = Annotated[int | None, typer.Option(min=1, metavar="N", help="The most documents to list for one fact.")]


@commands.command()
def explain(
    kb: KbFolder,
    subject: Name,
    predicate: Name = "",
    object: Name = "",
    max_sources: MaxSources = None,
    as_json: AsJson = False,
) -> None:
    """Prove a fact, down to the sentences and fields that it rests on. Of one name: what was joined, split or ended."""
    from ontomill.kb.knowledge_base import opened_store
    from ontomill.kb.proofs import explanation
    from ontomill.kb.proofs.printing import Printer
    from ontomill.kb.store.prefixes import known_prefixes
    from ontomill.model.errors import OntomillError

    if predicate and not object:
        raise typer.BadParameter("Give a subject, a predicate and an object, or one name alone.")
    fact = (subject, predicate, object)
    with opened_store(kb, read_only=True) as store:
        printer = Printer(known_prefixes(store))
        proofs = explanation.explain(store, *fact, max_sources) if predicate else []
        held_back = explanation.held_back(store, *fact) if predicate else []
        decisions = explanation.endings(store, *fact) if predicate else explanation.decisions(store, subject)
    if as_json:
        parts = {
            "proofs": map(asdict, proofs),
            "held_back": map(asdict, held_back),
            "decisions": map(asdict, decisions),
        }
        print_json({key: list(part) for key, part in parts.items()})
    else:
        for text in (*map(printer.proof, proofs), *map(printer.decision, decisions)):
            print(text)
        if not (predicate or decisions):
            print(f"Nothing about '{subject}' was joined, split or ended.")
        if held_back:
            print(printer.sources("Said, but not asserted", held_back))
    if predicate and not proofs:
        verdict = "no longer holds" if decisions else "is not stated, and does not follow from what is"
        raise OntomillError(f"'{subject} {predicate} {object}' {verdict}.")


@commands.command()
def check(
    kb: KbFolder,
    dl: Annotated[bool, typer.Option("--dl", help="Also check in full OWL DL, with HermiT. Needs Java.")] = False,
    max_sources: MaxSources = 5,
    as_json: AsJson = False,
) -> None:
    """Verify the files; list contradictions, and conflicts between sources. Status 1 for a contradiction."""
    from ontomill.kb.checks.findings import describe, examine
    from ontomill.kb.store.prefixes import known_prefixes
    from ontomill.kb.store.store import Store

    with Store(kb, read_only=True, is_thorough=True) as store:
        findings, prefixes = examine(store, dl, max_sources), known_prefixes(store)
    if as_json:
        print_json(asdict(findings))
    else:
        print(*describe(findings, prefixes), sep="\n")
    raise typer.Exit(0 if findings.passed else 1)


@commands.command()
def search(
    kb: KbFolder,
    words: Annotated[
        list[str] | None,
        typer.Argument(help='Words, a name, or a phrase like "articles about companies based in Ohio".'),
    ] = None,
    entity: Annotated[list[str] | None, typer.Option(metavar="NAME", help="It is mentioned. May be repeated.")] = None,
    entity_class: EntityClass = None,
    relation: Annotated[str | None, typer.Option(metavar="PROPERTY", help="Entities with this property.")] = None,
    target: Annotated[str | None, typer.Option(metavar="NAME", help="The value of that property.")] = None,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="Published then or later.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Published then or earlier.")] = None,
    site: Annotated[str | None, typer.Option(metavar="NAME", help="From this site.")] = None,
    limit: Limit = 20,
    as_json: AsJson = False,
) -> None:
    """Find entities by name, and documents by words, entity, class, relation and date."""
    from ontomill.kb.knowledge_base import opened_store
    from ontomill.kb.query.phrases import understand
    from ontomill.kb.query.search import Search, broadened, search_documents, search_entities
    from ontomill.kb.sparql.results import format_table, one_line

    asked = Search(" ".join(words or ()), tuple(entity or ()), entity_class, relation, target, since, until, site)
    with opened_store(kb, read_only=True) as store:
        if (understood := understand(store, asked)) != asked:
            asked = understood
            typer.echo(f"read as: {one_line(_as_arguments(store, asked))}", err=True)
        entities, documents = search_entities(store, asked, limit), search_documents(store, asked, limit)
        if not documents.total and (broader := broadened(store, asked)):
            typer.echo(one_line(f"--class {shlex.quote(broader[0].label)} would find {broader[1]:,}."), err=True)
    if as_json:
        print_json({"entities": list(map(asdict, entities)), **asdict(documents)})
        return
    if entities:
        rows = ((one.label, ", ".join(kind.label for kind in one.classes), one.documents, one.iri) for one in entities)
        print(format_table(("entity", "class", "documents", "IRI"), rows))
    _print_documents(documents)


def _as_arguments(store: "Store", asked: "Search") -> str:
    from ontomill.kb.query.names import label, meanings

    described = (("--class", asked.entity_class), ("--relation", asked.relation), ("--target", asked.target))
    arguments = [asked.words] if asked.words else []
    for flag, name in (*(("--entity", name) for name in asked.entities), *described):
        arguments += [flag, next((label(store, term) for term in meanings(store, name)), name)] if name else []
    return shlex.join(arguments)


def _print_documents(found: "DocumentHits") -> None:
    from ontomill.kb.sparql.results import one_line

    for hit in found.hits:
        day = (hit.document.published or "").partition("T")[0]
        print(one_line(f"{day}  {hit.document.title or '(no title)'}".strip()))
        about = ", ".join(entity.label for entity in hit.entities)
        lines = (hit.document.url or hit.document.iri, hit.snippet, about and f"about: {about}")
        for line in filter(None, (*lines, hit.copy_of and f"a near-copy of {hit.copy_of}")):
            print(f"    {one_line(line)}")
    print(
        f"documents: {found.total:,}"
        + (f" (the first {len(found.hits)} shown)" if found.total > len(found.hits) else "")
    )
