version: 1
language: en
words:
  settlement: city, town, village, hamlet, suburb, district, county, province, state, region, municipality, borough,
    neighbourhood, neighborhood, island, port, capital, community, township, parish, resort, area, commune
rules:
  - name: address
    fact: ?part om:subRegionOf ?whole
    tree: ?part [within ?whole]
    examples:
      - The plant is in Dayton, Ohio. => Dayton | Ohio
      - It snowed in Ohio, Iowa and Utah. => nothing

  - name: town-in
    fact: ?part om:subRegionOf ?whole
    tree:
      - $settlement [is ?part:Location&form=name] [in|of|possessor ?whole:Location&form=name]
      - $settlement [is ?part:Location&form=name] [in $settlement [of ?whole:Location&form=name]]
      - locate|situate|lie [subject|object ?part:Location&form=name] [in ?whole:Location&form=name]
      - $settlement [of ?part:Location&form=name&!Country] [possessor|modifier ?whole:Country|Province]
      - capital [is ?part:Location&form=name] [modifier ?whole]
    examples: Dayton is a city in Ohio. => Dayton | Ohio

  - name: place-in
    fact: ?part om:subRegionOf ?whole
    sequence:
      - ?part:Location&form=name&!Country [","]? in [the]? [pos=ADJ]? ?whole:Location&form=name ![tag=POS|pos=NOUN]
      - ?whole:Location&form=name tag=POS [pos=ADJ]? ?part:Location&form=name&!Country
    examples: Floods hit Dayton in western Ohio. => Dayton | Ohio
