"""To and from other tools: RDF files, network files and remote stores."""
