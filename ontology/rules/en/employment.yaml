version: 1
language: en
words:
  boss: chief executive, chief executive officer, ceo, ceos, c.e.o., co-ceo, has=ceo
  job: kind=position, $boss, spokesman, spokeswoman, spokesperson, analyst, economist, strategist, director, president,
    chairman, chairwoman, chairperson, chair, manager, professor, lecturer, instructor, teacher, editor, head, chief,
    boss, officer, executive, secretary, researcher, scientist, engineer, designer, developer, architect, lawyer,
    attorney, counsel, partner, associate, consultant, adviser, advisor, aide, assistant, official, employee, worker,
    staffer, agent, reporter, correspondent, columnist, writer, journalist, anchor, anchorman, host, presenter,
    commentator, contributor, producer, photographer, critic, coach, captain, player, striker, midfielder, defender,
    goalkeeper, winger, forward, quarterback, pitcher, linebacker, receiver, guard, driver, pilot, fellow, curator,
    dean, principal, provost, chancellor, rector, trustee, treasurer, commissioner, administrator, coordinator,
    supervisor, superintendent, inspector, investigator, detective, sergeant, commander, general, admiral, judge,
    justice, minister, governor, representative, leader, lead, specialist, expert, physician, doctor, surgeon, nurse,
    pastor, trader, broker, banker, vp, cto, cfo, coo, cio, cmo, publisher, meteorologist, biologist, psychologist,
    historian, ecologist, entomologist, physiologist, anthropologist, archaeologist, sociologist, epidemiologist,
    virologist, cardiologist, pediatrician, psychiatrist, scholar, technician, planner, auditor, clerk, registrar,
    lobbyist, negotiator, organizer, salesman, soldier, firefighter, programmer, animator, mathematician, physicist, chemist, astronomer, astronaut, geologist, forecaster, librarian, intern
  outsider: founder, co-founder, cofounder, student, graduate, alumnus, alumna, patient, visitor, guest, customer,
    client, fan, supporter, critic, opponent, rival, candidate, nominee, hopeful, investor, shareholder, owner, member,
    user, winner, author, target, ambassador, envoy, activist, resident, suspect, victim, donor, legend, protester
  visitor: shopper, diner, inmate, prisoner, detainee, pupil, regular, passenger, attendee, participant, speaker, parent,
    volunteer, worshipper, parishioner, tenant, traveller, traveler, man, woman, boy, girl, grader, major, favorite,
    favourite, figure, name, success, hit, star, hero, problem, friend
  department: board, department, division, unit, office, team, staff, faculty, committee, branch, group, arm, center,
    centre, lab, laboratory, program, programme, school, bureau, desk, council, commission, panel, subsidiary, chapter,
    business, operation, service, section, institute, subcommittee
  party_role: member, politician, statesman, figure, chief, head, co-founder, organizer, organiser, leader, candidate, nominee, mp, mep, senator, lawmaker, legislator, congressman,
    congresswoman, representative, councillor, councilor, deputy, chairman, chair, chairwoman, president, secretary,
    whip, activist, governor, mayor, minister, spokesman, spokeswoman, spokesperson, peer, backbencher, founder,
    sen., rep., gov., speaker, chancellor, premier
  # A name before one of these may be what they watch: "White House correspondent", "an Acme analyst at Halden Bank".
  watcher: reporter, correspondent, columnist, writer, journalist, commentator, blogger, expert, historian, specialist,
    watcher, critic
  outlet: om:NewsOrganization, standing=recognised
  player: player, coach, manager, captain, skipper, striker, attacker, forward, winger, midfielder, playmaker, defender,
    fullback, back, goalkeeper, keeper, goalie, quarterback, linebacker, receiver, cornerback, safety, end, tackle, guard,
    center, centre, pitcher, catcher, outfielder, shortstop, baseman, batsman, bowler, rookie, star, veteran, teammate,
    youngster, substitute, signing
  board: board, committee, council, commission, panel, subcommittee
  joined_as_member: has=union, has=association, has=society, has=senate, has=congress, has=parliament, has=assembly,
    has=movement, has=alliance, has=church, has=guild, has=academy
  phrase_goes_on: tag=POS, pos=NOUN, pos=ADJ, tag=HYPH  # after a name, these show that it only modifies something else
  rank: lt., capt., sgt., col., gen., maj., cmdr., dr., mr., mrs., ms., prof., rev., sir, dame, lt, capt, sgt, col, gen, maj, cmdr, .
  before_firm: pos=ADJ, pos=NOUN, -, om:Location, tag=VBN, tag=VBG
  before_title: pos=ADJ, pos=NOUN, -, tag=POS, kind=position
