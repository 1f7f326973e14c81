"""Commands that analyse the graph of entities."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Annotated, Any

import typer

from ontomill.cli.kb_reading import AsJson, EntityClass, Limit, Name
from ontomill.cli.options import KbFolder, print_json

commands = typer.Typer(help="Analyse the graph of entities.", no_args_is_help=True, rich_markup_mode=None)

OptionalName = Annotated[str | None, typer.Argument(help="A label or an IRI. Default: all.")]


@commands.command()
def path(
    start: Name,
    end: Name,
    kb: KbFolder,
    via_documents: Annotated[bool, typer.Option("--via-documents", help="Being mentioned is a link too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Find the shortest chain of stated facts between two entities."""
    from ontomill.kb.analysis.network import shortest_path
    from ontomill.kb.knowledge_base import opened_store
    from ontomill.model.errors import OntomillError

    with opened_store(kb, read_only=True) as store:
        chain = shortest_path(store, start, end, via_documents)
    if chain is None:
        remedy = "" if via_documents else " Try --via-documents."
        raise OntomillError(f"No chain of facts joins '{start}' and '{end}'.{remedy}")
    rows = ((fact.subject.label, fact.predicate.label, fact.object.label) for fact in chain)
    _print(chain, as_json, ("subject", "property", "object"), rows)


@commands.command()
def central(
    kb: KbFolder,
    by: Annotated[str, typer.Option(metavar="MEASURE", help="degree, pagerank or betweenness.")] = "degree",
    entity_class: EntityClass = None,
    limit: Limit = 20,
    as_json: AsJson = False,
) -> None:
    """List the most connected entities."""
    from ontomill.kb.analysis.network import most_connected
    from ontomill.kb.knowledge_base import opened_store

    with opened_store(kb, read_only=True) as store:
        ranking = most_connected(store, by.lower(), entity_class, limit)
    _print(ranking, as_json, ("entity", by), ((ranked.entity.label, f"{ranked.score:g}") for ranked in ranking))


@commands.command()
def communities(kb: KbFolder, limit: Limit = 10, as_json: AsJson = False) -> None:
    """List groups of entities that facts bind together."""
    from ontomill.kb.analysis import network
    from ontomill.kb.knowledge_base import opened_store

    with opened_store(kb, read_only=True) as store:
        groups = network.communities(store, limit, members=None if as_json else 10)
    rows = ((group.size, "; ".join(member.label for member in group.members)) for group in groups)
    _print(groups, as_json, ("size", "best connected members"), rows)


@commands.command()
def together(
    kb: KbFolder,
    entity: OptionalName = None,
    entity_class: EntityClass = None,
    limit: Limit = 20,
    as_json: AsJson = False,
) -> None:
    """List entities that are mentioned in the same stories."""
    from ontomill.kb.analysis.coverage import co_occurrences
    from ontomill.kb.knowledge_base import opened_store

    with opened_store(kb, read_only=True) as store:
        pairs = co_occurrences(store, entity, entity_class, limit)
    rows = ((pair.first.label, pair.second.label, pair.stories) for pair in pairs)
    _print(pairs, as_json, ("entity", "with", "stories"), rows)


@commands.command()
def timeline(
    kb: KbFolder,
    entity: OptionalName = None,
    by: Annotated[str, typer.Option(metavar="PERIOD", help="day, month or year.")] = "month",
    as_json: AsJson = False,
) -> None:
    """Count the documents that mention an entity, over time."""
    from ontomill.kb.analysis import coverage
    from ontomill.kb.knowledge_base import opened_store

    with opened_store(kb, read_only=True) as store:
        periods = coverage.timeline(store, entity, by.lower())
    rows = ((period.name or "no date", period.documents, period.stories) for period in periods)
    _print(periods, as_json, (by, "documents", "stories"), rows)


def _print(records: Sequence[Any], as_json: bool, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from ontomill.kb.sparql.results import format_table

    if as_json:
        print_json(list(map(asdict, records)))
    else:
        print(format_table(header, rows), end="")
