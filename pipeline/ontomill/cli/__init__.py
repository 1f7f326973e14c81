"""The command line. Commands import their stage when called, so that --help answers at once."""
