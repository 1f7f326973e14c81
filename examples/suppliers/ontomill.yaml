version: 1
ontologies: [suppliers.ttl]
