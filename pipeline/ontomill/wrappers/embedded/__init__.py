"""What a page declares for machines in JSON-LD, microdata, RDFa and OpenGraph, as schema.org items."""
