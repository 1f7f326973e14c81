version: 1
base: https://courier.example/id/
ontologies: [courier.ttl]

sites:
  - name: incidents
    hosts: courier.example
    pages: incidents/*
    locale: en_GB
    wrapper: wrappers/incident.json
    fields:
      class: courier:Incident
      name: number
      properties:
        place: om:locatedIn
        crews: courier:crews
        damage: courier:damage

  - name: directory
    hosts: courier.example
    pages: companies.html
    locale: en_GB
    wrapper: wrappers/directory.json
    records:
      class: om:Company
      name: company
      properties:
        office: om:headquarteredIn
        founded: om:foundingDate
        staff: courier:staff

  # Articles need no wrapper.
  - name: news
    hosts: courier.example
