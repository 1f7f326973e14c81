"""The JSON that `annotate` prints."""

from ontomill.model.errors import PageError
from ontomill.model.records import Annotation, Event, Fact, Mention, Page, SkippedPage
from ontomill.model.schema import Schema
from ontomill.model.vocabulary import local_name


def page_json(page: Page | SkippedPage, result: Annotation | SkippedPage, schema: Schema) -> dict[str, object]:
    written = {"id": page.id or page.url or page.origin, **annotation_json(annotation_of(page, result), schema)}
    if isinstance(result, SkippedPage):
        written["skipped"] = why_skipped(result)
    return written | ({"warnings": warnings} if (warnings := warnings_of(page)) else {})


def annotation_of(page: Page | SkippedPage, result: Annotation | SkippedPage) -> Annotation:
    """A text that was not analysed is still given back."""
    if isinstance(result, Annotation):
        return result
    return Annotation(page.content if isinstance(page, Page) and page.format == "text" else "")


def why_skipped(page: SkippedPage) -> str:
    return str(PageError(page.reason, page.detail))


def warnings_of(page: Page | SkippedPage) -> list[str]:
    warnings = page.warnings if isinstance(page, Page) else ()
    return [f"{warning.field}: {warning.message}" if warning.field else warning.message for warning in warnings]


def annotation_json(annotation: Annotation, schema: Schema) -> dict[str, object]:
    return {
        "text": annotation.text,
        "mentions": [_mention_json(mention, schema) for mention in annotation.mentions],
        "facts": [_fact_json(fact, schema) | _page_json(fact, annotation) for fact in annotation.facts],
        "events": [_event_json(event, schema) | _page_json(event, annotation) for event in annotation.events],
    }


def _mention_json(mention: Mention, schema: Schema) -> dict[str, object]:
    entity = mention.entity
    value = int(mention.value) if isinstance(mention.value, float) and mention.value.is_integer() else mention.value
    optional = {
        "label": entity and entity.label,
        "class": entity and schema.abbreviate(entity.classes[0]),
        "value": value,
        "unit": mention.unit,
    }
    return {
        "start": mention.start,
        "end": mention.end,
        "kind": mention.kind,
        "form": mention.form,
        "entity": entity and entity.iri,
        "same_as": list(entity.same_as) if entity else [],
        **{key: content for key, content in optional.items() if content is not None},
    }


def _fact_json(fact: Fact, schema: Schema) -> dict[str, object]:
    claim = {"subject": fact.subject, "property": schema.abbreviate(fact.property), "object": fact.object}
    return claim | _support_json(fact)


def _event_json(event: Event, schema: Schema) -> dict[str, object]:
    roles = {local_name(role): index for role, index in event.roles.items()}
    return {
        "class": schema.abbreviate(event.event_class),
        "roles": roles,
        **_support_json(event),
        "trigger": list(event.trigger),
        "arguments": [{"role": local_name(role), "mention": index} for role, index in event.arguments],
        **({"reason": event.reason} if event.reason else {}),
    }


def _support_json(claim: Fact | Event) -> dict[str, object]:
    return {"status": claim.stance.status.value, "confidence": round(claim.confidence, 3), "rule": claim.rule}


def _page_json(claim: Fact | Event, annotation: Annotation) -> dict[str, object]:
    return {"page": page} if (page := annotation.page_at(claim.sentence[0])) else {}
