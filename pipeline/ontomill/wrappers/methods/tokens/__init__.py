"""Pages as strings of tokens, as SoftMealy and STALKER read them."""
