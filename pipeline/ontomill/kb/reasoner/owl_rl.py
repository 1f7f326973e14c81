"""The rule tables of OWL 2 RL (OWL 2 Profiles, section 4.3), as templates that the ontology's axioms fill in.

A template reads `axioms | body | head`. Each match of its axioms yields one rule for each atom of its head; `false`
marks a contradiction. Reflexive triples such as `x owl:sameAs x` are never stored, so a rule that relies on one has a
second form without it. The rules for `owl:Thing` as a filler need none: compiling drops `?x a owl:Thing` from a body.
Literals cannot be subjects, so the datatype rules are folded into the rules that lead to them, by `computed` relations.
"""

from collections.abc import Callable, Iterator

_SOME = "?r owl:someValuesFrom ?c . ?r owl:onProperty ?p"
_ALL = "?r owl:allValuesFrom ?c . ?r owl:onProperty ?p"
_VALUE = "?r owl:hasValue ?v . ?r owl:onProperty ?p"
_QUALIFIED = "?r owl:onProperty ?p . ?r owl:onClass ?c"
_NAMED_VALUE = "?x owl:sameAs ?v . ?v within rdfs:Literal"
_OTHER_NAMED_VALUE = "?y owl:sameAs ?w . ?w within rdfs:Literal"
_TWO_VALUES = "?x ?p ?y . ?y within rdfs:Literal . ?x ?p ?z . ?y differs ?z"
_ON_DATA = "?r owl:onProperty ?p . ?r owl:onDataRange ?c"
_DENIAL = "?n owl:sourceIndividual ?x . ?n owl:assertionProperty ?p"


def _compared(kind: str, second_filler: str, second_property: str) -> str:
    first = f"?r owl:{kind} ?c . ?r owl:onProperty ?p"
    return f"{first} . ?s owl:{kind} {second_filler} . ?s owl:onProperty {second_property}"


