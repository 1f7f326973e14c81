version: 1
base: https://shop.example/id/
languages: [en, de]
models: {de: de_core_news_md}
prefixes: {shop: "https://shop.example/terms#"}
ontologies: [shop.ttl]
imports: {"https://shop.example/basics": basics.ttl}
gazetteers:
  - ../gazetteer-1.csv
  - {path: towns.csv, class: om:City}
rules: [../rules-1.yaml]
builtin: [gazetteers]
threshold: 0.7
sites:
  - name: shop
    start: https://shop.example/
    hosts: [www.shop.example]
    pages: /makers/*
    exclude: [/basket/*]
    like: makers.html
    search: {url: "https://shop.example/find", terms: [ale, stout], field: q}
    delay: 2
    max_depth: 3
    max_pages: 50
    language: de
    locale: de_DE
    wrapper: makers.json
    fields:
      properties: {heading: shop:heading}
    records:
      class: om:Company
      name: maker
      properties: {town: om:headquarteredIn, barrels: shop:barrels}
corrections:
  merge:
    - [Tarrow Group, {name: Tarrow Holdings, class: om:Company}]
  separate:
    - {name: Ann Lee, document: https://shop.example/staff}
  reject:
    - {subject: Tarrow Group, property: om:headquarteredIn, object: Leeds, document: "https://shop.example/makers/*"}
