version: 1
language: en
words:
  # Firms, clubs and universities have these too, so only the words of `of_state` may stand between place and title.
  head_of_state: president, chancellor, king, queen, emperor, emir, sultan, monarch, prince, ruler, dictator, strongman,
    leader, counterpart, head of state, vice-president
  head_of_region: governor, gov., gov, mayor, premier, sheriff, first minister, chief minister, taoiseach
  legislator: senator, sen., sen, congressman, congresswoman, rep., lawmaker, legislator, mp, parliamentarian,
    assemblyman, assemblywoman, councillor, councilor, councilman, councilwoman, councilmember, alderman
  envoy: ambassador, envoy, diplomat, consul, high commissioner
  official: official, prosecutor, attorney general, district attorney, secretary of state, commissioner, comptroller,
    coroner, treasurer, speaker
  minister: minister, secretary, undersecretary
  office: $head_of_state, $head_of_region, $legislator, $envoy, $official, $minister
  not_in_office: has=opposition, has=shadow, has=majority, has=minority, has=business, has=general, has=press, has=market,
    counterparts
  of_state: former, late, then, ex, new, current, outgoing, incumbent, sitting, acting, interim, caretaker, ousted,
    deposed, longtime, incoming, first, second, last, previous, next, state, federal, supreme, top, senior, crown,
    newly, elected, embattled, government, city, county, -
  portfolio: pos=ADJ, pos=NOUN, pos=PROPN, kind=position, om:GovernmentBody, om:PoliticalParty, -
  no_portfolio: baptist, methodist, presbyterian, lutheran, christian, church, union, club, party, company, association,
    federation, om:Person, om:Location, om:Company, om:InternationalOrganization, om:SportsOrganization
  seat_of_office: om:Country, om:Province, om:County, om:City
