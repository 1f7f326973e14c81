version: 1
base: https://birds.example/id/
ontologies: [birds.ttl]
gazetteers: [species.csv]
rules: [rules.yaml]
builtin: [gazetteers]  # the built-in places, but none of the rules for news

sites:
  - name: sizes
    pages: sizes.html
    wrapper: sizes.json
    records:
      class: bird:Bird
      name: species
      properties:
        wingspan: bird:wingspan
