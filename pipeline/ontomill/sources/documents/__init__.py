"""The text of PDF, Word and Markdown files."""
