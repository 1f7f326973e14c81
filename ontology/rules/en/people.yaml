version: 1
language: en
words:
  day: kind=date
  dash: '-, –, —, --, −'
  spouse: wife, husband, spouse, bride
  child: son, daughter, child
  parent: father, mother, parent, dad, mom, mum
  degree: degree, bachelor, master, masters, doctorate, diploma, phd, ph.d., ph.d, mba, m.b.a., ba, b.a., bs, b.s., bsc,
    b.sc., ma, m.a., ms, m.s., msc, m.sc., md, m.d., jd, j.d., llb, ll.b., llm, ll.m., bfa, mfa, bba, education,
    certificate, training, study, residency, has=bachelor, has=master, has=masters, has=doctor, has=degree, has=mba,
    has=phd, has=ph.d., has=b.a., has=b.s., has=m.a., has=m.s.
  graduate: graduate, alumnus, alumna, alum, alumni, student, undergraduate, freshman, sophomore, junior, senior
  ruler: president, premier, chancellor, king, queen, senator, minister, ambassador
  of_a_subject: teacher, professor, tutor, student, speaker, translator, interpreter, expert, specialist, major, coach
  earn: receive, earn, hold, obtain, have, complete, get, take, pursue, finish, gain, do, award, make
  titled: pos=ADJ, pos=NOUN, rev., sen., gen., kind=position, form=adjective, the, -, late, mr., mrs., dr., sir, dame, lord, lady
  kill: kill, murder, assassinate, slay, strangle, behead
  killing: murder, killing, assassination, slaying, death, manslaughter, homicide
  killer: killer, murderer, assassin, slayer
