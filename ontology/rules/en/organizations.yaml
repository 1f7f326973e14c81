version: 1
language: en
rules:
  - name: based-in
    fact: ?organization om:basedIn ?place
    tree: base [object ?organization] [in|modifier ?place]
    sequence: ?place "-" based ?organization
  - name: headquartered-in
    fact: ?organization om:headquarteredIn ?place
    tree: headquarter|headquartered [object ?organization] [in ?place]
