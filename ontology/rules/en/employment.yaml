version: 1
language: en
words:
  job: kind=position, spokesman, spokeswoman, spokesperson, analyst, economist, director, president, chairman, manager,
    professor, editor, head, officer, executive, secretary, researcher, engineer, $boss
  boss: chief executive, chief executive officer, ceo, managing director
rules:
  - name: works-for
    fact: ?person om:worksFor ?employer
    tree: work [subject ?person] [for|at ?employer]
    can_end: yes
    examples: David Okafor works for Halden Bank. => Okafor | Halden Bank
  - name: job-at
    fact: ?person om:worksFor ?employer
    tree: $job [is ?person] [of|at|for|with|possessor|modifier ?employer]
    sequence: ?employer $job ?person
    can_end: yes
  - name: chief-executive-of
    fact: ?person om:chiefExecutiveOf ?employer
    tree: $boss [is ?person] [of|at|possessor|modifier ?employer]
    can_end: yes
