"""A user's function as an extractor, which enters by the same door as the rules."""

from collections.abc import Callable, Iterable
from numbers import Real

from ontomill.language.extractors.analysed import AnalysedText, Proposal
from ontomill.language.factuality.status import judge_between
from ontomill.language.factuality.verdicts import Context
from ontomill.model import records
from ontomill.model.errors import ExtractorError, InputError, OntomillError
from ontomill.model.records import Annotation, Entity, Stance, Status
from ontomill.stages.api.document import Document, record_of
from ontomill.stages.api.records import Event, Fact, Mention

Function = Callable[[Document], Iterable[Fact | Event | Mention] | None]
_STATUSES = ("asserted", "negated", "hedged", "planned", "former")

Span = tuple[int, int]


class OwnExtractor:
    def __init__(self, function: Function, link: Callable[[str, str, str], Entity], stops: bool) -> None:
        """`link` takes a name, a class and the document. `stops`: an exception ends the job, not only its page."""
        if not callable(function):
            raise InputError(f"the extractor {function!r} is not a function. Give one that takes a Document.")
        self._function = function
        self._link = link
        self._error = OntomillError if stops else ExtractorError
        self._name: str = getattr(function, "__name__", type(function).__name__)

    def __call__(self, analysed: AnalysedText) -> list[Proposal]:
        spans = tuple(sentence.span for sentence in analysed.sentences)
        annotation = Annotation(analysed.parsed.text, spans, tuple(analysed.mentions))
        document = Document(
            annotation, analysed.schema, lambda name, kind: self._link(name, kind, analysed.document), analysed.parsed
        )
        try:
            found = list(self._function(document) or ())
            return self._proposals(found, document, analysed)
        except InputError as error:  # It would recur on every page, so it stops the job.
            raise InputError(f"the extractor '{self._name}': {error}") from None
        except Exception as error:
            raise self._error(f"the extractor '{self._name}' raised {error!r}") from error

    def _proposals(
        self, found: list[Fact | Event | Mention], document: Document, analysed: AnalysedText
    ) -> list[Proposal]:
        try:
            return [proposal for item in found if (proposal := self._proposal(item, document, analysed))]
        except (ValueError, TypeError) as error:
            raise InputError(str(error)) from None

    def _proposal(self, item: object, document: Document, analysed: AnalysedText) -> Proposal | None:
        def index(mention: Mention) -> int:
            return analysed.add(record_of(mention, document))

        schema = analysed.schema
        if isinstance(item, Mention):
            index(item)
            return None
        if isinstance(item, Fact):
            subject, value = index(item.subject), index(item.object)
            spans = [(item.subject.start, item.subject.end), (item.object.start, item.object.end)]
            grounds = self._grounds(item, spans, analysed)
            return records.Fact(subject, schema.resolve_property(item.property), value, *grounds)
        if not isinstance(item, Event):
            raise ValueError(f"it gave a {type(item).__name__}. Give an ontomill.Fact, Event or Mention.")
        trigger = document.mention(*item.trigger)
        pairs = item.arguments.items() if isinstance(item.arguments, dict) else item.arguments
        arguments = tuple((schema.resolve_property(role), index(mention)) for role, mention in pairs)
        span = trigger.start, trigger.end
        grounds = self._grounds(item, [span], analysed)
        return records.Event(schema.resolve_class(item.event_class), arguments, *grounds, span)

    def _grounds(
        self, claim: Fact | Event, spans: list[Span], analysed: AnalysedText
    ) -> tuple[Stance, float, str, Span]:
        if claim.status not in _STATUSES:
            raise ValueError(f"{claim.status!r} is no status. Use one of: {', '.join(_STATUSES)}.")
        if not isinstance(claim.confidence, Real) or not 0 <= float(claim.confidence) <= 1:
            raise ValueError(f"the confidence {claim.confidence!r} is not between 0 and 1.")
        start, end = min(span[0] for span in spans), max(span[1] for span in spans)
        first, last = (analysed.sentence_at(at) for at in (start, end - 1))
        status = Status(claim.status)
        if status is Status.ASSERTED:
            nodes = [node for node in last.nodes if any(node.start < stop and at < node.end for at, stop in spans)]
            status = judge_between(nodes, Context(analysed.with_graph(last), analysed.cues, can_end=False)).status
        return Stance.of(status), float(claim.confidence), claim.rule or self._name, (first.span[0], last.span[1])
