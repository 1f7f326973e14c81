"""Texts with their events, as learning takes them."""

from dataclasses import dataclass

from ontomill.model.records import Factuality

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class LabelledEvent:
    """One mention of an event."""

    event_class: str
    trigger: Span
    roles: tuple[tuple[str, Span], ...] = ()
    factuality: Factuality | None = None  # None: not labelled
    identity: str | None = None  # shared by the mentions of one event in a text; None: not labelled
    is_borderline: bool = False  # it counts neither as an event nor as none


@dataclass(frozen=True, slots=True)
class LabelledText:
    text: str
    events: tuple[LabelledEvent, ...]
    style: str = ""  # names texts unlike those to be read, such as written ones, whose habits are then set aside
