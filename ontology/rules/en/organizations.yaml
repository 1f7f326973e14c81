version: 1
language: en
words:
  firm: company, firm, corporation, business, group, maker, manufacturer, producer, provider, supplier, retailer, chain,
    bank, lender, insurer, airline, carrier, automaker, carmaker, publisher, label, studio, agency, startup, giant,
    conglomerate, developer, operator, organization, organisation, charity, foundation, institute, tank, consultancy,
    brand, club, team, band, school, college, university, newspaper, daily, broadcaster, station, network, party, utility,
    website, site, platform, union
  premises: has=embassy, has=hospital, has=institute, has=center, has=centre, has=centers, has=university, has=college,
    has=school, has=court, has=museum, has=laboratory
  gathering: meeting, conference, congress, summit, convention, session, assembly, gathering, rally, event, office,
    branch, chapter, store, plant, factory, supporter, member
  head_office: headquarters, headquarter, hq, base, seat
  offshoot: subsidiary, division, unit, arm, affiliate, branch, imprint
  founder: founder, co-founder, cofounder, founders, has=founder, has=co-founder, has=cofounder
  found: found, co-found, cofound, co-founded, cofounded, founded, establish, form, incorporate
  start: start, launch, create, open, set, organize, organise, begin, charter, build
rules:
  - name: headquartered-in
    fact: ?organization om:headquarteredIn ?place
    confidence: 0.95  # 46 of 50
    tree:
      - headquarter|headquartered [object|subject ?organization] [in|at|modifier|near|outside ?place:Location&form=name]
      - $head_office [possessor|modifier|of ?organization] [in|at|modifier ?place:Location&form=name]
      - be|locate|situate|base|remain [subject|object $head_office [possessor|modifier|of ?organization]] [in|at ?place]
      - have|maintain|keep [subject ?organization] [object $head_office [in|at ?place]]
      - have|maintain|keep [subject ?organization] [object $head_office] [in|at ?place]
      - _ [with $head_office [in|at ?place]] [subject|object ?organization]
      - ?organization [with $head_office [in|at ?place]]
      - office [modifier head|main|corporate] [possessor|of ?organization] [in ?place]
      - be|locate [subject|object office [modifier head|main|corporate] [possessor|of ?organization]] [in ?place]
      - have [subject ?organization] [object office [modifier head|main|corporate] [in ?place]]
    sequence:
      - headquartered in [the]? ?place [","]? [Location]? "," ?organization pos=VERB|pos=AUX|"("
      - headquartered in Location "," ?place "," ?organization pos=VERB|pos=AUX|"("
      - ?organization tag=POS ?place:Location&form=name [","]? [Location]? [","]? headquarters
    can_end: yes
    examples:
      - Veltro Motors is headquartered in Turin. => Veltro Motors | Turin
      - Veltro Motors has its headquarters in Turin. => Veltro Motors | Turin
      - Veltro Motors is no longer headquartered in Turin. => Veltro Motors | Turin (former)

  - name: moved-headquarters
    fact: ?organization om:headquarteredIn ?place
    tree:
      - move|relocate [subject ?organization] [object $head_office] [to ?place]
      - move|relocate [subject ?organization] [object $head_office [to ?place]]
    can_end: yes
    examples: Veltro Motors moved its headquarters to Milan. => Veltro Motors | Milan

  - name: based-in
    fact: ?organization om:basedIn ?place
    confidence: 0.88  # 24 of 30
    tree:
      - base [object ?organization] [in|at|out|of|modifier ?place:Location&form=name]
      - base [object ?organization] [in|at _ [in|of ?place:Location&form=name]]
    sequence:
      - ?place ["-"|"–"]? based pos=ADJ|pos=NOUN|","|"-"* ?organization:Organization&form=name ![tag=POS]
      - ?place "," Location "-"|"–" based pos=ADJ|pos=NOUN|","|"-"* ?organization:Organization&form=name ![tag=POS]
      - ?organization ","|be a|an|the pos=ADJ|pos=NOUN|","|"-"|Location* ?place ["-"|"–"]? based
      - ?organization ","|be a|an|the pos=ADJ* ?place "," Location ["-"|"–"]? based
      - ?organization [","]? based in [the]? ?place
      - ?organization [","]? based in Location "," ?place:Province|Country
    can_end: yes
    examples:
      - The Chicago-based Tarrow Group raised its forecast. => Tarrow Group | Chicago
      - Tarrow Group, a software company based in Chicago, grew. => Tarrow Group | Chicago
      - If Tarrow Group were based in Zurich, it would pay less. => Tarrow Group | Zurich (hedged)

  - name: located-in
    fact: ?organization om:basedIn ?place
    confidence: 0.91  # 22 of 26
    tree:
      - locate|situate [object ?organization] [in|at ?place]
      - $firm [is ?organization] [in|from ?place:Location&form=name] ![modifier tag=JJS|leading|first|only|top]
      - be [subject ?place:City] [predicate home [to ?organization]]
    can_end: yes
    examples: Tarrow Group is located in Chicago. => Tarrow Group | Chicago

  - name: organization-in
    fact: ?organization om:basedIn ?place
    confidence: 0.90  # 50 of 58
    tree: ?organization:Organization&form=name&!InternationalOrganization [in ?place:Location&form=name] ![^subject|object|from|against|to|for|on _] ![^of $gathering]
    sequence:
      - '![$gathering] at|of|with [the]? ?organization:Organization&form=name&!InternationalOrganization in [pos=ADJ]? ?place:Location&form=name&!Country ![$phrase_goes_on]'
      - ?organization:Organization&$premises&form=name in [pos=ADJ]? ?place:City&form=name ![$phrase_goes_on]
    examples: Priya Raman teaches at Durham University in England. => Durham University | England

  - name: organization-of
    fact: ?organization om:basedIn ?place
    confidence: 0.78  # 24 of 34
    sequence:
      - ?organization:Organization&form=name [","]? of ?place:Location&form=name ![$phrase_goes_on]
      - ?place:Location&form=name tag=POS pos=ADJ|pos=NOUN|"-"* ?organization:Organization&form=name ![$phrase_goes_on|pos=PROPN]
    examples: Japan's Tarrow Corp. raised its forecast. => Tarrow | Japan

  - name: organization-address
    fact: ?organization om:basedIn ?place
    confidence: 0.94  # 2 of 2
    sequence:
      - '![Location|","] ?organization:Organization&form=name "," ?place:City "," Province|Country'
      - ?organization:Organization&form=name ","|of City "," ?place:Province|Country
    examples: Orders go to Tarrow Corp., Dayton, Ohio. => Tarrow | Dayton

  - name: national-firm
    fact: ?organization om:basedIn ?place
    confidence: 0.92  # 28 of 32
    tree: $firm [is ?organization:Organization&form=name] [modifier ?place]
    examples: The Swedish carmaker Veltro Motors cut jobs. => Veltro Motors | Swedish

  - name: subsidiary-of
    fact: ?part om:subsidiaryOf ?whole
    confidence: 0.96  # 84 of 89
    tree:
      - $offshoot [is ?part] [of|possessor|modifier ?whole]
      - company|firm|business|bank [modifier $offshoot|daughter] [is ?part] [of|possessor ?whole]
      - $offshoot [is ?part] [of $firm|$department ![is _] [modifier ?whole]]
      - part [is ?part:Company] [of ?whole:Company]
      - belong [subject ?part:Company] [to ?whole:Company]
      - parent|owner [is ?whole] [of|to|for|possessor|modifier ?part]
      - company|firm|group|corporation|organization [modifier parent|holding] [is ?whole] [of|to|for|possessor|modifier ?part]
      - own [subject ?whole] [object ?part] ![modifier partly|partially|part|jointly|kind=quantity]
      - operate|work|function|exist|$found [subject|object ?part] [as $offshoot [of ?whole]]
    sequence:
      - ?part be|become a|an|the pos=ADJ|pos=ADV|pos=NOUN|pos=NUM|tag=VBN|"-"|kind=quantity* $offshoot [company]? of [the]? ?whole
      - ?whole "-" owned pos=ADJ|pos=NOUN* ?part:Organization&form=name
      - ?whole [tag=POS]? $offshoot [","]? ?part:Organization&form=name
      - ?part [tag=POS]? parent [company|firm]? [","|be]? ?whole:Organization&form=name
      - ?part ","|"(" a|an|the pos=ADJ|pos=ADV|pos=NOUN|tag=VBN|"-"* $offshoot of [the]? ?whole
    can_end: yes
    examples:
      - Veltro Motors is a subsidiary of Castell Holdings. => Veltro Motors | Castell Holdings
      - Castell Holdings, which owns Veltro Motors, made a loss. => Veltro Motors | Castell Holdings
      - Veltro Motors, formerly a unit of Castell Holdings, made a loss. => Veltro Motors | Castell Holdings (former)

  - name: bought-by
    fact: ?part om:subsidiaryOf ?whole
    confidence: 0.72  # 6 of 12
    tree: acquire|buy|purchase&!tag=VBG [subject ?whole] [object ?part:Organization&form=name] ![auxiliary being]
    can_end: yes
    examples: Orrin Software was acquired by Castell Holdings. => Orrin Software | Castell Holdings

  - name: takeover-completed
    fact: ?part om:subsidiaryOf ?whole
    tree: complete|close|finalise|finalize [subject ?whole] [object acquisition|takeover|buyout [of ?part:Organization&form=name]]
    examples: Castell Holdings completed its takeover of Orrin Software. => Orrin Software | Castell Holdings

  - name: founded-by
    fact: ?organization om:foundedBy ?founder
    confidence: 0.84  # 48 of 63
    tree:
      - $found&!find [subject ?founder:Person] [object ?organization]
      - $found&!find [subject Person] [with|alongside ?founder:Person] [object ?organization]
      - $found&!find [subject Person] [object ?organization [with|alongside ?founder:Person]]
      - $found&!find [subject ?founder:Organization&form=name] [object ?organization] [auxiliary be]
    examples:
      - Brightwell Foods was founded by Anna Lindqvist and Peter Moss. => Brightwell Foods | Peter Moss
      - Anna Lindqvist, who co-founded Brightwell Foods, has retired. => Brightwell Foods | Lindqvist

  - name: started-by
    fact: ?organization om:foundedBy ?founder
    confidence: 0.90  # 10 of 12
    tree:
      - start|launch|create|open [subject ?founder:Person] [object ?organization]
      - set [particle up] [subject ?founder:Person] [object ?organization]
    examples: Anna Lindqvist set up Brightwell Foods in her kitchen. => Brightwell Foods | Lindqvist

  - name: founder-of
    fact: ?organization om:foundedBy ?founder
    confidence: 0.92  # 42 of 48
    tree:
      - $founder [is ?founder:Person] [of|possessor|modifier ?organization]
      - $founder [is ?founder:Person] [at ?organization] ![of Organization]
      - member|partner|father|chair|chairman|president [modifier founding|found|founder] [is ?founder:Person] [of|possessor ?organization]
      - $founder [is ?founder:Person] [of $firm ![is _] [modifier ?organization]]
    sequence:
      - ?organization [tag=POS]? [co]? ["-"]? $founder [","]? ?founder:Person&form=name
      - ?organization [tag=POS]? [co]? ["-"]? $founder and|"&" [former|then]? $job [","]? ?founder:Person&form=name
      - ?founder:Person ","|be [a|the]? $job|","|and|"&"|"/"|co|"-"* $founder $job|","|and|"&"|"/"|pos=ADJ* of|at [the]? ?organization ![$phrase_goes_on]
    examples: Brightwell Foods founder Anna Lindqvist spoke first. => Brightwell Foods | Lindqvist

  - name: founded-in
    fact: ?organization om:foundingDate ?date
    confidence: 0.93  # 100 of 113
    tree:
      - $found&!find [object ?organization] [in|on|modifier ?date:$day]
      - $found&!find [object ?organization] [in|at|by|as _ [in|on ?date:$day]]
      - $found&!find [object ?organization [in|on ?date:$day]]
      - founding|inception|establishment|foundation|formation|creation [possessor|of ?organization] [in|on ?date:$day]
    sequence:
      - ?organization [","|"("]? founded|established [in|on]? ?date:$day
      - founded|established&at=start in|on ?date:$day !Organization* "," ?organization pos=VERB|pos=AUX|"("
    examples: Brightwell Foods was founded in 1987. => Brightwell Foods | 1987

  - name: started-in
    fact: ?organization om:foundingDate ?date
    confidence: 0.89  # 19 of 23
    tree:
      - $start [object ?organization] [in|on ?date:$day]
      - start|begin|open|launch [subject ?organization] [in|on ?date:$day] ![object|complement !operation&!door&!business]
    examples: Anna Lindqvist started Brightwell Foods in 1987. => Brightwell Foods | 1987
