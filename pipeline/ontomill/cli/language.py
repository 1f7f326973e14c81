"""The `annotate` command."""

from typing import TYPE_CHECKING

import typer

from ontomill.cli.options import ModelName, ProjectFile, Sources, open_project, print_json

if TYPE_CHECKING:
    from ontomill.model.records import Annotation, Event, Fact, Mention
    from ontomill.model.schema import Schema

commands = typer.Typer()


@commands.command()
def annotate(sources: Sources, project: ProjectFile = None, model: ModelName = None) -> None:
    """Print the mentions, facts and events of each document, as one line of JSON."""
    from ontomill.model.records import Annotation, SkippedPage
    from ontomill.sources.reading import read_sources
    from ontomill.stages.page_stages import PageStages

    stages = PageStages(open_project(project), model)
    stages.prepare()
    schema = stages.schema
    for page, result in stages.annotate(read_sources(sources)):
        identifier = page.id or page.url or page.origin
        if isinstance(result, SkippedPage):
            reason = ": ".join(filter(None, [result.reason, result.detail]))
            typer.echo(f"{page.origin or identifier}: not analysed: {reason}", err=True)
            text = page.content if not isinstance(page, SkippedPage) and page.format == "text" else ""
            print_json({"id": identifier, **annotation_json(Annotation(text), schema), "skipped": reason})
        else:
            print_json({"id": identifier, **annotation_json(result, schema)})


def annotation_json(annotation: "Annotation", schema: "Schema") -> dict[str, object]:
    return {
        "text": annotation.text,
        "mentions": [_mention_json(mention, schema) for mention in annotation.mentions],
        "facts": [_fact_json(fact, schema) for fact in annotation.facts],
        "events": [_event_json(event, schema) for event in annotation.events],
    }


def _mention_json(mention: "Mention", schema: "Schema") -> dict[str, object]:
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


def _fact_json(fact: "Fact", schema: "Schema") -> dict[str, object]:
    claim = {"subject": fact.subject, "property": schema.abbreviate(fact.property), "object": fact.object}
    return claim | _support_json(fact)


def _event_json(event: "Event", schema: "Schema") -> dict[str, object]:
    from ontomill.model.vocabulary import local_name

    roles = {local_name(role): index for role, index in event.roles.items()}
    return {
        "class": schema.abbreviate(event.event_class),
        "roles": roles,
        **_support_json(event),
        "trigger": list(event.trigger),
        "arguments": [{"role": local_name(role), "mention": index} for role, index in event.arguments],
        **({"reason": event.reason} if event.reason else {}),
    }


def _support_json(claim: "Fact | Event") -> dict[str, object]:
    return {"status": claim.stance.status.value, "confidence": round(claim.confidence, 3), "rule": claim.rule}
