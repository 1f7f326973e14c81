version: 1
language: en
event_models: news-events.json  # made by training/event_models.py
words:
  escape: $leak, escape, pour, flow, drain, discharge, release, dump, run, spread, wash, empty, drip, trickle, spew
  leak: leak, spill, seep, gush, ooze
  spill: spill, leak, spillage, leakage
  ground: pos=NOUN, om:Location
  vessel: tank, tanker, container, barrel, drum, bucket, can, bottle, pan, pot, bowl, jar, engine, pipeline, market, storage
  buy: acquire, buy, purchase
  takeover: acquisition, purchase, takeover, buyout
  appoint: appoint, name, elect, hire, promote, pick, choose, select, tap, install, reappoint, recruit, make
  say: $speech-verbs
rules:
  - name: amount-escaped
    event: om:Spill
    tree:
      - $leak|escape [subject|object ?amount [of ?substance]] [into|onto|in|on|across|over ?into:$ground]?
      - $escape [subject|object ?amount [of ?substance]] [into|onto|across|over|down ?into:$ground&!$vessel]
      - run|pour|flow [particle|modifier out] [subject ?amount [of ?substance]] ![into $vessel]
      - $escape [subject|object ?amount [of ?substance [into|onto ?into:$ground&!$vessel]]]
      - $escape [subject|object ?amount [of ?substance] [into|onto ?into:$ground&!$vessel]]
      - $escape [subject|object ?amount [of ?substance]] [from|of _ [into|onto ?into:$ground&!$vessel]]
      - $escape [subject|object ?substance [modifier ?amount]] [into|onto ?into:$ground&!$vessel]
      - $leak [subject|object ?amount [of ?substance:pos=NOUN&!Substance]] [into|onto ?into:$ground]?
      - $leak [subject|object ?amount [of ?substance:pos=NOUN&!Substance [into|onto ?into:$ground]]]
      - send|lose [object ?amount [of ?substance]] [into|onto ?into:$ground&!$vessel]
      - enter|reach|contaminate|pollute [subject ?amount [of ?substance]] [object ?into:$ground&!$vessel]
      - release [subject $spill|rupture|accident|blast] [object ?amount [of ?substance]]
    sequence:
      - ?amount of ?substance [have|be]? [be]? $leak into|onto [the|a|an]? pos=ADJ* ?into:$ground ![pos=NOUN]
    examples:
      - 800 litres of diesel ran out into a stream. => 800 litres | diesel | stream
      - The tanker spilled 2,000 gallons of crude oil. => 2,000 gallons | crude oil

  - name: substance-escaped
    event: om:Spill
    tree:
      - $leak [subject|object ?substance] [into|onto ?into:$ground]?
      - $escape [subject|object ?substance] [into|onto ?into:$ground&!$vessel]
      - $escape [subject|object ?substance] [from _ [into|onto ?into:$ground&!$vessel]]
      - $escape [object ?substance [into|onto ?into:$ground&!$vessel]]
      - $leak [subject|object pos=NOUN [of ?substance]] [into|onto ?into:$ground]?
    examples:
      - Diesel leaked into the river. => Diesel | river
      - No diesel leaked into the river. => diesel | river (negated)

  - name: spill-of
    event: om:Spill
    tree:
      - $spill&pos=NOUN [of ?amount [of ?substance]] [into|onto ?into:$ground]?
      - $spill&pos=NOUN [of ?amount [of ?substance [into|onto ?into:$ground]]]
      - $spill&pos=NOUN [modifier ?amount] [modifier ?substance] [into|onto ?into:$ground]?
    examples: Crews cleaned up a spill of 300 litres of diesel. => 300 litres | diesel

  - name: bought
    event: om:Acquisition
    tree:
      - $buy&!tag=VBG [subject ?buyer] [object ?target] [for ?price]? [in|on ?date:$day]?
      - $buy&!tag=VBG [subject ?buyer] [object ?target [for ?price]]
      - $buy&!tag=VBG [subject ?buyer] [object ?target] [in deal|transaction [modifier|of|for ?price]]
      - $buy&!tag=VBG [subject ?buyer] [object ?target] [in deal|transaction [_ worth|value [_ ?price]]]
      - take|snap [particle over|up] [subject ?buyer:Organization] [object ?target] [for ?price]?
      - sell [object ?target] [to ?buyer] [for ?price]?
      - pay [subject ?buyer] [object ?price] [for ?target]
      - pay|spend [subject ?buyer] [object ?price] [complement|clause $buy [object ?target]]
    examples:
      - Castell Holdings bought Orrin Software for $240 million. => Castell Holdings | Orrin Software | 240 million
      - Castell Holdings agreed to buy Orrin Software. => Castell Holdings | Orrin Software (planned)
      - Castell Holdings denied that it had bought Orrin Software. => it | Orrin Software (negated)

  - name: buying
    event: om:Acquisition
    tree: $buy&tag=VBG [subject ?buyer] [object ?target] [for ?price]? ![auxiliary be]
    examples: Castell Holdings grew by buying Orrin Software. => Castell Holdings | Orrin Software

  - name: being-bought
    event: om:Acquisition
    tree:
      - $buy&tag=VBG [auxiliary be] [subject ?buyer] [object ?target] [for ?price]?
      - $buy [auxiliary being] [subject ?buyer] [object ?target] [for ?price]? [in|on ?date:$day]?
    status: planned
    examples: Castell Holdings is buying Orrin Software. => Castell Holdings | Orrin Software (planned)

  - name: completed-takeover
    event: om:Acquisition
    tree:
      - complete|close|finalise|finalize [subject ?buyer] [object $takeover [of ?target] [modifier|for ?price]?]
      - complete|close|finalise|finalize [subject ?buyer] [object $takeover [of ?target]] [for ?price]
      - $takeover [^after|since|following _] [possessor ?buyer] [of ?target] [modifier|for ?price]?
      - $takeover [^after|since|following _] [possessor|of ?target] [by ?buyer] [modifier|for ?price]?
      - complete|close|finalise|finalize [subject|object $takeover [possessor ?buyer] [of ?target] [modifier|for ?price]?]
      - complete|close|finalise|finalize [subject|object $takeover [possessor|of ?target] [by ?buyer] [modifier|for ?price]?]
    examples: Castell Holdings completed its acquisition of Orrin Software. => Castell Holdings | Orrin Software

  - name: appointed
    event: om:Appointment
    tree:
      - $appoint [subject ?organization] [object ?person] [as|to|predicate|object ?position:$job ![of|at Organization]]
      - $appoint [subject ?organization] [object ?person [as ?position:$job]]
      - $appoint [subject board|director|shareholder [of|possessor ?organization]] [object ?person] [as|to|predicate ?position:$job]
      - $appoint [object ?person] [as|to|predicate|object ?position:$job [of|at|for|possessor|modifier ?organization]? ![modifier best]]
      - $appoint [object ?person] [as|to|predicate|object ?position:$job] [at ?organization]
      - $appoint [object ?person] [to post|role|position [of ?position:$job [of|at ?organization]?]]
      - appoint|hire [subject ?organization] [object ?person]
      - appointment [of ?person] [as ?position:$job [of|at ?organization]?]
      - announce [subject ?organization] [object appointment [of ?person] [as ?position:$job]]
      - announce [subject ?organization] [object appointment [of ?person [as ?position:$job]]]
      - announce [subject ?organization] [object appointment [of ?person]] [as ?position:$job]
      - $appoint [subject ?organization] [object ?position:$job [modifier ?person]]
      - appoint|name|elect [subject ?organization] [object ?person [^is ?position:$job [possessor Organization&form=pronoun]]]
      - promote|elevate [object ?person] [to ?position:$job [of|at ?organization]?]
    examples:
      - Halden Bank has appointed Susan Whitlock as treasurer. => Halden Bank | Whitlock | treasurer
      - Susan Whitlock was named president of Halden Bank. => Halden Bank | Whitlock | president

  - name: took-post
    event: om:Appointment
    tree:
      - join|rejoin [subject ?person] [object ?organization] [as ?position:$job]
      - become [subject ?person] [predicate ?position:$job [of|at|possessor ?organization]]
      - take [particle over] [subject ?person] [as ?position:$job [of|at|possessor ?organization]?]
      - succeed|replace [subject ?person] [object Person] [as ?position:$job [of|at|possessor ?organization]?]
    examples: Susan Whitlock joined Halden Bank as treasurer. => Halden Bank | Whitlock | treasurer