rules:
  - name: born-in
    fact: ?person om:bornIn ?place
    confidence: 0.88  # 233 of 267
    tree:
      - bear|born [object|subject ?person] [in|at|near|on ?place:Location&form=name]
      - bear|born [object|subject ?person] [in|on|at|to|into|modifier|predicate|object _ [in|of ?place:Location&form=name&!Country]]
      - bear|born [object|subject ?person] [in|on|modifier $day [in|at ?place]]
      - birthplace [possessor|of ?person] [in|of|modifier|is ?place]
      - birthplace [is ?place] [possessor|of ?person]
    sequence:
      - ?person [","|"("]? born|b. [on|in]? [$day]? [","]? [in|at]? ?place:Location&form=name
      - ?person [","|"("]? born|b. [on|in]? [$day]? [","]? [in|at]? Location "," ?place:Location&form=name
      - ?person [","|"("]? born|b. [on|in]? [$day]? [","]? [in|at]? Location "," Location "," ?place:Location&form=name
      - ?person "(" $day ","|in ?place:Location&form=name [","]? [Location]? $dash
      - ?person "(" $day ","|in Location "," ?place:Location&form=name $dash
      - ?place "-" born pos=ADJ|pos=NOUN|kind=position* ?person:Person&form=name
      - ?person be|"," a|an ?place "-" born
      - ?person:Person&form=name [","]? "(" !")"* born [":"]? !")"&!Location&!died&!$dash* ?place:Location&form=name
      - ?person:Person&form=name [","]? "(" !")"* born [":"]? !")"&!Location&!died&!$dash* Location "," ?place:Location&form=name
      - ?person be born !pos=VERB&!pos=CCONJ&!Location&!to&!of* in|at|near ?place:Location&form=name
      - ?person be born !pos=VERB&!pos=CCONJ&!Location&!to&!of* in|at|near Location "," ?place:Location&form=name
    examples:
      - Helen Marsh was born in Leeds. => Marsh | Leeds
      - Born and raised in Leeds, Helen Marsh now works abroad. => Marsh | Leeds

  - name: native-of
    fact: ?person om:bornIn ?place
    confidence: 0.88  # 26 of 31
    tree:
      - native [is ?person] [of|to|modifier ?place:Location&form=name]
      - ?place:Location&form=name [modifier native] [possessor ?person]
      - be|come|hail [subject ?person] [modifier originally] [from ?place]
      - be|hail [subject ?person] [from ?place:Location&form=name]
    sequence:
      - a native of [the]? ?place [","]? [Location]? "," ?person
      - a ?place:Location&form=name native "," ?person
      - ?place:Location&form=name native ?person:Person&form=name
      - originally&at=start from ?place [","]? [Location]? "," [$titled]? ?person
      - ?person [tag=POS]? native [city|town|state|country]? [of]? ?place:Location&form=name
      - ?person "," originally from ?place
      - ?person:Person&form=name "," !Person&!pos=VERB* and a ?place:Location&form=name native
      - ?person:Person&form=name "," ?place:Location&form=name ["-"]? born ","
      - ?person:Person&form=name "," a ?place:Location&form=name native
      - ?place:Location&form=name tag=POS native son|daughter [","]? ?person:Person&form=name
    examples: Helen Marsh, a native of Leeds, won the prize. => Marsh | Leeds

  - name: birth-date
    fact: ?person om:birthDate ?date
    confidence: 0.98  # 325 of 330
    tree:
      - bear|born [object|subject ?person] [on|in|modifier|object|predicate ?date:$day]
      - bear|born [object|subject ?person] [in|at|to|predicate|object _ [on|in ?date:$day]]
      - birth [possessor|of ?person] [on|in ?date:$day]
    sequence:
      - ?person [","|"("]? [be]? born|b. [on|in|":"]? ?date:$day
      - ?person:Person&form=name [","]? "(" !")"* born|b. !")"&!$day* ?date:$day
      - ?person:Person&form=name [","]? "(" !")"&!$day* ?date:$day !")"&!$day* $dash !")"* $day
      - ?person be born !pos=VERB&!$day* ?date:$day
    examples:
      - Helen Marsh was born in Leeds on 4 May 1961. => Marsh | 4 May 1961
      - Helen Marsh (4 May 1901 – 2 June 1980) was a painter. => Marsh | 4 May 1901

  - name: death-date
    fact: ?person om:deathDate ?date
    confidence: 0.94  # 208 of 221
    tree:
      - die|perish [subject ?person] [on|in|modifier ?date:$day]
      - die [subject ?person] [in|at|of|from _ [on|in ?date:$day]]
      - pass [particle|modifier away] [subject ?person] [on|in|modifier ?date:$day]
      - $kill|execute [object ?person] [on|in|modifier ?date:$day]
      - death|passing|assassination|murder|suicide [possessor|of ?person] [on|in|modifier ?date:$day]
      - death|passing [of ?person [on|in ?date:$day]]
    sequence:
      - ?person:Person&form=name [","]? "(" !")"* $day !")"&!$day* $dash [died|d.]? ?date:$day
      - ?person:Person&form=name [","]? "(" !")"* died|d. [on|in]? ?date:$day
      - ?person tag=POS|pos=ADJ* death|passing [on|in]? ?date:$day
      - ?person die [on|in]? ?date:$day
    examples:
      - Helen Marsh died on 2 June 1980. => Marsh | 2 June 1980
      - Helen Marsh (4 May 1901 – 2 June 1980) was a painter. => Marsh | 2 June 1980

  - name: lives-in
    fact: ?person om:livesIn ?place
    confidence: 0.93  # 26 of 28
    tree:
      - live|reside [subject ?person] [in|at|on ?place:Location&form=name]
      - live|reside [subject ?person] [in|at|on|with _ [in|of ?place:Location&form=name]]
      - live|reside [subject ?person] [in area|suburb|region [modifier ?place:Location&form=name]]
      - resident [is ?person] [of|in|modifier ?place:Location&form=name]
      - base [object ?person] [in|modifier ?place:Location&form=name]
      - make [subject ?person] [object home] [in ?place]
      - call [subject ?person] [object ?place] [predicate home]
    sequence:
      - ?place:Location&form=name resident ?person:Person&form=name
      - a [pos=ADJ]? resident of ?place !Person&!pos=VERB* "," ?person
    can_end: yes
    examples:
      - Helen Marsh lives in Toronto. => Marsh | Toronto
      - Helen Marsh used to live in Toronto. => Marsh | Toronto (former)

  - name: home-in
    fact: ?person om:livesIn ?place
    confidence: 0.89  # 2 of 3
    tree:
      - home|house|apartment|flat|residence [possessor ?person] [in|modifier ?place:Location&form=name]
      - home|house|apartment|flat|residence [possessor ?person] [in $settlement [of ?place:Location&form=name]]
    can_end: yes
    examples: Reporters waited at Helen Marsh's home in Toronto. => Marsh | Toronto

  - name: died-at-home
    fact: ?person om:livesIn ?place
    tree:
      - die|pass [subject ?person] [at|in home [possessor Person]] [in ?place]
      - die|pass [at|in home [possessor ?person] [in|modifier ?place:Location&form=name]]
    status: former
    examples: Helen Marsh died at her home in Toronto. => her | Toronto (former)

  - name: moved-to
    fact: ?person om:livesIn ?place
    confidence: 0.85  # 31 of 38
    tree:
      - move|relocate|emigrate|immigrate|retire|migrate [subject ?person] [to ?place:Location&form=name] ![object !family]
      - move|relocate [subject ?person] [modifier|from|with _ [to ?place:Location&form=name]] ![object _]
      - settle [subject ?person] [in ?place]
      - move|relocate|emigrate|immigrate [subject family|parent [possessor ?person]] [to ?place:Location&form=name]
    can_end: yes
    examples: Helen Marsh moved to Toronto in 1990. => Marsh | Toronto

  - name: grew-up-in
    fact: ?person om:livesIn ?place
    confidence: 0.92  # 31 of 34
    tree:
      - grow [particle up] [subject ?person] [in ?place]
      - grow [particle up] [subject ?person] [in|on _ [in|of ?place]]
      - raise [object ?person] [in ?place]
      - move|relocate|emigrate|immigrate [subject ?person] [from ?place:Location&form=name] ![object _]
      - spend [subject ?person] [object childhood|youth|life|year] [in ?place]
      - hometown [possessor ?person] [of|is|modifier ?place]
      - emigrate|immigrate [subject ?person] [to _ [from ?place:Location&form=name]]
    status: former
    examples: Helen Marsh grew up in Leeds. => Marsh | Leeds (former)

  - name: person-of-place
    fact: ?person om:livesIn ?place
    confidence: 0.87  # 17 of 20
    sequence:
      - ?person:Person&form=name [","]? [pos=NUM|kind=date|kind=quantity]? [","]? of ?place:Location&form=name&!Country ![$phrase_goes_on]
      - ?person:Person&form=name [","]? [pos=NUM|kind=date|kind=quantity]? [","]? of Location "," ?place:Province
      - ?person:Person&form=name "," pos=NUM|kind=date|kind=quantity "," from ?place:Location&form=name
      - ?person:Person&form=name "," a|an pos=ADJ|pos=NOUN|pos=NUM|kind=date|kind=quantity|"-"* pos=NOUN|kind=position from ?place:Location&form=name&!Country ","|"."|who
      - ?person:Person&form=name "," a|an pos=ADJ|pos=NOUN|pos=NUM|kind=date|kind=quantity|"-"* pos=NOUN|kind=position from Location "," ?place:Province
    can_end: yes
    examples: Helen Marsh, 54, of Dayton, was not hurt. => Marsh | Dayton

  - name: holds-local-office
    fact: ?person om:livesIn ?place
    confidence: 0.89  # 15 of 17
    sequence:
      - '![former|late|then|ex|"-"] ?place:City|County|Province [tag=POS]? gov.|governor|mayor|sheriff [","]? ?person:Person&form=name'
      - '![former|late|then|ex|"-"] gov.|governor|mayor|sheriff ?person:Person&form=name of ?place:City|County|Province'
    tree: governor|mayor|sheriff|premier [is ?person] [of|possessor|modifier ?place:City|County|Province&form=name]
    can_end: yes
    examples: Ohio Gov. Helen Marsh signed the bill. => Marsh | Ohio

  - name: national
    fact: ?person om:nationality ?country
    confidence: 0.95  # 393 of 412
    tree:
      - pos=NOUN|kind=position&!$of_a_subject&!$firm [is ?person] [modifier ?country:Country&form=adjective]
      - be [subject ?person] [predicate ?country:Country&form=adjective&pos=ADJ]
      - citizen|national|citizenship [is|possessor ?person] [of|modifier ?country:Country]
      - hold|have|receive|obtain|gain|acquire [subject ?person] [object citizenship|nationality|passport [of|modifier ?country:Country]]
      - $ruler [is ?person] [of|possessor|modifier ?country:Country]
    sequence:
      - ?person:Person&form=name&at=start "(" !")"* ")" [","]? be a|an pos=ADJ|tag=VBN|"-"* ?country:Country&form=adjective
      - ?person be|"," a|an pos=ADJ|tag=VBN|"-"* ?country:Country&form=adjective ![$of_a_subject] pos=NOUN|pos=ADJ* pos=NOUN|kind=position ","|"."|and|who|from|"("
      - ?country:Country&form=adjective&!Number=Plur ![$of_a_subject] [pos=ADJ|pos=NOUN&!$firm]? [pos=NOUN|kind=position&!$firm]? ?person:Person&form=name
    examples:
      - Helen Marsh is a Canadian painter. => Marsh | Canadian
      - French economist Luc Moreau disagreed. => Moreau | French

  - name: studied-at
    fact: ?person om:educatedAt ?school
    confidence: 0.98  # 72 of 74
    tree:
      - graduate [subject ?person] [from|at|object ?school]
      - graduate [subject ?person] [with|in|as _ [from|at ?school]]
      - graduate [subject ?person] [with _ [in|of _ [from|at ?school]]]
      - study|enrol|enroll|major|matriculate [subject|object ?person] [at ?school]
      - study|enrol|enroll|train|read [subject ?person] [in|at ?school:EducationalOrganization]
      - study|major [subject ?person] [object|in|under _ [at ?school:EducationalOrganization]]
      - educate|train|school [object ?person] [at|in ?school]
      - attend|enter [subject ?person] [object ?school:EducationalOrganization&form=name]
      - attend [subject ?person] [object school|college|university] [at ?school]
      - go|transfer [subject ?person] [to ?school:EducationalOrganization&form=name]
      - $graduate [is ?person] [of|at|from|modifier ?school:EducationalOrganization]
      - graduate|alumnus|alumna [is ?person] [of ?school]
    sequence: a [$day]? graduate of [the]? ?school [","]? ?person
    examples:
      - Helen Marsh studied at Durham University. => Marsh | Durham University
      - Helen Marsh, a graduate of Durham University, won. => Marsh | Durham University

  - name: degree-from
    fact: ?person om:educatedAt ?school
    confidence: 0.98  # 33 of 33
    tree:
      - $earn [subject ?person] [object $degree ![modifier honorary]] [from|at ?school]
      - $earn [subject ?person] [object form=name|pos=PROPN [from|at ?school:EducationalOrganization]]
      - receive|earn|hold|obtain|complete [subject ?person] [object _ [in|of _ [from|at ?school:EducationalOrganization]]]
      - receive|earn|hold|obtain [subject ?person] [object form=name|pos=PROPN] [from ?school:EducationalOrganization]
      - $degree [possessor ?person] [from|at ?school]
      - $earn [subject ?person] [object $degree ![modifier honorary] [in|of _ [from|at ?school]]]
      - $earn [subject ?person] [object $degree ![modifier honorary] [from|at ?school]]
      - award [object ?person] [object|predicate $degree [from ?school]]
      - $earn [subject ?person] [object $degree ![modifier honorary]] [in|with _ [from|at ?school:EducationalOrganization]]
    sequence:
      - ?person $earn [pos=DET|pos=PRON]? $degree !pos=VERB&!Person&!"."* from|at [the]? ?school:EducationalOrganization
    examples: Helen Marsh holds a degree in law from Durham University. => Marsh | Durham University

  - name: married
    fact: ?person om:spouseOf ?spouse
    confidence: 0.93  # 23 of 25
    tree:
      - marry|wed|remarry [subject ?person] [object ?spouse]
      - marry [object ?person] [to ?spouse] [in|on $day]
      - marry|wed [subject|object ?person:Person [and ?spouse]] ![to Person] ![object _]
      - marriage|wedding [possessor ?person] [to|with ?spouse]
      - marry [object ?person] [with ?spouse]
      - marry [object ?person] [object|predicate ?spouse]
    sequence:
      - ?person [pos=ADV]? married [","]? [pos=ADV]? [","]? $titled* ?spouse:Person&form=name ![tag=POS]
    can_end: yes
    examples: Thomas Reyes married Laura Finch in 1999. => Thomas Reyes | Laura Finch

  - name: married-to
    fact: ?person om:spouseOf ?spouse
    confidence: 0.96  # 8 of 8
    tree:
      - marry|married [object|subject ?person] [to ?spouse] ![in|on $day]
      - be [subject ?person] [predicate married [to ?spouse]]
      - be [subject ?person] [predicate married] [to ?spouse]
    can_end: yes
    examples: Thomas Reyes is married to Laura Finch. => Thomas Reyes | Laura Finch

  - name: spouse-of
    fact: ?person om:spouseOf ?spouse
    confidence: 0.92  # 43 of 50
    tree:
      - $spouse [is ?spouse] [possessor|of ?person]
      - $spouse [is ?spouse:Person&form=name] [^and ?person] ![possessor|of Person]
    sequence:
      - ?person [tag=POS]? pos=ADJ|"-"* $spouse [","|be]? $titled* ?spouse:Person&form=name ![tag=POS]
      - ?person [tag=POS]? pos=ADJ* $spouse of kind=date|kind=quantity [","]? ?spouse:Person&form=name ![tag=POS]
      - ?person:Person and pos=PRON pos=ADJ* $spouse [","]? $titled* ?spouse:Person&form=name ![tag=POS]
      - ?spouse:Person&form=name ","|"("|be [the]? pos=ADJ* $spouse of $titled* ?person ![tag=POS]
    can_end: yes
    examples:
      - Thomas Reyes and his wife, Laura Finch, attended. => his | Laura Finch
      - Laura Finch is the former wife of Thomas Reyes. => Thomas Reyes | Laura Finch (former)

  - name: marriage-ended
    fact: ?person om:spouseOf ?spouse
    confidence: 0.95  # 4 of 4
    tree:
      - divorce [subject ?person] [object|from ?spouse]
      - divorce [object ?person] [from ?spouse]
      - divorce [subject ?person:Person [and ?spouse]]
      - widow|widower|ex-wife|ex-husband [is ?spouse] [possessor|of ?person]
      - $spouse [modifier first] [is ?spouse] [possessor|of ?person]
      - divorce [possessor ?person] [from ?spouse]
    status: former
    examples: Laura Finch, the widow of Thomas Reyes, spoke. => Thomas Reyes | Laura Finch (former)

  - name: child-of
    fact: ?child om:childOf ?parent
    confidence: 0.97  # 110 of 115
    tree:
      - $child [is ?child] [possessor|of|to ?parent] ![in law] ![modifier step|foster|god]
      - $parent [is ?parent] [possessor|of|to ?child] ![and sister|brother|$spouse|$child] ![in law] ![modifier step|foster|god]
      - $parent [is ?parent] [of|to $child [is ?child]]
      - bear|born [object ?child] [to ?parent]
      - bear|born [object ?child] [in|on _ [to ?parent]]
      - have [subject ?parent] [object $child [is ?child]]
      - _ [is ?child] [of $child [of ?parent] [modifier pos=NUM]]
      - bear|born [object ?child] [as|predicate|object|modifier son|daughter|child [of|to ?parent]]
      - give [subject ?parent] [object birth] [to ?child]
    sequence:
      - ?parent [tag=POS]? pos=ADJ|pos=NUM|"-"* $child [","]? [$titled]? ?child:Person&form=name ![tag=POS]
      - ?parent [tag=POS]? pos=ADJ|pos=NUM|"-"* sons|daughters|children [","|":"]? Person&form=name|","|and* ?child:Person&form=name ![tag=POS]
      - ?parent:Person&form=name and Person tag=POS [pos=ADJ]? $child [","]? ?child:Person&form=name
      - ?child ","|be|"(" [a|the]? pos=ADJ* son|daughter of $titled* ?parent ![tag=POS]
      - ?child ","|be|"(" [a|the]? pos=ADJ* son|daughter of $titled* Person [of]? [Location]? and $titled* ?parent:Person&form=name ![tag=POS|pos=VERB]
      - ?parent ","|be [a|the]? pos=ADJ* father|mother of $titled* Person and $titled* ?child:Person&form=name ![tag=POS|pos=VERB]
      - ?child [tag=POS]? pos=ADJ* $parent [","]? ?parent:Person&form=name
      - the|a pos=ADJ* son|daughter of [the]? [late]? ?parent [and]? [Person]? "," ?child:Person be|tag=VBD
    examples:
      - Nina Reyes is the daughter of Thomas Reyes. => Nina Reyes | Thomas Reyes
      - Nina Reyes's father, Thomas Reyes, is a judge. => Nina Reyes | Thomas Reyes

  - name: killed
    fact: ?killer om:killed ?victim
    confidence: 0.93  # 1 of 1
    tree:
      - $kill [subject ?killer] [object ?victim]
      - shoot|stab|beat [subject ?killer] [object ?victim] [to|modifier|predicate death|dead|fatally|mortally]
      - shoot [subject ?killer] [object ?victim [modifier dead]]
      - gun [particle down] [subject ?killer] [object ?victim]
      - wound [modifier fatally|mortally] [subject ?killer] [object ?victim]
      - $killer [is ?killer] [of|possessor|modifier ?victim]
      - $killing&!death [of|possessor ?victim] [by ?killer]
      - murder|killing|assassination|slaying [possessor ?killer] [of ?victim]
      - shoot|stab [subject ?killer] [object ?victim] [and|clause kill|wound [modifier mortally|fatally]]
      - shoot|stab [subject ?killer] [object ?victim] [and|clause kill ![object form=name|pos=NOUN]]
      - fire [subject ?killer] [object pos=NOUN [clause kill [object ?victim]]]
    sequence:
      - ?killer:Person&form=name fatally shoot|stab $titled* ?victim ![tag=POS]
      - gun|rifle|pistol|revolver|knife|weapon [that]? ?killer:Person&form=name used to $kill $titled* ?victim ![tag=POS]
      - ?victim [tag=POS]? $killer [","]? ?killer:Person&form=name
      - ?victim [","]? [who]? be [pos=ADV]? $kill&tag=VBN !Person&!pos=VERB* by $titled* ?killer:Person&form=name ![tag=POS]
    accuses: killer
    examples:
      - Martin Voss shot Daniel Pryce to death in 1990. => Voss | Pryce
      - Prosecutors allege that Martin Voss killed Daniel Pryce. => Voss | Pryce (hedged)
      - Martin Voss is accused of murdering Daniel Pryce. => Voss | Pryce (hedged)

  - name: convicted-of-killing
    fact: ?killer om:killed ?victim
    confidence: 0.94  # 2 of 2
    tree:
      - convict|sentence|jail|imprison|execute|hang [object ?killer] [of|for|in $killing [of|possessor|modifier ?victim] ![modifier attempted]]
      - convict|sentence|jail|imprison [object ?killer] [of|to _ [for|in $killing [of|possessor|modifier ?victim] ![modifier attempted]]]
      - plead|confess|admit [subject ?killer] [to|in|object $killing [of|possessor|modifier ?victim] ![modifier attempted]] ![modifier|predicate|object innocent|not]
      - serve [subject ?killer] [object sentence|term|life] [for $killing [of|possessor|modifier ?victim] ![modifier attempted]]
      - serve [subject ?killer] [object sentence|term|life [for $killing [of|possessor|modifier ?victim] ![modifier attempted]]]
      - find [object ?killer] [predicate guilty [of $killing [of|possessor|modifier ?victim] ![modifier attempted]]]
    sequence:
      - ?killer [","]? [who]? [be|have]? [be]? [tried]? [and]? convict|sentence|execute|serve !Person&!pos=VERB&!attempted&!conspiracy&!accessory* for|of|in $titled|kind=date* $killing&!death of $titled|Location|pos=PROPN* ?victim ![tag=POS]
      - ?killer [","]? [pos=NUM|kind=date]? [","]? [who]? [be|have]? [be]? convict|sentence|execute|serve !Person&!pos=VERB* for|of $kill&tag=VBG $titled* ?victim ![tag=POS]
      - find|convict $titled* ?killer [guilty]? of $kill&tag=VBG $titled|Organization* ?victim ![tag=POS]
    examples: Martin Voss was convicted of the murder of Daniel Pryce. => Voss | Pryce

  - name: accused-of-killing
    fact: ?killer om:killed ?victim
    tree:
      - charge|accuse|arrest|indict|suspect [object ?killer] [with|of|for|in|over $killing [of|possessor|modifier ?victim] ![modifier attempted]]
      - $kill [subject ?killer] [object ?victim] [^complement say [subject police|authority|investigator|official|detective]]
      - $kill [subject ?killer] [object ?victim] [to police|authority|investigator|official|detective]
    status: hedged
    examples:
      - Martin Voss was charged with the murder of Daniel Pryce. => Voss | Pryce (hedged)
      - Police say Martin Voss killed Daniel Pryce. => Voss | Pryce (hedged)
