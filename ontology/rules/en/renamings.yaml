version: 1
language: en
words:
  before: formerly, previously, once, originally
  called: know, call, name, trade
  rename: rename, rebrand, rechristen
rules:
  - name: former-name
    fact: ?organization om:formerName ?name
    tree:
      - change [subject ?name:Organization&form=name] [object name] [to ?organization:Organization&form=name]
      - change [subject ?name:Organization&form=name] [object name [to ?organization:Organization&form=name]]
      - change [subject ?organization] [object name] [from ?name:Organization&form=name]
      - $rename [subject|object ?name:Organization&form=name] [predicate|as|to ?organization:Organization&form=name]
    sequence:
      - '?organization:Organization&form=name ","|"(" [which]? [be]? $before [$called]? [as]? [the]? ?name:Organization&form=name ![tag=POS]'
      - '?name:Organization&form=name ","|"(" now|since $called|$rename [as]? [the]? ?organization:Organization&form=name'
    examples:
      - Veltro Motors, formerly Tarrow Engines Ltd, made a loss. => Veltro Motors | Tarrow Engines Ltd
      - Tarrow Engines Ltd changed its name to Veltro Motors Ltd. => Veltro Motors | Tarrow Engines Ltd
      - Veltro Motors, formerly a unit of Castell Holdings, made a loss. => nothing
