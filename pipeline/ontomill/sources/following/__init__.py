"""From a list page, through its further pages, to the page of each item."""
