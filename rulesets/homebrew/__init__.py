"""Writing a ruleset: its draft, the edits, the cells of its tables, and its own faults."""
