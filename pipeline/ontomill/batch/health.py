"""Flags a site whose wrapper no longer fits it. The flag passes from report to report until a run shows it mended."""

from ontomill.batch.report import RunReport, SiteReport
from ontomill.model.project import Project, Site

MIN_PAGES = 3  # on which a field must be empty; on fewer it may just be absent
MIN_SAMPLE = 10  # pages or records, for a share to say something
FALL = 0.5  # of a field's usual fill rate

WHOLE_PAGE = ""


def flag_sites(report: RunReport, previous: RunReport | None, project: Project) -> None:
    for site in project.sites:
        before = (previous and previous.sites.get(site.name)) or SiteReport()
        usual = dict(previous.usual_fill.get(site.name, {})) if previous else {}
        if site.name in report.sites or before.flags:
            now = report.site(site.name)
            now.flags = _flags(now, before.flags, usual, site)
            usual |= _fill_rates(now, usual)
        if usual:
            report.usual_fill[site.name] = usual


def _flags(now: SiteReport, before: dict[str, str], usual: dict[str, float], site: Site) -> dict[str, str]:
    pages = now.new + now.updated + now.unchanged
    if not pages:
        is_lost = bool(usual) and now.skipped.total() >= MIN_PAGES
        return before | ({WHOLE_PAGE: f"no page could be used ({now.skipped.most_common(1)[0][0]})"} if is_lost else {})
    flags = {name: "most pages have a warning" for name, count in now.warnings.items() if 2 * count > pages}
    is_own = bool(site.wrapper or site.embedded or site.records)  # Articles need not have, say, an author.
    for name, fill in now.fields.items():
        rate, expected = fill.filled / fill.total, usual.get(name, 0)
        is_low = rate < FALL * expected or (not rate and is_own and name not in ("title", "authors", "published"))
        # Were it as full as usual, this many would have a value.
        is_clear = fill.total * (expected or 1) >= (MIN_SAMPLE if rate or not is_own else MIN_PAGES)
        if is_low and (is_clear or name in before):
            was = f", against {expected:.0%} before" if expected else ""
            flags[name] = f"filled in {rate:.0%}{was}" if rate else f"always empty{was}"
    return flags


def _fill_rates(now: SiteReport, usual: dict[str, float]) -> dict[str, float]:
    """Of the sound fields. A few pages do not overrule what many showed."""
    return {
        name: round(fill.filled / fill.total, 2)
        for name, fill in now.fields.items()
        if now.flags.keys().isdisjoint({name, WHOLE_PAGE}) and (fill.total >= MIN_SAMPLE or not usual.get(name))
    }
