"""Which of a project's sites a page belongs to, and how that site is read."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontomill.formats.urls import host_of, matches_pattern, site_of, tidy_url
from ontomill.mapping.plan import ARTICLE_FIELDS, ItemPlan, plan_item
from ontomill.model.project import ItemMapping, Project, Site
from ontomill.model.records import Page, SkippedPage
from ontomill.model.schema import Schema

if TYPE_CHECKING:
    from ontomill.wrappers.embedded.site_wrapper import EmbeddedWrapper
    from ontomill.wrappers.wrapper import Wrapper

LOCAL_SITE = "(files)"


@dataclass(frozen=True)
class SitePlan:
    wrapper: "Wrapper | EmbeddedWrapper | None" = None
    fields: ItemPlan | None = None
    records: ItemPlan | None = None
    columns: ItemPlan | None = None

    @property
    def reads_articles(self) -> bool:
        """A page that describes items is no article; its wrapper may still give a `body` to analyse."""
        return self.records is None and (self.fields is None or self.fields.item_class is None)


def find_site(project: Project, page: Page | SkippedPage, declared_url: str | None = None) -> Site | None:
    """The first site that fits. A saved page is known by its path and by the URL that it declares."""
    url = tidy_url(page.url or declared_url or "")
    addresses = [address for address in (url, page.file_uri if isinstance(page, Page) else None) if address]
    addresses = addresses or [f"/{page.id}"]
    container = page.container if isinstance(page, Page) else None
    for site in project.sites:
        if container and site.columns and any(matches_pattern(container, pattern) for pattern in site.pages):
            return site
        hosts = {site_of(host) for host in site.named_hosts}
        if hosts and (site_of(url) not in hosts if url else not site.pages):
            continue
        if not site.pages or any(matches_pattern(address, pattern) for address in addresses for pattern in site.pages):
            return site
    return None


def site_name(site: Site | None, page: Page | SkippedPage, declared_url: str | None = None) -> str:
    return site.name if site else host_of(tidy_url(page.url or declared_url or "") or "") or LOCAL_SITE


def mapped_columns(site: Site | None) -> list[str]:
    return [*site.columns.name, *site.columns.properties] if site and site.columns else []


def plan_sites(project: Project, schema: Schema) -> dict[str, SitePlan]:
    """Loads every wrapper and checks every mapping."""
    return {site.name: _plan(site, index, project, schema) for index, site in enumerate(project.sites)}


def _plan(site: Site, index: int, project: Project, schema: Schema) -> SitePlan:
    from ontomill.wrappers.discovery.descriptions import describe_properties
    from ontomill.wrappers.embedded.site_wrapper import EmbeddedWrapper
    from ontomill.wrappers.wrapper import load_wrapper

    if site.embedded and (site.wrapper or not (site.fields or site.records)):
        cause = "it takes the place of 'wrapper'. Keep one." if site.wrapper else "add 'fields' or 'records' to map it."
        raise project.error(["sites", index, "embedded"], cause)
    wrapper = load_wrapper(site.wrapper) if site.wrapper else EmbeddedWrapper.of(site) if site.embedded else None
    field_names, record_names = (wrapper.field_names, wrapper.record_field_names) if wrapper else ((), ())
    if not (site.fields or site.records) and (record_names or set(field_names) - set(ARTICLE_FIELDS)):
        key = "records" if record_names else "fields"
        raise project.error(["sites", index, "wrapper"], f"nothing says what the wrapper's values mean. Add '{key}'.")

    def planned(mapping: ItemMapping | None, key: str, names: list[str]) -> ItemPlan | None:
        return plan_item(mapping, names, project, schema, ["sites", index, key]) if mapping else None

    records = planned(site.records, "records", list(record_names))
    if records and records.item_class and not wrapper:
        describe_properties(schema, records.item_class)  # raises for a bad om:pattern
    return SitePlan(
        wrapper,
        planned(site.fields, "fields", list(dict.fromkeys([*field_names, *ARTICLE_FIELDS]))),
        records,
        columns=planned(site.columns, "columns", mapped_columns(site)),
    )
