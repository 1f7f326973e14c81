version: 1
language: de
cues:
  copula: sein, bleiben, arbeiten, fungieren, amtieren, zurücktreten, entlassen
  becoming: ernennen, wählen, berufen, bestellen
  negation: nicht, nie, niemals, kein, keine, keinen, keineswegs, weder, ohne, bestreiten, dementieren, leugnen
  hedge: können, könnte, könnten, dürfen, sollen, müssen, würde, würden, wäre, wären, hätte, hätten, angeblich,
    angebliche, angeblicher, mutmaßlich, vermutlich, möglich, möglicherweise, vielleicht, wohl, offenbar, behaupten,
    glauben, vermuten, fragen
  condition: wenn, falls, ob, sofern
  plan: wollen, möchten, planen, wird, künftig, zukünftig, designiert, demnächst, bald, kommend
  former: ehemalig, früh, früher, einstig, damalig, bisherig, langjährig, verstorben, ex, ehemals, einst, damals, zuvor,
    bis, nicht mehr, nicht länger, zurücktreten, entlassen
  accusation: anklagen, anklage, angeklagt, angeklagte, angeklagter, beschuldigen, beschuldigte, verdacht, verdächtig,
    verdächtige, tatverdächtige, mutmaßlich, vorwerfen, vorwurf, festnehmen, untersuchungshaft, staatsanwaltschaft, prozess
  death: sterben, versterben
  conviction: verurteilen, verurteilt, schuldig, gestehen
  idiom: nicht nur
  current: heute, derzeit, derzeitig, jetzig, heutig, amtierend
  duration: seit
  time: seit, nachdem, bevor
  report: sagen, erklären, mitteilen, teilen, berichten, bestätigen, betonen, wissen
words:
  boss: vorstandschef, vorstandschefin, vorstandsvorsitzender, vorstandsvorsitzende, vorstandsvorsitzenden, konzernchef,
    konzernchefin, geschäftsführer, geschäftsführerin, firmenchef, firmenchefin, ceo
  job: kind=position, $boss, chef, chefin, sprecher, sprecherin, pressesprecher, pressesprecherin, präsident, präsidentin,
    vizepräsident, vizepräsidentin, vorsitzender, vorsitzende, vorsitzenden, direktor, direktorin, leiter, leiterin,
    vorstand, finanzchef, finanzchefin, manager, managerin, professor, professorin, forscher, forscherin, analyst,
    analystin, ökonom, ökonomin, chefvolkswirt, chefvolkswirtin, mitarbeiter, mitarbeiterin, ingenieur, ingenieurin,
    redakteur, redakteurin, chefredakteur, chefredakteurin, trainer, trainerin, sportdirektor, generalsekretär,
    generalsekretärin, hauptgeschäftsführer, hauptgeschäftsführerin, experte, expertin, referent, referentin
  outsider: gründer, gründerin, mitgründer, mitgründerin, eigentümer, eigentümerin, kandidat, kandidatin, has=mitglied,
    has=gründer, has=gründerin, has=botschafter, has=botschafterin, has=gesandter, has=gesandte, has=politiker,
    has=politikerin, has=abgeordnete, has=abgeordneter, has=amtskollege
  seat: sitz, hauptsitz, firmensitz, stammsitz, unternehmenssitz, zentrale, hauptquartier, konzernzentrale
rules:
  - name: arbeitet-bei
    fact: ?person om:worksFor ?employer
    confidence: 0.93  # 1 of 1
    tree:
      - arbeiten|lehren|forschen [subject ?person] [bei|beim|für|an|am ?employer]
      - beschäftigen|beschäftigt|anstellen|angestellt|tätig [subject|object ?person] [bei|beim|für ?employer]
      - sein [subject ?person] [_ tätig|beschäftigt|angestellt] [bei|beim|für ?employer]
      - sein [subject ?person] [_ tätig|beschäftigt|angestellt [bei|beim|für ?employer]]
      - leiten [subject ?person] [object ?employer]
    can_end: yes
    examples:
      - Maria Keller arbeitet bei der Siemens AG. => Keller | Siemens
      - Maria Keller arbeitet nicht bei der Siemens AG. => Keller | Siemens (negated)
      - Maria Keller hat früher für die Siemens AG gearbeitet. => Keller | Siemens (former)

  - name: amt-bei
    fact: ?person om:worksFor ?employer
    confidence: 0.96  # 44 of 47
    tree: $job&!$outsider [is ?person] [of|von|vom|bei|beim|an|am ?employer:Organization&!PoliticalParty]
    sequence:
      - ?person:Person&form=name "," [pos=DET]? [pos=ADJ]? $job&!$outsider [pos=DET|von|vom|bei|beim|an|am]? [pos=DET]? ?employer:Organization&!PoliticalParty
      - $job pos=DET|von|vom ?employer:Organization&!PoliticalParty [","]? ?person:Person&form=name
      - ?employer:Organization&!PoliticalParty ["-"]? $job ?person:Person&form=name
    can_end: yes
    examples:
      - Thomas Brandt, Sprecher der Siemens AG, lehnte eine Stellungnahme ab. => Brandt | Siemens
      - Siemens-Chef Thomas Brandt will sparen. => Brandt | Siemens
      - Thomas Brandt, der frühere Sprecher der Siemens AG, schwieg. => Brandt | Siemens (former)

  - name: person-von
    fact: ?person om:worksFor ?employer
    confidence: 0.94  # 2 of 2
    sequence: ?person:Person&form=name von|vom [pos=DET]? ?employer:Organization&form=name&!PoliticalParty "."|","
    examples: Die Nachfrage sei schwach, sagte Thomas Brandt von der Commerzbank AG. => Brandt | Commerzbank

  - name: chef-von
    fact: ?person om:chiefExecutiveOf ?employer
    confidence: 0.95  # 15 of 16
    tree: $boss [is ?person] [of|von|vom|bei|beim ?employer]
    sequence:
      - ?person:Person&form=name "," [pos=DET]? [pos=ADJ]? $boss [pos=DET|von|vom|bei|beim]? ?employer
      - $boss pos=DET|von|vom ?employer [","]? ?person:Person&form=name
      - ?employer ["-"]? $boss ?person:Person&form=name
    can_end: yes
    examples: Maria Keller ist Geschäftsführerin der Norvane GmbH. => Keller | Norvane

  - name: sitz-in
    fact: ?organization om:headquarteredIn ?place
    confidence: 0.95  # 4 of 4
    tree:
      - haben [subject ?organization] [object $seat] [in ?place]
      - haben [subject ?organization] [object $seat [in ?place]]
      - sein|liegen|befinden [subject $seat [of|von ?organization]] [in ?place]
      - $seat [of|von ?organization] [in ?place]
      - _ [is ?organization] [mit $seat [in ?place]]
    sequence: ?organization [","]? mit $seat in ?place
    can_end: yes
    examples:
      - Die Norvane GmbH hat ihren Sitz in Hamburg. => Norvane | Hamburg
      - Die Norvane GmbH mit Sitz in Hamburg baut Pumpen. => Norvane | Hamburg

  - name: ansaessig-in
    fact: ?organization om:basedIn ?place
    tree:
      - sitzen [subject ?organization] [in ?place]
      - sein [subject ?organization] [_ ansässig|beheimatet [in ?place]]
      - sein [subject ?organization] [_ ansässig|beheimatet] [in ?place]
    sequence: in ?place ansässig|ansässige|ansässigen|beheimatet [pos=NOUN]? ?organization
    can_end: yes
    examples: Die in Hamburg ansässige Norvane GmbH baut Pumpen. => Norvane | Hamburg
