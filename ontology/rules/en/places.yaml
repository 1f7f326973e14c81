version: 1
language: en
words:
  settlement: city, town, village, hamlet, suburb, district, county, province, state, region, municipality, borough,
    neighbourhood, neighborhood, island, port, capital, community, township, parish, resort, area, commune
  quarter: district, region, area, section, province, island, neighbourhood, neighborhood, borough
rules:
  - name: address
    fact: ?part om:subRegionOf ?whole
    confidence: 0.85  # 290 of 317
    tree: ?part [within ?whole]
    examples:
      - The plant is in Dayton, Ohio. => Dayton | Ohio
      - It snowed in Ohio, Iowa and Utah. => nothing

  - name: town-in
    fact: ?part om:subRegionOf ?whole
    confidence: 0.94  # 113 of 123
    tree:
      - $settlement [is ?part:Location&form=name] [in|possessor ?whole:Location&form=name]
      - capital|suburb|district|province|region|borough [is ?part:Location&form=name] [of ?whole:Location&form=name]
      - $settlement [is ?part:Location&form=name] [in $settlement [of ?whole:Location&form=name]]
      - locate|situate|lie|be [subject|object ?part:Location&form=name] [in ?whole:Location&form=name]
      - $settlement [of ?part:Location&form=name&!Country] [possessor|modifier|in ?whole:Country|Province]
      - capital [is ?part:Location&form=name] [modifier ?whole]
    examples: Dayton is a city in Ohio. => Dayton | Ohio

  - name: place-in
    fact: ?part om:subRegionOf ?whole
    confidence: 0.94  # 114 of 129
    sequence:
      - ?part:Location&form=name&!Country [","]? in [the]? [pos=ADJ]? ?whole:Location&form=name ![$phrase_goes_on]
      - ?whole:Location&form=name tag=POS [pos=ADJ]? ?part:Location&form=name&!Country
      - ?part:Location&form=name&!Country in Location in [pos=ADJ]? ?whole:Country|Province ![$phrase_goes_on]
      - ?part:Location&form=name&!Country $settlement|plant|site|cave in [the]? [pos=ADJ]? ?whole:Location&form=name ![$phrase_goes_on]
      - ?part:Location&form=name&!Country $quarter of [the]? [pos=ADJ]? ?whole:Location&form=name ![$phrase_goes_on]
      - the ?whole:Location&form=name suburb|town|city|village|port of ?part:Location&form=name&!Country
      - ?part:Location&form=name&!Country "," ?whole:Location&form=name tag=POS pos=ADJ* $settlement
      - ?part:Location&form=name&!Country in Location "," ?whole:Country|Province
    examples: Floods hit Dayton in western Ohio. => Dayton | Ohio
