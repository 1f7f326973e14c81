version: 1
language: de
words:
  # Firms and clubs have a "Präsident" too, so these count only as whole words, and only beside a country.
  head_of_state: präsident, präsidentin, präsidenten, vizepräsident, vizepräsidentin, vizepräsidenten, könig, königin,
    kaiser, machthaber, diktator, amtskollege, amtskollegin, amtskollegen, has=staatspräsident, has=staatspräsidentin,
    has=bundespräsident, has=bundespräsidentin, has=staatschef, has=staatschefin, has=übergangspräsident, kanzler, kanzlerin,
    bundeskanzler, bundeskanzlerin, vizekanzler, vizekanzlerin, ex-präsident, ex-präsidentin, ex-kanzler, ex-kanzlerin
  office: has=minister, has=ministerin, has=ministerpräsident, has=ministerpräsidentin, has=regierungschef,
    has=regierungschefin, has=regierungssprecher, has=regierungssprecherin, has=premier, has=bürgermeister,
    has=bürgermeisterin, has=gouverneur, has=gouverneurin, has=senator, has=senatorin, has=botschafter,
    has=botschafterin, has=staatssekretär, has=staatssekretärin, has=abgeordnete, has=abgeordneter, has=landrat,
    has=landrätin, has=landeshauptmann, has=landeshauptfrau, has=diplomat, has=diplomatin, has=gesandter, has=gesandte,
    has=gemeindepräsident, has=gemeindepräsidentin, has=stadtpräsident, has=stadtpräsidentin, has=sicherheitsberater
  not_in_office: markenbotschafter, markenbotschafterin, altbürgermeister, schattenminister
  seat_of_office: om:Country, om:Province, om:County, om:City
  before_office: pos=ADJ, ex, om:Organization, -
  party_role: kind=position, politiker, politikerin, mitglied, kandidat, kandidatin
  board: aufsichtsrat, verwaltungsrat, vorstand, präsidium, beirat, kuratorium
rules:
  - name: staatsoberhaupt
    fact: ?person om:holdsOfficeIn ?place
    confidence: 0.94  # 4 of 4
    sequence:
      - ?place:Country ["-"]? pos=ADJ* $head_of_state [","]? ?person:Person&form=name
      - ?person:Person&form=name "," [pos=DET]? pos=ADJ* ?place:Country ["-"]? pos=ADJ* $head_of_state ","|"."
      - ?person:Person&form=name "," [pos=DET]? pos=ADJ* $head_of_state [pos=DET|von]? ?place:Country&form=name
      - $head_of_state [pos=DET|von]? ?place:Country&form=name [","]? ?person:Person&form=name
    tree: $head_of_state [is ?person] [of|von|modifier ?place:Country] ![of|von Organization|pos=NOUN]
    can_end: yes
    examples:
      - Der französische Präsident Luc Moreau eröffnete das Treffen. => Moreau | französische
      - US-Präsident Owen Pratt lehnte das ab. => Pratt | US
      - Frankreichs Ex-Präsident Luc Moreau schwieg. => Moreau | Frankreichs (former)

  - name: amt-in
    fact: ?person om:holdsOfficeIn ?place
    confidence: 0.91  # 19 of 21
    sequence:
      - ?place:$seat_of_office !["-"] $before_office* $office&!$not_in_office [","]? ?person:Person&form=name
      - ?place:Country|Province "-" $office&!$not_in_office [","]? ?person:Person&form=name
      - ?person:Person&form=name "," [pos=DET]? pos=ADJ* ?place:$seat_of_office $before_office* $office&!$not_in_office
      - ?person:Person&form=name "," [pos=DET]? pos=ADJ* $office&!$not_in_office [pos=DET|von]? [stadt|gemeinde|land]? ?place:$seat_of_office&form=name
      - $office&!$not_in_office pos=DET|von [stadt|gemeinde|land]? ?place:$seat_of_office&form=name [","]? ?person:Person&form=name
    tree: $office&!$not_in_office [is ?person] [of|von|modifier ?place:$seat_of_office]
    can_end: yes
    examples:
      - Italiens Verkehrsminister Paolo Conti trat vor die Presse. => Conti | Italiens
      - Maria Keller ist Bürgermeisterin von Kassel. => Keller | Kassel
      - Der Kasseler Oberbürgermeister Thomas Brandt dankte den Helfern. => Brandt | Kasseler

  - name: partei
    fact: ?person om:politicalAffiliation ?party
    confidence: 0.97  # 32 of 32
    sequence:
      - ?person:Person&form=name "(" [pos=NUM]? [","]? ?party:PoliticalParty ")"|","
      - ?party:PoliticalParty "-" $party_role [","]? ?person:Person&form=name
      - ?person:Person&form=name "," [pos=DET]? pos=ADJ* ?party:PoliticalParty "-" $party_role
      - ?person:Person&form=name "," [pos=DET]? pos=ADJ* $party_role pos=DET [partei]? ?party:PoliticalParty&form=name
      - $party_role pos=DET [partei]? ?party:PoliticalParty [","]? ?person:Person&form=name
      - ?person:Person&form=name von pos=DET [pos=ADJ]? ?party:PoliticalParty&form=name ![pos=VERB|"-"]
    tree: $party_role [is ?person] [of ?party:PoliticalParty]
    can_end: yes
    examples:
      - Innenministerin Maria Keller (SPD) widersprach. => Keller | SPD
      - Der CDU-Politiker Thomas Brandt stimmte zu. => Brandt | CDU

  - name: mitglied-von
    fact: ?person om:memberOf ?group
    sequence:
      - ?person:Person&form=name "," [pos=ADJ]? has=mitglied pos=DET|im|bei|von [pos=ADJ]? ?group:Organization&form=name ![pos=NOUN|"-"]
      - ?person:Person&form=name "," [pos=ADJ]? has=mitglied pos=DET|im $board pos=DET|von ?group:Organization&form=name
      - ?group:Organization&form=name "-" has=mitglied ?person:Person&form=name
    tree:
      - has=mitglied [is ?person] [of|von|bei|im|in ?group]
      - has=mitglied [is ?person] [of|im|in $board [of|von ?group]]
      - sitzen [subject ?person] [im $board [of|von ?group]]
      - angehören [subject ?person] [recipient ?group]
    can_end: yes
    examples:
      - Maria Keller ist Mitglied des Aufsichtsrats der Siemens AG. => Keller | Siemens
      - Maria Keller sitzt im Aufsichtsrat der Siemens AG. => Keller | Siemens
