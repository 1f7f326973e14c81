"""Pages from files, archives and the web."""
