"""What happens to one page: a pure function of the page and the project."""
