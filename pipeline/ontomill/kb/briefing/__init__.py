"""Facts, events, statements and changes as tables for people: labels, dates, sentences and addresses."""
