version: 1
language: en
rules:
  - name: feeds-on
    fact: ?bird bird:feedsOn ?food
    tree:
      - feed|prey [subject ?bird] [on ?food]
      - eat|hunt|catch [subject ?bird] [object ?food]
    examples:
      - The osprey feeds on trout. => osprey | trout
      - The barn owl does not eat trout. => barn owl | trout (negated)

  - name: breeds-in
    fact: ?bird bird:breedsIn ?place
    tree: breed|nest [subject ?bird] [in|on|near ?place]
    examples: Puffins also breed in Iceland. => Puffins | Iceland
