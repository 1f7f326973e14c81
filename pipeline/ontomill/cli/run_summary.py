"""Shows a run's progress and its summary."""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ontomill.batch.report import RunReport, SiteReport, report_path

SITES_SHOWN = 25
FILL_RATES_SHOWN = 8
PROBLEMS_SHOWN = 8
REASONS_SHOWN = 5
_COLUMNS = ("fetched", "read", "new", "updated", "unchanged", "skipped", "failed", "warnings")


@contextmanager
def progress() -> Iterator[Callable[[RunReport], None]]:
    """One line that is rewritten on a terminal, and a line now and then in a log."""
    on_terminal, started = sys.stderr.isatty(), time.monotonic()
    shown = started

    def show(report: RunReport) -> None:
        nonlocal shown
        if time.monotonic() - shown > (0.2 if on_terminal else 5):
            shown = time.monotonic()
            read = sum(site.read for site in report.sites.values())
            line = f"{read:,} pages read, {read / (shown - started):.1f} a second"
            print(f"\r{line}\x1b[K" if on_terminal else line, end="" if on_terminal else "\n", file=sys.stderr)

    try:
        yield show
    finally:
        if on_terminal:
            print("\r\x1b[K", end="", file=sys.stderr)


def summary(report: RunReport, kb: Path) -> str:
    sites = dict(sorted(report.sites.items(), key=lambda item: (-_trouble(item[1]), -item[1].read, item[0])))
    lines = [*_table(sites), *_reasons(list(sites.values()))]
    lines += _fill_rates(sites)
    lines += [_flag(name, site) for name, site in sites.items() if site.flags]
    lines += [f"{site.left:,} URLs on {name} are left for the next run." for name, site in sites.items() if site.left]
    lines += _problems(list(sites.values()))
    seconds: Counter[str] = Counter()
    for site in sites.values():
        seconds.update(site.seconds)
    stages = ", ".join(f"{stage} {spent:.1f} s" for stage, spent in seconds.items())
    took = f"{report.seconds:.1f} s" + (f" ({stages})" if stages else "")
    lines += [
        "",
        f"Interrupted after {took}. The same command goes on from here." if report.interrupted else f"Done in {took}.",
        f"The knowledge base holds {report.documents:,} document{'s' * (report.documents != 1)}, "
        f"{report.entities:,} entities, "
        f"{report.stated:,} stated and {report.inferred:,} inferred facts.",
        f"Report: {report_path(report, kb)}",
    ]
    return "\n".join(lines)


def _flag(name: str, site: SiteReport) -> str:
    reasons = "; ".join(f"{field}: {reason}" if field else reason for field, reason in site.flags.items())
    return f"{name} may have changed ({reasons}). Check its wrapper, or try `ontomill repair`."


def _trouble(site: SiteReport) -> int:
    return site.failed.total() + site.warnings.total()


def _counts(site: SiteReport) -> list[int]:
    values = [getattr(site, column) for column in _COLUMNS]
    return [value.total() if isinstance(value, Counter) else value for value in values]


def _table(sites: dict[str, SiteReport]) -> list[str]:
    counts = [(name, _counts(site)) for name, site in sites.items()]

    def summed(rows: list[tuple[str, list[int]]]) -> list[int]:
        return [sum(row[index] for _, row in rows) for index in range(len(_COLUMNS))]

    shown, hidden = counts[:SITES_SHOWN], counts[SITES_SHOWN:]
    shown += [(f"{len(hidden)} more sites", summed(hidden))] if hidden else []
    shown += [("all", summed(counts))] if len(counts) != 1 else []
    rows = [("site", list(_COLUMNS)), *((name, [f"{count:,}" for count in row]) for name, row in shown)]
    width = max(len(name) for name, _ in rows)
    return [name.ljust(width) + "".join(cell.rjust(10) for cell in cells) for name, cells in rows]


def _reasons(sites: list[SiteReport]) -> list[str]:
    lines = [""]
    for column in ("skipped", "failed", "not_analysed"):
        if reasons := sum((getattr(site, column) for site in sites), Counter[str]()):
            shown = reasons.most_common(REASONS_SHOWN)
            others = reasons.total() - sum(count for _, count in shown)
            listed = [f"{reason} ({count:,})" for reason, count in (*shown, ("other reasons", others)) if count]
            lines.append(f"{column.replace('_', ' ').capitalize()}: {', '.join(listed)}")
    return lines


def _fill_rates(sites: dict[str, SiteReport]) -> list[str]:
    """Of many sites, those with most gaps."""
    filled = {name: site.fields for name, site in sites.items() if site.fields}
    names = sorted(filled, key=lambda name: sum(fill.filled - fill.total for fill in filled[name].values()))
    return [
        f"Filled on {name}: " + ", ".join(f"{key} {fill.filled / fill.total:.0%}" for key, fill in filled[name].items())
        for name in names[:FILL_RATES_SHOWN]
    ]


def _problems(sites: list[SiteReport]) -> list[str]:
    """One page for each message, failures first."""
    pages: dict[str, list[str]] = defaultdict(list)
    for problem in sorted((each for site in sites for each in site.problems), key=lambda each: each.kind != "failed"):
        pages[": ".join(filter(None, (problem.field, problem.message)))].append(problem.page)
    lines = [
        f"  {first}{f' and {len(others):,} more' if others else ''}: {message}"
        for message, (first, *others) in list(pages.items())[:PROBLEMS_SHOWN]
    ]
    more = ["  … and more, in the report"] if len(pages) > PROBLEMS_SHOWN else []
    return ["", *lines, *more] if lines else []
