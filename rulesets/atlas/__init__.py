"""Province maps: their model, edits, generation and files."""