rules:
  - name: works-for
    fact: ?person om:worksFor ?employer
    confidence: 0.92  # 7 of 8
    tree:
      - work [subject ?person] [for|at ?employer]
      - employ [object ?person] [subject|at|with ?employer]
      - work|serve [subject ?person] [as _ [for|at|with ?employer]]
      - work|serve [subject ?person] [as _] [with|in|at ?employer]
      - work|serve [subject ?person] [in|on $department&!$board [of|at|possessor|modifier ?employer]]
      - employer [possessor ?person] [is ?employer]
    can_end: yes
    examples:
      - David Okafor works for Halden Bank. => Okafor | Halden Bank
      - Ingrid Solberg is employed by Tarrow Group. => Solberg | Tarrow Group
      - Ingrid Solberg worked at Halden Bank for ten years. => Solberg | Halden Bank (former)
      - Ingrid Solberg has never worked for Halden Bank. => Solberg | Halden Bank (negated)

  - name: serves-in
    fact: ?person om:worksFor ?employer
    confidence: 0.94  # 10 of 11
    tree:
      - serve|teach|lecture|coach|practice|practise|intern [subject ?person] [in|at|with|on ?employer]
      - play|write|report|drive [subject ?person] [for ?employer]
      - spend [subject ?person] [object year|decade|career|season|month] [at|with ?employer]
      - begin|start|spend [subject ?person] [object career] [at|with ?employer]
      - career|tenure|job|role|position|post|stint [possessor ?person] [at|with ?employer]
      - hold [subject ?person] [object job|role|position|post [at|with ?employer]]
      - hold [subject ?person] [object job|role|position|post] [at|with ?employer]
      - be [subject ?person] [with ?employer]
      - serve [subject ?person] [object ?employer] [as|for _]
      - work [subject ?person] [in ?employer]
      - cover|research|write [subject ?person] [object _] [for ?employer:NewsOrganization]
      - cover|follow|track [subject ?person] [object pos=NOUN [for ?employer]]
      - follow|track [subject ?person] [object pos=NOUN] [for ?employer]
      - assign|attach|second [object ?person] [to ?employer]
    can_end: yes
    examples: Ingrid Solberg teaches at Durham University. => Solberg | Durham University

  - name: leads
    fact: ?person om:worksFor ?employer
    confidence: 0.95  # 4 of 4
    tree:
      - head|chair|run|manage|direct|oversee|command|edit [subject ?person] [object ?employer]
      - lead [subject ?person] [object ?employer] ![to|into|in|past|with _]
      - head|lead|chair|run|manage|direct|oversee [subject ?person] [object pos=NOUN [at|for ?employer]]
      - head|lead|run|manage|direct|oversee|cover|study|research [subject ?person] [object pos=NOUN] [at|for ?employer:Company]
      - head|lead|chair|run|manage|direct|oversee [subject ?person] [object $department [of|possessor ?employer]]
      - head|lead|chair|run [subject ?person] [object $department|$firm [is|modifier ?employer]]
    can_end: yes
    examples: Ingrid Solberg, who heads research at Halden Bank, disagreed. => Solberg | Halden Bank

  - name: joined
    fact: ?person om:worksFor ?employer
    confidence: 0.90  # 3 of 4
    tree:
      - join|rejoin [subject ?person] [object ?employer:Organization&!PoliticalParty&!$joined_as_member]
      - join|rejoin [subject ?person] [object $department [of|at|possessor ?employer]]
      - hire|recruit [object ?person] [subject ?employer]
      - enlist [subject ?person] [in ?employer]
      - sign [subject ?person] [for|with ?employer:SportsOrganization]
    can_end: yes
    examples:
      - Ingrid Solberg joined Halden Bank in 2019. => Solberg | Halden Bank
      - Ingrid Solberg will join Halden Bank in May. => Solberg | Halden Bank (planned)

  - name: left
    fact: ?person om:worksFor ?employer
    confidence: 0.94  # 4 of 4
    tree:
      - leave|quit [subject ?person] [object ?employer:Organization&!EducationalOrganization&!PoliticalParty] ![auxiliary be]
      - resign|retire|step [subject ?person] [from ?employer] ![auxiliary be]
      - fire|sack|dismiss|oust [object ?person] [subject|from ?employer]
      - join [subject ?person] [object Organization] [from ?employer]
      - hire|recruit|poach|sign [subject Organization] [object ?person] [from ?employer:Organization&!EducationalOrganization]
      - hire|recruit|poach|sign [subject Organization] [object ?person [from ?employer:Organization&!EducationalOrganization]]
      - replace|succeed [object ?person] [as $job [of|at|possessor ?employer]]
      - resign|retire|quit|step|die [subject ?person [^is $job [of|at|for|possessor|modifier ?employer]]] ![from|object|as|into _] ![auxiliary be]
      - fire|sack|dismiss|oust|kill|assassinate [object ?person [^is $job [of|at|for|possessor|modifier ?employer]]] ![from _]
    status: former
    examples: Ingrid Solberg resigned from Halden Bank. => Solberg | Halden Bank (former)

  - name: successor
    fact: ?person om:worksFor ?employer
    tree: replace|succeed [subject ?person] [object Person] [as $job [of|at|possessor ?employer]]
    examples: Owen Pratt replaced Ingrid Solberg as chairman of Halden Bank. => Pratt | Halden Bank

  - name: job-at
    fact: ?person om:worksFor ?employer
    confidence: 0.93  # 68 of 75
    tree:
      - $job&!$outsider [is ?person] [at|with ?employer]
      - $job&!$outsider&!fellow [is ?person] [of|for ?employer] ![at Organization]
      - $job&!$outsider [is ?person] [of|for|in pos=NOUN|pos=PROPN|kind=date [at|with|for ?employer]]
      - $job&!$outsider [is ?person] [of|for|in pos=NOUN|pos=PROPN [of|for|in pos=NOUN|pos=PROPN [at ?employer]]]
      - be|become|appoint|name|serve|work|remain [subject|object ?person] [predicate|as $job&!$outsider] [at|with ?employer]
      - $job&!$outsider [is ?person] [of|for|in|at|with|on $department [of|in|possessor|modifier ?employer]]
      - $job&!$outsider [is ?person] [of|for|in|at|with Organization [at ?employer]]
      - $job&!$outsider [is ?person] [at|with|of|for pos=NOUN|pos=PROPN|Facility [possessor ?employer:Organization&form=name]]
      - $job&!$outsider [is ?person] [at|with|of|for $firm ![is _] [modifier ?employer:Organization&form=name]]
    can_end: yes
    examples:
      - Priya Raman, an economist at Halden Bank, expects a cut. => Raman | Halden Bank
      - Priya Raman is the head of research at Halden Bank. => Raman | Halden Bank
      - Priya Raman, a former analyst with Halden Bank, disagreed. => Raman | Halden Bank (former)
      - Priya Raman, a customer of Halden Bank, complained. => nothing

  - name: job-in
    fact: ?person om:worksFor ?employer
    confidence: 0.86  # 5 of 7
    tree:
      - $job&!$outsider [is ?person] [in|from ?employer]
      - $job&!$outsider [is ?person] [of|for pos=NOUN|pos=PROPN [of ?employer]]
    can_end: yes
    examples: Priya Raman, a researcher from Durham University, led the study. => Raman | Durham University

  - name: any-role-at
    fact: ?person om:worksFor ?employer
    confidence: 0.70  # 3 of 6
    tree: pos=NOUN&Number=Sing&!$outsider&!$graduate&!$visitor [is ?person] [at|with ?employer:Organization&form=name]
    can_end: yes
    examples:
      - Priya Raman, a cashier at Halden Bank, saw the robbery. => Raman | Halden Bank
      - Priya Raman, a shopper at Tarrow Stores, saw the robbery. => nothing

  - name: employers-job
    fact: ?person om:worksFor ?employer
    confidence: 0.83  # 62 of 78
    tree:
      - $job&!$outsider [is ?person] [possessor ?employer:Organization&!PoliticalParty] ![of|at Organization]
      - $job&!$outsider&!$watcher&!analyst&!minister [is ?person] [modifier ?employer:Organization&!PoliticalParty] ![of|at Organization]
      - $watcher [is ?person] [modifier ?employer:Organization&$outlet&!GovernmentBody] ![of|at|for|with Organization]
      - analyst [is ?person ![of|at|with|from Organization]] [modifier ?employer] ![of|at|for|with Organization] ![^subject _]
    sequence:
      - ?employer:Organization&!PoliticalParty [Location]? $before_title* $job&!$outsider&!$watcher&!analyst&!minister $rank* ?person:Person&form=name
      - ?employer:Organization&$outlet&!GovernmentBody [Location]? $before_title* $watcher ?person:Person&form=name
      - ?employer:Organization&!PoliticalParty $before_title* analyst ?person:Person&form=name ![of|at|with|from|","]
      - ?employer:Organization&!PoliticalParty $before_title* analyst ?person:Person&form=name "," ![of|at|with|from|who]
      - ?employer:Organization&!PoliticalParty $before_title* analysts ?person:Person&form=name
      - ?employer:GovernmentBody $rank&!"." $rank* ?person:Person&form=name
      - ?employer:Organization&!PoliticalParty $job&!$outsider and pos=NOUN|"-"* pos=NOUN ?person:Person&form=name
      - ?person:Person&form=name "," [a|an|the]? [pos=ADJ]? ?employer:Organization&!PoliticalParty $before_title* $job&!$outsider&!$watcher ","|"."|who
    can_end: yes
    examples:
      - Norvane Systems spokesman David Okafor declined to comment. => Okafor | Norvane Systems
      - David Okafor, Halden Bank's treasurer, resigned. => Okafor | Halden Bank
      - Former Halden Bank chairman David Okafor was there. => Okafor | Halden Bank (former)

  - name: plays-for
    fact: ?person om:worksFor ?employer
    confidence: 0.94  # 2 of 2
    tree: $player [is ?person] [possessor|modifier|of|for|with ?employer:SportsOrganization&form=name]
    sequence:
      - ?employer:SportsOrganization&form=name $before_title* $player ?person:Person&form=name
      - ?employer:SportsOrganization&form=name tag=POS [pos=ADJ]? ?person:Person&form=name
    can_end: yes
    examples: Dortmund keeper Owen Pratt saved twice. => Pratt | Dortmund

  - name: job-after-name
    fact: ?person om:worksFor ?employer
    confidence: 0.85  # 1 of 2
    sequence:
      - ?person:Person&form=name "," [a|an|the]? $before_title* $job&!$outsider of|at|for|with [the]? [Location]? [tag=POS]? ?employer ![$phrase_goes_on]
      - ?person:Person&form=name "," [a|an|the]? $before_title* $job&!$outsider of|for|in pos=NOUN|pos=ADJ|and* at|with [the]? ?employer ![tag=POS]
      - '![","] the $before_title* $job&!$outsider of [the]? ?employer "," [$rank]? ?person:Person&form=name'
      - '![Person] "," the $before_title* $job&!$outsider of [the]? ?employer "," [$rank]? ?person:Person&form=name'
      - ?person:Person&form=name "," [a|an|the]? $before_title* $job&!$outsider of|at|for|with [the]? $before_firm* $firm ?employer ![tag=POS]
      - ?person:Person&form=name "," [a|an|the]? $before_title* $job&!$outsider of|for pos=NOUN|pos=PROPN|"/"* at $before_firm* $firm ?employer ![tag=POS]
      - ?person:Person&form=name "," $job&!$outsider "," ?employer:Organization&form=name "."|say
      - ?person:Person&form=name "," [Location|kind=position|pos=PROPN|"-"]? [","]? chairman|chairwoman|chair|head of the ?employer pos=NOUN|pos=ADJ|and* $department
      - ?person:Person&form=name "," [a|an|the]? $before_title* $job&!$outsider of|at|for|with the [Location|pos=ADJ]? ?employer [pos=ADJ|pos=NOUN]? $firm ![pos=NOUN]
      - '![","] the $job&!$outsider of the ?employer pos=ADJ|pos=NOUN* $firm [in]? [Location]? "," ?person:Person&form=name'
      - name|appoint ?person:Person&form=name $job&!$outsider of [the]? ?employer ![$phrase_goes_on]
      - $job&!$outsider at ?employer:Organization&form=name ?person:Person&form=name
    can_end: yes
    examples: It is over, said Priya Raman, chief economist at Halden Bank. => Raman | Halden Bank

  - name: person-of
    fact: ?person om:worksFor ?employer
    confidence: 0.94  # 30 of 32
    sequence:
      - ?person:Person&form=name [","]? of [the]? [Location|pos=ADJ]? [tag=POS]? ?employer:Organization&form=name&!PoliticalParty ![$phrase_goes_on]
      - ?person:Person&form=name of|from [the]? [pos=ADJ]? ?employer:Organization&form=name&!PoliticalParty [tag=POS]? $firm|$department
      - ?person:Person&form=name [","]? of the Location "-" based ?employer:Organization&form=name
      - ?person:Person&form=name of [the]? ?employer:Organization&form=name&!PoliticalParty tag=POS Organization&form=name
      - ?person:Person&form=name of [the]? Organization tag=POS ?employer:Organization&form=name ![$phrase_goes_on]
      - '![","|of|Organization] ?person:Person&form=name and Person&form=name "," [both|all]? of [the]? ?employer:Organization&form=name'
    tree: ?person:Person&form=name [at|from ?employer:Organization&form=name] [^subject say|tell|add|explain|write]
    examples: Demand is weak, said Priya Raman of Halden Bank. => Raman | Halden Bank

  - name: employers-person
    fact: ?person om:worksFor ?employer
    confidence: 0.93  # 2 of 2
    sequence: ?employer:Organization tag=POS ?person:Person&form=name pos=VERB|pos=AUX|pos=ADP|"."|","
    examples: Halden Bank's Priya Raman expects a cut. => Raman | Halden Bank

  - name: chief-executive-of
    fact: ?person om:chiefExecutiveOf ?employer
    confidence: 0.94  # 63 of 69
    tree:
      - $boss&!has=deputy&!has=vice&!has=assistant [is ?person] [of|at|for|possessor|modifier ?employer] ![for Location]
      - position|role|post|title [of|as $boss [of|at ?employer]] [^object hold|assume [subject ?person]]
      - position|role|post|tenure [possessor ?person] [as $boss [of|at ?employer]]
      - $boss&!has=deputy [is ?person] [of|at $firm ![is _] [modifier ?employer]]
      - be|become|serve|work [subject ?person] [predicate|as $boss ![of|at Organization]] [at|for|of ?employer]
      - found|co-found|start|head|lead|run [subject ?person] [object ?employer] [and serve|be|become|remain [predicate|as $boss ![of|at Organization]]]
      - found|head|lead|run|manage [object ?employer] [subject $boss&!has=deputy [is ?person] ![of|at|modifier Organization]]
      - found|head|lead|run|manage [object ?employer] [subject ?person [^is $boss&!has=deputy ![of|at|modifier Organization]]]
    sequence:
      - ?employer $before_title* $boss&!has=deputy ?person:Person&form=name
      - ?employer [tag=POS]? $job|$outsider and|"&" [former|then]? $boss&!has=deputy [","]? ?person:Person&form=name
      - ?person:Person&form=name "," [the]? $before_title* $boss&!has=deputy of|at [the]? ?employer ![tag=POS]
      - ?person:Person&form=name "," [the]? $before_title* $boss&!has=deputy of|at [the]? $before_firm* $firm ?employer ![tag=POS]
      - '![","] the $boss&!has=deputy of [the]? ?employer "," [$rank]? ?person:Person&form=name'
      - '![Person] "," the $boss&!has=deputy of [the]? ?employer "," [$rank]? ?person:Person&form=name'
    can_end: yes
    examples:
      - Maria Keller, chief executive of Norvane Systems, opened the plant. => Keller | Norvane Systems
      - Maria Keller is the founder and CEO of Norvane Systems. => Keller | Norvane Systems
      - Maria Keller stepped down as chief executive of Norvane Systems. => Keller | Norvane Systems (former)
      - Is Maria Keller the chief executive of Norvane Systems? => Keller | Norvane Systems (hedged)

  - name: made-chief-executive
    fact: ?person om:chiefExecutiveOf ?employer
    confidence: 0.86  # 1 of 2
    tree:
      - appoint|name|hire|promote|elect|make [subject ?employer] [object ?person] [as|to|predicate $boss ![of|at _]]
      - join|rejoin [subject ?person] [object ?employer] [as $boss ![of|at _]]
      - replace|succeed [subject ?person] [object Person] [as $boss [of|at|possessor ?employer]]
      - promote|rise [subject|object ?person] [to $boss [of|at ?employer]]
      - appoint|name [subject ?employer] [object $boss [modifier ?person]]
    examples: Norvane Systems has named Maria Keller as its chief executive. => Keller | Norvane Systems

  - name: made-employee
    fact: ?person om:worksFor ?employer
    tree: appoint|name|promote [subject ?employer] [object ?person] [as|to|predicate $job ![of|at Organization]]
    can_end: yes
    examples: Halden Bank has appointed Susan Whitlock as treasurer. => Whitlock | Halden Bank

  - name: member-of
    fact: ?person om:memberOf ?group
    confidence: 0.89  # 11 of 13
    tree:
      - member|membership [is|possessor ?person] [of|in|modifier ?group]
      - fellow [is ?person] [of ?group]
      - member [is ?person] [of $department [of|at|for|possessor|modifier ?group]]
      - sit|serve|be [subject ?person] [on board|committee|council [of|at|for|possessor|modifier ?group]]
      - belong [subject ?person] [to ?group]
      - join|rejoin [subject ?person] [object ?group:Organization&$joined_as_member]
      - member [is ?person] [of $firm|$department ![is _] [modifier ?group]]
    sequence: ?group $before_title* member ?person:Person&form=name
    can_end: yes
    examples: Ingrid Solberg is a member of the Royal Society. => Solberg | Royal Society

  - name: elected-to
    fact: ?person om:memberOf ?group
    confidence: 0.87  # 3 of 4
    tree:
      - elect|appoint|admit|induct|reelect [object ?person] [to|into ?group:Organization&!has=hospital&!has=clinic&!has=infirmary&!has=medical&!EducationalOrganization]
      - elect|appoint [object ?person] [to board|committee|council [of|possessor|modifier ?group]]
    can_end: yes
    examples: Ingrid Solberg was elected to the Royal Society in 2001. => Solberg | Royal Society

  - name: party-role
    fact: ?person om:politicalAffiliation ?party
    confidence: 0.98  # 126 of 128
    tree:
      - $party_role [is ?person] [of|for|from|in|modifier|possessor ?party:PoliticalParty]
      - represent|lead [subject ?person] [object ?party:PoliticalParty]
      - belong [subject ?person] [to ?party:PoliticalParty]
      - run|stand|elect [subject|object ?person] [for|as ?party:PoliticalParty]
      - $party_role [is ?person] [of|in|for _ [for|from|representing ?party:PoliticalParty]]
      - elect|serve|sit|be|run|stand [subject|object ?person] [for|with|from ?party:PoliticalParty]
      - elect|run|stand|contest|win [subject|object ?person] [on ticket|list|platform [of|modifier ?party:PoliticalParty]]
      - affiliate|associate [object ?person] [with|to ?party:PoliticalParty]
      - found|form [subject ?person] [object ?party:PoliticalParty]
      - politician [is ?person] [of|for|from|with ?party:Organization&!GovernmentBody]
    sequence:
      - ?party:PoliticalParty $before_title* $party_role ?person:Person&form=name
      - ?person:Person&form=name [","|"("]? of|from [the]? [Location]? [tag=POS]? pos=ADJ|tag=VBG|"-"|centre|center|right|left|wing|opposition|Location* ?party:PoliticalParty
      - ?person:Person&form=name "(" !")"* ")" of [the]? pos=ADJ|Location* ?party:PoliticalParty
      - ?person:Person&form=name "," [the|a]? $before_title* $party_role of|in|for the pos=ADJ|tag=VBG|"-"|Location* ?party:PoliticalParty
      - ?party:PoliticalParty tag=POS ?person:Person&form=name
    can_end: yes
    examples: Ingrid Solberg, a member of the Labour Party, voted against. => Solberg | Labour Party

  - name: party-label
    fact: ?person om:politicalAffiliation ?party
    confidence: 0.92  # 16 of 18
    sequence:
      - ?person:Person&form=name "," a|an [Location|pos=ADJ]? ?party:PoliticalParty ![pos=NOUN|pos=ADJ]
      - ?person:Person&form=name "(" ?party:PoliticalParty ")"|"-"|","
      - ?person:Person&form=name "," ?party:PoliticalParty "-" Location
      - ?party:PoliticalParty&Number=Sing|pos=ADJ&PoliticalParty ?person:Person&form=name
    tree:
      - be [subject ?person] [predicate ?party:PoliticalParty]
      - join|rejoin [subject ?person] [object ?party:PoliticalParty]
      - defect|switch [subject ?person] [to ?party:PoliticalParty]
    examples: Ingrid Solberg joined the Labour Party in 1990. => Solberg | Labour Party

  - name: left-party
    fact: ?person om:politicalAffiliation ?party
    confidence: 0.95  # 1 of 1
    tree:
      - leave|quit [subject ?person] [object ?party:PoliticalParty]
      - resign|defect|expel|switch [subject|object ?person] [from ?party:PoliticalParty]
    status: former
    examples: Ingrid Solberg was expelled from the Labour Party. => Solberg | Labour Party (former)