INFERENCES = [
    ("eq-sym", "| ?x owl:sameAs ?y | ?y owl:sameAs ?x"),
    ("eq-diff-sym", "| ?x owl:differentFrom ?y | ?y owl:differentFrom ?x"),  # sound, though not in the tables
    ("eq-rep-s", "| ?s owl:sameAs ?t . ?s ?p ?o | ?t ?p ?o"),  # with eq-rep-o, this covers eq-trans
    ("eq-rep-p", "| ?p owl:sameAs ?q . ?s ?p ?o | ?s ?q ?o"),
    ("eq-rep-o", "| ?o owl:sameAs ?t . ?s ?p ?o | ?s ?p ?t"),
    ("day-of", "om:day om:dayOf ?p | ?x ?p ?v . ?v on-day ?d | ?x om:day ?d"),  # our own: OWL cannot compute a value
    ("prp-dom", "?p rdfs:domain ?c | ?x ?p ?y | ?x a ?c"),
    ("prp-rng", "?p rdfs:range ?c | ?x ?p ?y | ?y a ?c"),
    ("prp-fp", "?p a owl:FunctionalProperty | ?x ?p ?y . ?x ?p ?z | ?y owl:sameAs ?z"),
    ("prp-ifp", "?p a owl:InverseFunctionalProperty | ?x ?p ?z . ?y ?p ?z | ?x owl:sameAs ?y"),
    ("prp-symp", "?p a owl:SymmetricProperty | ?x ?p ?y | ?y ?p ?x"),
    ("prp-trp", "?p a owl:TransitiveProperty | ?x ?p ?y . ?y ?p ?z | ?x ?p ?z"),
    ("prp-spo1", "?p rdfs:subPropertyOf ?q | ?x ?p ?y | ?x ?q ?y"),  # with scm-eqp1, this covers prp-eqp
    ("prp-inv1", "?p owl:inverseOf ?q | ?x ?p ?y | ?y ?q ?x"),
    ("prp-inv2", "?p owl:inverseOf ?q | ?x ?q ?y | ?y ?p ?x"),
    ("cls-svf1", f"{_SOME} | ?x ?p ?y . ?y a ?c | ?x a ?r"),
    ("cls-avf", f"{_ALL} | ?x a ?r . ?x ?p ?y | ?y a ?c"),
    ("cls-hv1", f"{_VALUE} | ?x a ?r | ?x ?p ?v"),
    ("cls-hv2", f"{_VALUE} . ?v equals ?w | ?x ?p ?w | ?x a ?r"),
    ("cls-maxc2", "?r owl:maxCardinality 1 . ?r owl:onProperty ?p | ?x a ?r . ?x ?p ?y . ?x ?p ?z | ?y owl:sameAs ?z"),
    (
        "cls-maxqc3",
        f"?r owl:maxQualifiedCardinality 1 . {_QUALIFIED}"
        " | ?x a ?r . ?x ?p ?y . ?y a ?c . ?x ?p ?z . ?z a ?c | ?y owl:sameAs ?z",
    ),
    ("cax-sco", "?c rdfs:subClassOf ?d | ?x a ?c | ?x a ?d"),  # with scm-eqc1, this covers cax-eqc
    ("dt-eq", f"| {_NAMED_VALUE} . ?v equals ?w . ?y owl:sameAs ?w | ?x owl:sameAs ?y"),
    ("dt-diff", f"| {_NAMED_VALUE} . {_OTHER_NAMED_VALUE} . ?v differs ?w | ?x owl:differentFrom ?y"),
    ("scm-cls", "| ?c a owl:Class | ?c rdfs:subClassOf owl:Thing . owl:Nothing rdfs:subClassOf ?c"),
    ("scm-sco", "| ?c rdfs:subClassOf ?d . ?d rdfs:subClassOf ?e | ?c rdfs:subClassOf ?e"),
    ("scm-eqc1", "| ?c owl:equivalentClass ?d | ?c rdfs:subClassOf ?d . ?d rdfs:subClassOf ?c"),
    ("scm-eqc2", "| ?c rdfs:subClassOf ?d . ?d rdfs:subClassOf ?c | ?c owl:equivalentClass ?d"),
    ("scm-cls", "| ?c owl:sameAs ?d . ?c a owl:Class | ?c owl:equivalentClass ?d"),
    ("scm-spo", "| ?p rdfs:subPropertyOf ?q . ?q rdfs:subPropertyOf ?r | ?p rdfs:subPropertyOf ?r"),
    ("scm-eqp1", "| ?p owl:equivalentProperty ?q | ?p rdfs:subPropertyOf ?q . ?q rdfs:subPropertyOf ?p"),
    ("scm-eqp2", "| ?p rdfs:subPropertyOf ?q . ?q rdfs:subPropertyOf ?p | ?p owl:equivalentProperty ?q"),
    ("scm-op", "| ?p owl:sameAs ?q . ?p a owl:ObjectProperty | ?p owl:equivalentProperty ?q"),
    ("scm-dp", "| ?p owl:sameAs ?q . ?p a owl:DatatypeProperty | ?p owl:equivalentProperty ?q"),
    ("scm-dom1", "| ?p rdfs:domain ?c . ?c rdfs:subClassOf ?d | ?p rdfs:domain ?d"),
    ("scm-dom2", "| ?q rdfs:domain ?c . ?p rdfs:subPropertyOf ?q | ?p rdfs:domain ?c"),
    ("scm-rng1", "| ?p rdfs:range ?c . ?c rdfs:subClassOf ?d | ?p rdfs:range ?d"),
    ("scm-rng2", "| ?q rdfs:range ?c . ?p rdfs:subPropertyOf ?q | ?p rdfs:range ?c"),
    ("scm-hv", f"| {_compared('hasValue', '?c', '?q')} . ?p rdfs:subPropertyOf ?q | ?r rdfs:subClassOf ?s"),
    ("scm-hv", f"| {_compared('hasValue', '?c', '?p')} | ?r rdfs:subClassOf ?s"),
    ("scm-svf1", f"| {_compared('someValuesFrom', '?d', '?p')} . ?c rdfs:subClassOf ?d | ?r rdfs:subClassOf ?s"),
    ("scm-svf1", f"| {_compared('someValuesFrom', '?c', '?p')} | ?r rdfs:subClassOf ?s"),
    ("scm-svf2", f"| {_compared('someValuesFrom', '?c', '?q')} . ?p rdfs:subPropertyOf ?q | ?r rdfs:subClassOf ?s"),
    ("scm-avf1", f"| {_compared('allValuesFrom', '?d', '?p')} . ?c rdfs:subClassOf ?d | ?r rdfs:subClassOf ?s"),
    ("scm-avf1", f"| {_compared('allValuesFrom', '?c', '?p')} | ?r rdfs:subClassOf ?s"),
    ("scm-avf2", f"| {_compared('allValuesFrom', '?c', '?q')} . ?p rdfs:subPropertyOf ?q | ?s rdfs:subClassOf ?r"),
]

