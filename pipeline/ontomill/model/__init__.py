"""What the stages share: their records, the vocabulary and schema, the project file, and errors."""
