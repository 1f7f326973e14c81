version: 1

# New entities get their IRIs under this one. Choose it before the first run.
base: https://w3id.org/ontomill/id/

# Pages in other languages keep their fields, but their text is not analysed.
languages: [en]

# Your own files, by their paths from this folder. The built-in ones stay in use.
ontologies: []
gazetteers: []
rules: []

# `ontomill run --kb kb` crawls each site that has a start. Articles need no wrapper.
sites: []
#  - name: daily
#    start: https://news.example/
#    pages: /2026/*
#
#  - name: cars
#    pages: saved/cars/*
#    wrapper: cars.json
#    locale: en_US
#    fields:
#      class: ex:Car
#      name: model
#      properties: {price: ex:price}

# corrections:
#   merge:
#     - [Alphabet, Alphabet Holdings]
#   reject:
#     - {subject: Maria Keller, property: om:worksFor, object: Halden Bank}
