version: 1
language: en
names:
  - class: ph:Trial
    regex: 'TR-\d{4}'
  - class: ph:Antibody
    regex: '\w{3,}mab'
  - class: ph:Drug
    sequence: the drug ?name
rules:
  - name: tested-in
    fact: ?drug ph:testedIn ?trial
    tree: test|study [object ?drug] [in ?trial]
    examples: Doctors tested orvelimab in TR-1001. => orvelimab | TR-1001

  - name: maker
    fact: ?maker ph:makes ?drug
    tree: make|manufacture [subject ?maker] [object ?drug]
    examples: Norvane Pharma makes cardexol. => Norvane Pharma | cardexol
