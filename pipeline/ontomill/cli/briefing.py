"""Commands that answer an analyst's questions as tables: what holds, what happened, who said what, what is new."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontomill.cli.options import KbFolder
from ontomill.model.errors import InputError

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ontomill.kb.briefing.table import Table

commands = typer.Typer()

SHOWN_BY_DEFAULT = 100  # in a table on the terminal

Entities = Annotated[
    list[str] | None, typer.Option("--entity", metavar="NAME", help="It takes part. A name or IRI; may be repeated.")
]
Kind = Annotated[str | None, typer.Option("--class", metavar="CLASS", help="Of the event, or of an entity in it.")]
Site = Annotated[str | None, typer.Option(metavar="NAME", help="From this site.")]
Since = Annotated[str | None, typer.Option(metavar="DATE", help="Then or later.")]
Until = Annotated[str | None, typer.Option(metavar="DATE", help="Then or earlier.")]
AsOf = Annotated[str | None, typer.Option(metavar="DATE", help="What held, or had happened, on that day.")]
Everything = Annotated[bool, typer.Option("--all", help="Also what has ended, or is planned, hedged or denied.")]
Limit = Annotated[
    int | None, typer.Option(min=1, metavar="N", help=f"How many. Default: all, but {SHOWN_BY_DEFAULT} as a table.")
]
Format = Annotated[str | None, typer.Option("--format", metavar="NAME", help="table, csv, json, xlsx or parquet.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Its extension names the format.")]


def _add_table_command(name: str, summary: str) -> None:
    @commands.command(name, help=summary)
    def command(
        kb: KbFolder,
        entities: Entities = None,
        kind: Kind = None,
        site: Site = None,
        since: Since = None,
        until: Until = None,
        as_of: AsOf = None,
        everything: Everything = False,
        limit: Limit = None,
        format_name: Format = None,
        output: Output = None,
    ) -> None:
        from ontomill.kb.briefing.events import events, statements
        from ontomill.kb.briefing.facts import facts
        from ontomill.kb.briefing.selection import Selection
        from ontomill.kb.knowledge_base import opened_store

        chosen = _format(format_name, output)
        selection = Selection(entities or (), kind, site, since, until, as_of, everything, _limit(limit, chosen))
        with opened_store(kb, read_only=True) as store:
            table = {"facts": facts, "events": events, "statements": statements}[name](store, selection)
        _write(table, chosen, output)


_add_table_command("facts", "List the facts that hold, each with its sentence and address.")
_add_table_command("events", "List who did what to whom, where and when, with every source.")
_add_table_command("statements", "List who said what, with every source.")


@commands.command()
def changes(
    kb: KbFolder,
    watch: Annotated[Path | None, typer.Option(metavar="FILE", help="Only about these names: CSV or Excel.")] = None,
    since: Annotated[str | None, typer.Option(metavar="RUN|DATE", help="Default: the last run.")] = None,
    limit: Limit = None,
    format_name: Annotated[
        str | None, typer.Option("--format", metavar="NAME", help="table, csv, json, xlsx, parquet, html or atom.")
    ] = None,
    output: Output = None,
) -> None:
    """List the events, facts, statements and documents that the last run added or ended."""
    from ontomill.kb.briefing import changes as changing
    from ontomill.kb.briefing.digest import DIGEST_FORMATS, atom_feed, html_digest
    from ontomill.kb.briefing.watchlist import read_names, watch_list
    from ontomill.kb.knowledge_base import opened_store

    chosen = _format(format_name, output, DIGEST_FORMATS)
    with opened_store(kb, read_only=True) as store:
        watched = watch_list(store, read_names(store, watch)) if watch else None
        found = changing.changes(store, watched, since, _limit(limit, chosen))
    feed_name = " ".join(path.resolve().as_uri() for path in (kb, watch) if path)
    digests = {"html": lambda: html_digest(found), "atom": lambda: atom_feed(found, feed_name)}
    _write(found.table(), chosen, output, digests.get(chosen))


def _format(name: str | None, output: Path | None, others: "Sequence[str]" = ()) -> str:
    from ontomill.kb.briefing.table import FORMATS, format_of

    choices = (*FORMATS, *others)
    chosen = name.lower() if name else format_of(output, choices[1:]) if output else "table"
    if chosen not in choices:
        raise InputError(f"There is no format '{name}'. Use one of: {', '.join(choices)}.")
    if chosen in ("xlsx", "parquet") and not output and sys.stdout.isatty():
        raise InputError(f"A terminal cannot show {chosen}. Add: -o table.{chosen}")
    return chosen


def _limit(limit: int | None, format_name: str) -> int | None:
    return limit or (SHOWN_BY_DEFAULT if format_name == "table" else None)


def _write(table: "Table", format_name: str, output: Path | None, digest: "Callable[[], bytes] | None" = None) -> None:
    from ontomill.kb.briefing.table import table_bytes, write_file
    from ontomill.kb.sparql.results import one_line

    content = digest() if digest else table_bytes(table, format_name)
    if output:
        write_file(output, content)
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
    cut = ["There is more. Narrow it, raise --limit, or write it all with -o FILE."] * table.is_cut
    for note in (*table.notes, *cut):
        print(*map(one_line, note.split("\n")), sep="\n", file=sys.stderr)
