version: 1
base: https://spoke.example/id/
ontologies: [bikes.ttl]

sites:
  # No wrapper: the annotations in bikes.ttl say which column is which property.
  - name: stock
    pages: stock.html
    locale: en_GB
    records:
      class: bike:Bicycle
