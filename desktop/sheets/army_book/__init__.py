"""A whole ruleset as a book."""
