"""A knowledge base's files: its manifest, checkpoints, checksums and backups."""