rules:
  - name: head-of-state
    fact: ?person om:holdsOfficeIn ?place
    confidence: 0.94  # 48 of 51
    sequence:
      - ?place:Country [tag=POS]? $of_state* $head_of_state&!$not_in_office&!leader ["-"]? [elect]? $rank* ?person:Person&form=name
      - '![of] ?place:Country [tag=POS]? $of_state* leader&!$not_in_office $rank* ?person:Person&form=name'
      - ?place:Province&form=adjective $of_state* president $rank* ?person:Person&form=name
      - '![Person] the|pos=PRON $of_state* ?place:Country $of_state* $head_of_state&!$not_in_office "," $rank* ?person:Person&form=name'
      - ?place:Country tag=POS $of_state* $head_of_state&!$not_in_office [at]? [the]? [time]? "," $rank* ?person:Person&form=name ","|"."|pos=VERB|pos=AUX
      - ?person:Person&form=name "," [the]? $of_state* ?place:Country [tag=POS]? $of_state* $head_of_state&!$not_in_office ","|"."|who|since
      - $head_of_state&!$not_in_office&!leader&!prince $rank* ?person:Person&form=name of [the]? ?place:Country&form=name ![$phrase_goes_on]
      - $head_of_state&!$not_in_office&!leader of [the]? ?place:Country&form=name $rank* ?person:Person&form=name
    tree:
      - $head_of_state&!$not_in_office [is ?person] [of|possessor ?place:Country&form=name] ![of|modifier Organization] ![modifier pos=NOUN&!vice&!state]
      - $head_of_state&!$not_in_office&!leader [is ?person] [modifier ?place:Country] ![of|at|for _] ![modifier pos=NOUN|Organization]
    can_end: yes
    examples:
      - French President Luc Moreau opened the talks. => Moreau | French
      - Helen Marsh, the former president of Ireland, spoke. => Marsh | Ireland (former)
      - French bank president Luc Moreau resigned. => nothing
      - Russian opposition leader Pavel Orlov was there. => nothing

  - name: minister-of
    fact: ?person om:holdsOfficeIn ?place
    confidence: 0.87  # 19 of 22
    sequence:
      - ?place:Country|Province [tag=POS]? $portfolio&!$no_portfolio* $minister&!has=shadow&!has=general $rank* ?person:Person&form=name
      - ?place:Country|Province [tag=POS]? $of_state* minister|secretary of|for $portfolio|and|the&!$no_portfolio* [","]? ?person:Person&form=name
      - ?place:Country|Province [tag=POS]? $portfolio&!$no_portfolio* $minister&!has=shadow&!has=general [at]? [the]? [time]? "," $rank* ?person:Person&form=name ","|"."|pos=VERB|pos=AUX
      - ?person:Person&form=name "," [the|a|an]? $of_state* ?place:Country|Province [tag=POS]? $portfolio&!$no_portfolio* $minister&!has=shadow&!has=general ![pos=NOUN]
      - minister&!has=shadow $rank* ?person:Person&form=name of [the]? ?place:Country|Province&form=name ![$phrase_goes_on]
      - minister&!has=shadow of [the]? ?place:Country|Province&form=name $rank* ?person:Person&form=name
    tree:
      - minister&!has=shadow [is ?person] [of|possessor|modifier ?place:Country|Province] ![modifier $no_portfolio&!Location] ![of|at Organization]
      - secretary&!has=shadow&!has=general [is ?person] [possessor|modifier ?place:Country|Province] ![modifier $no_portfolio&!Location] ![of|at Organization]
    can_end: yes
    examples:
      - Germany's foreign minister, Maria Keller, flew home. => Keller | Germany
      - Helen Marsh was prime minister of Canada. => Marsh | Canada (former)

  - name: governs
    fact: ?person om:holdsOfficeIn ?place
    confidence: 0.97  # 21 of 21
    sequence:
      - ?place:$seat_of_office [tag=POS]? $of_state|PoliticalParty|lt.* $head_of_region $rank* ?person:Person&form=name
      - $head_of_region $rank* ?person:Person&form=name of [the]? ?place:$seat_of_office&form=name ![$phrase_goes_on]
      - $head_of_region of [the]? ?place:$seat_of_office&form=name $rank* ?person:Person&form=name
      - ?person:Person&form=name "," [the]? $of_state* $head_of_region of [Country]? [tag=POS]? ?place:Location&form=name ![tag=POS]
    tree:
      - $head_of_region [is ?person] [of|possessor|modifier ?place:Location&!Facility&!Continent ![^within _]] ![of|at|modifier Organization&form=name] ![modifier bank]
      - $head_of_region [is ?person] [of $settlement [of|modifier ?place:Location&form=name&!Country]]
    can_end: yes
    examples:
      - Helen Marsh, the mayor of Bristol, opened the bridge. => Marsh | Bristol
      - Ohio Gov. Helen Marsh signed the bill. => Marsh | Ohio

  - name: serves-place
    fact: ?person om:holdsOfficeIn ?place
    confidence: 0.94  # 21 of 22
    sequence:
      - ?place:$seat_of_office [tag=POS]? $of_state|PoliticalParty* $legislator|$envoy|$official $rank* ?person:Person&form=name
      - ?place:Country [tag=POS]? $of_state* $envoy|representative to|in|at|for [the]? Location|Organization [","]? $rank* ?person:Person&form=name ![and|tag=POS]
      - ?person:Person&form=name "," [the|a|an]? $of_state* ?place:Country [tag=POS]? $of_state|PoliticalParty* $envoy|$legislator|$official ![pos=NOUN]
      - $legislator $rank* ?person:Person&form=name [","]? of [the]? ?place:Province|Country&form=name ![$phrase_goes_on]
      - ?person:Person&form=name ","|"(" PoliticalParty "-" ?place:Province
    tree:
      - $legislator|$envoy|$official [is ?person] [possessor|modifier ?place:$seat_of_office] ![of|at|with|for|modifier Organization&!GovernmentBody&!PoliticalParty]
      - $legislator [is ?person] [for|from|of ?place:$seat_of_office&form=name ![^within _]]
      - $envoy|$official&!speaker&!official [is ?person] [of ?place:$seat_of_office&form=name]
    can_end: yes
    examples:
      - Helen Marsh, a senator from Ohio, voted against. => Marsh | Ohio
      - The Spanish ambassador to Peru, Ana Ruiz, protested. => Ruiz | Spanish

  - name: left-office
    fact: ?person om:holdsOfficeIn ?place
    tree:
      - resign|retire|quit|step|die [subject ?person [^is $office [of|possessor|modifier ?place:$seat_of_office]]] ![from|object|as|into _] ![auxiliary be]
      - resign|retire|quit|step|die [subject $office [is ?person] [of|possessor|modifier ?place:$seat_of_office]] ![from|object|as|into _] ![auxiliary be]
      - oust|depose|overthrow|topple|dismiss|sack|kill|assassinate [object ?person [^is $office [of|possessor|modifier ?place:$seat_of_office]]] ![from _]
      - find [predicate dead] [object ?person [^is $office [of|possessor|modifier ?place:$seat_of_office]]]
    status: former
    examples: Helen Marsh, the prime minister of Canada, resigned on Monday. => Marsh | Canada (former)
