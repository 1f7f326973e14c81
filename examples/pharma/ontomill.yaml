version: 1
base: https://pharma.example/id/
ontologies: pharma.ttl
gazetteers: known.csv
rules: rules  # a folder, so that what is learned into it counts too
builtin: gazetteers  # the built-in names, but none of the facts and events of general news

sites:
  - name: wire
    pages: wire.csv
    locale: en_GB
    columns:
      properties:
        desk: ph:desk