CONTRADICTIONS = [
    ("eq-diff1", "| ?x owl:differentFrom ?x | false"),  # eq-rep turns `x sameAs y` and `x differentFrom y` into this
    ("prp-irp", "?p a owl:IrreflexiveProperty | ?x ?p ?x | false"),
    ("prp-asyp", "?p a owl:AsymmetricProperty | ?x ?p ?y . ?y ?p ?x | false"),
    ("prp-pdw", "?p owl:propertyDisjointWith ?q | ?x ?p ?y . ?x ?q ?y | false"),
    ("prp-npa1", f"{_DENIAL} . ?n owl:targetIndividual ?y | ?x ?p ?y | false"),
    ("prp-npa2", f"{_DENIAL} . ?n owl:targetValue ?v . ?v equals ?y | ?x ?p ?y | false"),
    ("cls-nothing2", "| ?x a owl:Nothing | false"),
    ("cls-com", "?c owl:complementOf ?d | ?x a ?c . ?x a ?d | false"),
    ("cls-maxc1", "?r owl:maxCardinality 0 . ?r owl:onProperty ?p | ?x a ?r . ?x ?p ?y | false"),
    ("cls-maxqc1", f"?r owl:maxQualifiedCardinality 0 . {_QUALIFIED} | ?x a ?r . ?x ?p ?y . ?y a ?c | false"),
    ("cax-dw", "?c owl:disjointWith ?d | ?x a ?c . ?x a ?d | false"),
    ("cls-maxqc1", f"?r owl:maxQualifiedCardinality 0 . {_ON_DATA} | ?x a ?r . ?x ?p ?y . ?y a ?c | false"),
    ("dt-diff", f"?p a owl:FunctionalProperty | {_TWO_VALUES} | false"),
    ("dt-diff", f"?r owl:maxCardinality 1 . ?r owl:onProperty ?p | ?x a ?r . {_TWO_VALUES} | false"),
    ("dt-diff", f"?r owl:maxQualifiedCardinality 1 . {_ON_DATA} | ?x a ?r . {_TWO_VALUES} . ?y a ?c . ?z a ?c | false"),
    ("dt-not-type", "?p rdfs:range ?c | ?x ?p ?y . ?y outside ?c | false"),
    ("dt-not-type", f"{_ALL} | ?x a ?r . ?x ?p ?y . ?y outside ?c | false"),
    ("dt-not-type", f"| {_NAMED_VALUE} . ?x a ?c . ?v outside ?c | false"),
]

# Rules over a list, which their axioms call `?list`. Each is given its members, and yields `body | head`.
ListTemplate = Callable[[list[str]], Iterator[str]]


def _chain(properties: list[str]) -> Iterator[str]:
    links = " . ".join(f"?x{step} {link} ?x{step + 1}" for step, link in enumerate(properties))
    yield f"{links} | ?x0 ?p ?x{len(properties)}"


def _key(properties: list[str]) -> Iterator[str]:
    shared = " . ".join(f"?x {key} ?v{n} . ?v{n} equals ?w{n} . ?y {key} ?w{n}" for n, key in enumerate(properties))
    yield f"?x a ?c . ?y a ?c . {shared} | ?x owl:sameAs ?y"


def _intersection(classes: list[str]) -> Iterator[str]:
    yield " . ".join(f"?x a {member}" for member in classes) + " | ?x a ?c"


def _each(template: str) -> ListTemplate:
    return lambda members: map(template.format, members)


LIST_INFERENCES: list[tuple[str, str, ListTemplate]] = [
    ("prp-spo2", "?p owl:propertyChainAxiom ?list", _chain),
    ("prp-key", "?c owl:hasKey ?list", _key),
    ("cls-int1", "?c owl:intersectionOf ?list", _intersection),
    ("scm-int", "?c owl:intersectionOf ?list", _each("| ?c rdfs:subClassOf {}")),  # with cax-sco, this covers cls-int2
    ("scm-uni", "?c owl:unionOf ?list", _each("| {} rdfs:subClassOf ?c")),  # with cax-sco, this covers cls-uni
    ("cls-oo", "?c owl:oneOf ?list", _each("| {} a ?c")),
]

# For each two members of the list.
PAIRWISE_CONTRADICTIONS = [
    ("prp-adp", "?n a owl:AllDisjointProperties . ?n owl:members ?list", "?x ?first ?y . ?x ?second ?y | false"),
    ("cax-adc", "?n a owl:AllDisjointClasses . ?n owl:members ?list", "?x a ?first . ?x a ?second | false"),
]
