# Two invented sites under one schema. The wrappers were learned from motormart.csv and wheelhouse.jsonl.
version: 1
base: https://cars.example/id/
ontologies: [cars.ttl]

sites:
  - name: motormart
    hosts: motormart.example
    locale: en_GB
    wrapper: wrappers/motormart.json
    fields:
      class: cars:Car
      name: model
      properties:
        price: cars:price
        year: cars:year
        mileage: cars:miles
        equipment: cars:equipment
        dealer: cars:soldBy

  - name: wheelhouse
    hosts: wheelhouse.example
    locale: en_GB
    wrapper: wrappers/wheelhouse.json
    records:
      class: cars:Car
      name: model
      properties:
        price: cars:price
        year: cars:year
        mileage: cars:miles
