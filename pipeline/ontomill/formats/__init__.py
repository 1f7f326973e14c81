"""One reader for each kind of file or value that users bring, and one writer."""
