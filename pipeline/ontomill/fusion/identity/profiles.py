"""What one page says of each person's employers, trades, countries and birth."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date

from ontomill.fusion.corrections import MERGE, Corrections
from ontomill.fusion.index import Row, packed
from ontomill.fusion.pages import Claim, Page
from ontomill.fusion.settings import Settings, title_words
from ontomill.fusion.spelling import listed
from ontomill.fusion.terms import HOLDS_OFFICE, WORKS_FOR, Term, date_in, named, text_of

_AFFILIATIONS = (WORKS_FOR, HOLDS_OFFICE, named("om:memberOf"))
_LIVES_IN, _BIRTH_DATE, _COUNTRY = named("om:livesIn"), named("om:birthDate"), named("om:Country")
_TRADES_OF_CLASSES = {named("om:SportsOrganization"): "sport", named("om:EducationalOrganization"): "research"}


def profiles_of(page: Page, joined: Mapping[Term, Term], settings: Settings, corrections: Corrections) -> Iterator[Row]:
    said = defaultdict(list)
    for claim in page.claims:
        if claim.status in ("asserted", "former"):
            said[joined.get(claim.subject, claim.subject)].append(claim)
    people = (one for one in page.entities if page.kind(one) == "person" and page.is_named(one))
    labels = {joined.get(one, one): page.label(one) for one in people if not page.is_trusted(one)}
    for person, label in labels.items():
        posts = [claim for claim in said[person] if settings.families.get(claim.predicate) in _AFFILIATIONS]
        anchors = {joined.get(claim.value, claim.value) for claim in posts if page.is_named(claim.value)}
        ties = corrections.of_name(MERGE, label)
        anchors.update(f"correction {one.group}" for one in ties if one.document and one.concerns(page.graph))
        if not anchors:
            continue
        current = [claim for claim in posts if claim.status == "asserted"]
        homes = [claim for claim in said[person] if claim.predicate == _LIVES_IN and claim.status == "asserted"]
        places = (place for claim in (*current, *homes) for place in page.places_around(claim.value)[1:])
        births = (date_in(text_of(claim.value))[:4] for claim in said[person] if claim.predicate == _BIRTH_DATE)
        yield (
            person,
            label,
            date.fromordinal(page.day).year if page.day else 0,
            packed(sorted(anchors)),
            packed(sorted({_trade(claim, page, settings) for claim in current} - {""})),
            packed(sorted({place for place in places if _COUNTRY in page.classes(place)})),
            min(births, default=""),
        )


def _trade(claim: Claim, page: Page, settings: Settings) -> str:
    words, trades = title_words(claim.title or settings.one_holder.get(claim.predicate, "")), listed("trades")
    if settings.families[claim.predicate] == HOLDS_OFFICE:
        return "politics"
    by_class = min((_TRADES_OF_CLASSES.get(one, "") for one in page.classes(claim.value)), default="")
    by_title = next((trades[key] for key in ("".join(words), *words[::-1]) if key in trades), "")
    return by_title or ("" if words else by_class)
