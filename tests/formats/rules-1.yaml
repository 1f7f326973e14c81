version: 1
language: en
cues:
  hedge: conceivably
words:
  advise: advise, counsel
  guide: $advise, coach
rules:
  - name: advises
    fact: ?person om:worksFor ?employer
    confidence: 0.7
    tree: $guide&pos=VERB [subject ?person] [object ?employer:Organization&!PoliticalParty] ![against _]
    sequence: ?person "," [an]? pos=ADJ* adviser to ... ?employer ![tag=POS]
    can_end: yes
    examples:
      - Maria Keller advises Halden Bank. => Keller | Halden Bank
      - Maria Keller advised Halden Bank. => Keller | Halden Bank (former)
      - Maria Keller conceivably advises Halden Bank. => Keller | Halden Bank (hedged)
      - Maria Keller, an adviser to Halden Bank, left.
      - text: Maria Keller sued Halden Bank.
        gives: nothing
  - name: eyes
    event: om:Acquisition
    tree: ?target [^object eye [subject ?buyer] [for ?price]?]
    status: planned
    examples:
      - gives: Castell Holdings | Orrin Inc
        conllu: |
          1	Castell	Castell	PROPN	_	_	2	compound	_	NER=B-ORG
          2	Holdings	Holdings	PROPN	_	_	3	nsubj	_	NER=I-ORG
          3	eyes	eye	VERB	_	_	0	root	_	_
          4	Orrin	Orrin	PROPN	_	_	5	compound	_	NER=B-ORG
          5	Inc	Inc	PROPN	_	_	3	obj	_	NER=I-ORG
