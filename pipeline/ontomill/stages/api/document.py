"""A text with what was found in it."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from typing import Any

from ontomill.language.syntax import ParsedText
from ontomill.model import records
from ontomill.model.errors import InputError
from ontomill.model.schema import Schema
from ontomill.stages.annotation_json import annotation_json
from ontomill.stages.api.highlighting import highlighted
from ontomill.stages.api.records import Event, Fact, Mention, Sentence, Token

Link = Callable[[str, str], records.Entity]  # from a name and a class


class Document:
    """What `Pipeline.annotate` gives. An extractor is given one too, before it has facts and events."""

    def __init__(
        self,
        annotation: records.Annotation,
        schema: Schema,
        link: Link,
        parsed: ParsedText | None = None,
        written: Callable[[], dict[str, Any]] | None = None,
        skipped: str | None = None,
    ) -> None:
        self._annotation = annotation
        self._schema = schema
        self._link = link
        self._parsed = parsed
        self._written = written
        self._records: dict[Mention, records.Mention] = {}
        self.text = annotation.text
        self.skipped = skipped  # why it was not analysed
        self.mentions = tuple(map(self._public, annotation.mentions))

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        short, mentions = self._schema.abbreviate, self.mentions
        return tuple(
            Fact(mentions[fact.subject], short(fact.property), mentions[fact.object], **self._grounds(fact))
            for fact in self._annotation.facts
        )

    @cached_property
    def events(self) -> tuple[Event, ...]:
        short, mentions = self._schema.abbreviate, self.mentions
        return tuple(
            Event(
                short(event.event_class),
                event.trigger,
                tuple((short(role), mentions[index]) for role, index in event.arguments),
                **self._grounds(event),
            )
            for event in self._annotation.events
        )

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        mentions = sorted(self.mentions, key=lambda mention: mention.start)
        tokens = self._parsed.tokens if self._parsed else []
        found = []
        for span in self._annotation.sentences:
            first, stop = (bisect_left(tokens, at, key=lambda token: token.start) for at in span)
            words = (Token(t.start, t.end, t.text, t.lemma, t.pos, t.dep, t.head - first) for t in tokens[first:stop])
            inside = slice(*(bisect_left(mentions, at, key=lambda mention: mention.start) for at in span))
            found.append(Sentence(*span, self.text[slice(*span)], tuple(mentions[inside]), tuple(words)))
        return tuple(found)

    def mention(self, start: int, end: int, entity_class: str | None = None) -> Mention:
        """The mention of `text[start:end]`, made if need be: a name of that class, or with none, plain words."""
        if not 0 <= start < end <= len(self.text) or not (words := " ".join(self.text[start:end].split())):
            raise InputError(f"there are no words from {start} to {end}. Count from the start of the document's text.")
        try:
            wanted = None if entity_class is None else self._schema.resolve_class(entity_class)
        except ValueError as error:
            raise InputError(str(error)) from None
        known = self._at.get((start, end))
        if known and (wanted is None or self._schema.abbreviate(wanted) in known.classes):
            return known
        if wanted is None:
            return self._public(records.Mention(start, end, "text", "value", value=words))
        entity = self._link(words, wanted)
        return self._public(records.Mention(start, end, entity.kind, "name", entity))

    def to_dict(self) -> dict[str, Any]:
        """The JSON that `ontomill annotate` prints."""
        return self._written() if self._written else annotation_json(self._annotation, self._schema)

    def __repr__(self) -> str:
        counts = f"{len(self.mentions)} mentions, {len(self.facts)} facts, {len(self.events)} events"
        return f"<Document {self.text[:40]!r}: {f'skipped, {self.skipped}' if self.skipped else counts}>"

    def _repr_html_(self) -> str:
        return highlighted(self.text, self.mentions, self.facts, self.events, self.skipped)

    @cached_property
    def _at(self) -> dict[tuple[int, int], Mention]:
        return {(mention.start, mention.end): mention for mention in reversed(self.mentions)}

    def _public(self, record: records.Mention) -> Mention:
        entity = record.entity
        own = entity.classes if entity else ()
        classes = dict.fromkeys([*own, *sorted({above for each in own for above in self._schema.superclasses(each)})])
        mention = Mention(
            record.start,
            record.end,
            self.text[record.start : record.end],
            kind=record.kind,
            form=record.form,
            entity=entity.iri if entity else None,
            label=entity.label if entity else None,
            classes=tuple(map(self._schema.abbreviate, classes)),
            value=record.value,
            unit=record.unit,
        )
        self._records[mention] = record
        return mention

    def _grounds(self, claim: records.Fact | records.Event) -> dict[str, Any]:
        sentence = self.text[slice(*claim.sentence)]
        status = claim.stance.status.value
        return {"confidence": claim.confidence, "status": status, "rule": claim.rule, "sentence": sentence}


def record_of(mention: object, document: Document) -> records.Mention:
    if not isinstance(mention, Mention) or mention not in document._records:
        raise ValueError(f"{mention!r} is no mention of this document. Take it from `.mentions` or `.mention()`.")
    return document._records[mention]
