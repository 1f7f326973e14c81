"""Fields and records from a page's markup."""
